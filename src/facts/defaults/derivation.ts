import { isRecord } from "../../base/json.js";
import { type FieldPath, valueAt } from "../../base/path.js";

export type Members = Record<string, unknown>;

/**
 * Gives one field's value, or undefined for none. `object` is the struct that holds the field, with its constant
 * defaults and the fields derived so far. `given` is the same struct without either.
 */
export type Derivation = (object: Members, context: { minor: number; given: Members }) => unknown;

/** By the name of a Go type, in any group and version, and then by field, in the order in which they are derived. */
export type Derivations = Record<string, Record<string, Derivation>>;

export function membersAt(value: unknown, ...path: FieldPath): Members {
  const found = valueAt(value, path);
  return isRecord(found) ? found : {};
}

export const unlessEmpty = (members: Members): Members | undefined =>
  Object.keys(members).length > 0 ? members : undefined;
