import { type FieldPath, listAt } from "../base/path.js";
import type { Place } from "../inputs/manifest.js";
import type { Kustomization } from "./kustomize/kustomization.js";
import type { Traced } from "./repository.js";

/** What a controller writes into a kustomization before it builds it. */
export interface Amendments {
  /** Fields that it replaces. One that is absent or empty stays as it is. */
  set: Readonly<Record<string, Traced>>;
  /** Items that it adds to lists. */
  append: Readonly<Record<string, readonly Traced[]>>;
}

/** Each new value is still traced to where the controller got it. */
export function amended({ folder, document }: Kustomization, { set, append }: Amendments): Kustomization {
  const replaced = new Map(Object.entries(set).filter(([, part]) => part.value));
  const extended = new Map(Object.entries(append).filter(([, parts]) => parts.length > 0));
  const value = { ...(document.value as Record<string, unknown>) };
  for (const [field, part] of replaced) value[field] = part.value;
  for (const [field, parts] of extended) value[field] = [...listAt(value, field), ...parts.map((part) => part.value)];

  function locate(path: FieldPath): Place {
    const field = String(path[0]);
    const added = extended.get(field)?.[Number(path[1]) - listAt(document.value, field).length];
    return replaced.get(field)?.locate(path.slice(1)) ?? added?.locate(path.slice(2)) ?? document.locate(path);
  }
  return { folder, document: { ...document, value, locate } };
}
