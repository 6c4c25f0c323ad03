import { isRecord, mapValues } from "../../base/json.js";
import { type FieldPath, valueAt } from "../../base/path.js";

// Changes to the copy of a kustomization. Entries are marked first and removed last, so that paths stay true meanwhile.

const OMITTED = Symbol("omitted");

export function setAt(root: unknown, path: FieldPath, value: unknown): void {
  const parent = valueAt(root, path.slice(0, -1));
  if (typeof parent === "object" && parent !== null) Reflect.set(parent, path.at(-1) as string | number, value);
}

/** Marks the innermost list item that holds `path`, or else its field. */
export function markOmitted(root: unknown, path: FieldPath): void {
  const item = path.findLastIndex((step) => typeof step === "number");
  setAt(root, path.slice(0, Math.max(item, 0) + 1), OMITTED);
}

export function withoutOmitted(value: unknown): unknown {
  if (value === OMITTED) return undefined;
  if (Array.isArray(value)) return value.filter((item) => item !== OMITTED).map(withoutOmitted);
  return isRecord(value) ? mapValues(value, withoutOmitted) : value;
}
