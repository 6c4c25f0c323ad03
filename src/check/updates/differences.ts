import { isRecord } from "../../base/json.js";
import { type FieldPath, member } from "../../base/path.js";
import { identityOf } from "../../schema/values.js";

/**
 * The smallest values in which two objects differ. A struct that comes or goes differs in each of its fields, since
 * rules tell those apart. A list whose length changes differs as a whole.
 */
export function* differences(from: unknown, to: unknown, path: FieldPath = []): Generator<FieldPath> {
  if (from === to) return;
  if (Array.isArray(from) && Array.isArray(to) && from.length === to.length) {
    for (const position of from.keys()) yield* differences(from[position], to[position], [...path, position]);
    return;
  }
  const [before, after] = [from ?? {}, to ?? {}];
  const keys = isRecord(before) && isRecord(after) ? Object.keys({ ...after, ...before }) : [];
  if (keys.length === 0 && identityOf(from) !== identityOf(to)) yield path;
  for (const key of keys) {
    const fieldOf = (side: unknown): unknown => member(side as Record<string, unknown>, key);
    yield* differences(fieldOf(before), fieldOf(after), [...path, key]);
  }
}
