import { isRecord, mapValues } from "../../base/json.js";
import { type FieldPath, valueAt } from "../../base/path.js";

// Changes to the copy of a kustomization. Entries are removed last, so that paths stay true meanwhile.

export function setAt(root: unknown, path: FieldPath, value: unknown): void {
  const parent = valueAt(root, path.slice(0, -1));
  if (typeof parent === "object" && parent !== null) Reflect.set(parent, path.at(-1) as string | number, value);
}

/** A copy that lacks, for each of `paths`, the innermost list item that holds it, or else its field. */
export function without(root: unknown, paths: readonly FieldPath[]): unknown {
  const copy = structuredClone(root);
  for (const path of paths) {
    const item = path.findLastIndex((step) => typeof step === "number");
    setAt(copy, path.slice(0, Math.max(item, 0) + 1), undefined);
  }
  return withoutHoles(copy);
}

function withoutHoles(value: unknown): unknown {
  if (Array.isArray(value)) return value.filter((item) => item !== undefined).map(withoutHoles);
  return isRecord(value) ? mapValues(value, withoutHoles) : value;
}
