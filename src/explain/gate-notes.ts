import type { KindName } from "../api/kind-name.js";
import { describeGate, GATES, offByDefault } from "../facts/gates/index.js";
import type { CollectionIndex } from "../indexes/indexes.js";
import type { Field } from "./field.js";

/** The sentences that say what is off by default about a field or, for the root, about the kind's apiVersion. */
export type GateNotes = (field: Field) => string[];

export function gateNotes(index: CollectionIndex, kind: KindName): GateNotes {
  const release = index.type === "release" ? index.name : stockRelease(index);
  return (field) => offByDefault(release, kind, field.names).map(describeGate);
}

/** A cluster's release, unless it serves a kind that is off by default: then its gates are not the default ones. */
function stockRelease({ type, facts, kinds }: CollectionIndex): string | undefined {
  const release = type === "cluster" ? facts?.release : undefined;
  if (typeof release !== "string") return undefined;
  return kinds.some((kind) => GATES.ofKind(release, kind)) ? undefined : release;
}
