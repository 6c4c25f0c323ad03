import type { KindName } from "../api/kind-name.js";
import { describeGate, offByDefault, stockRelease } from "../facts/gates/index.js";
import type { CollectionIndex } from "../indexes/indexes.js";
import type { Field } from "./field.js";

/** The sentences that say what is off by default about a field or, for the root, about the kind's apiVersion. */
export type GateNotes = (field: Field) => string[];

export function gateNotes(index: CollectionIndex, kind: KindName): GateNotes {
  const release = stockRelease(index, index.kinds);
  return (field) => offByDefault(release, kind, field.names).map(describeGate);
}
