import type { RenderedSchema } from "../../schema/types.js";

/** The measured minors whose stock server has something on, and those that have it only behind a gate. */
export interface Switched {
  on: number[];
  off: number[];
}

/** What a stock server does with a field, where one with every gate on takes it. */
export interface Treatment {
  effect: "dropped" | "refused";
  /** It does so only to these values, or to a list that has one. */
  values?: unknown[];
  /** It does so to all values but these. */
  except?: unknown[];
  /** It refuses only the values that break this rule, which a gate loosens. */
  rule?: RenderedSchema;
  /** The object that has the field is dropped with it: always, or if it has no other field. */
  takesParent?: "always" | "if empty";
}

export interface MeasuredKind extends Switched {
  /** As `kindKey` writes it. */
  kind: string;
}

export interface MeasuredField extends Switched, Treatment {
  /** The field's type and name, as in measured.json. */
  field: string;
  /** From the top of a manifest of one of `kinds`, with `[]` for any item and `*` for any key. */
  path: string;
  kinds: string[];
}

/** gates.json, which `npm run measure` writes. No schema depends on it, so it applies to sites of any age. */
export interface MeasuredGates {
  formatVersion: 1;
  minors: number[];
  kinds: MeasuredKind[];
  fields: MeasuredField[];
}
