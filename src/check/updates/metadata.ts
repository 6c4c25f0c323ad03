// The fields that an exported manifest has from one cluster at one moment. They are the same in every kind.
import { valueAt } from "../../base/path.js";
import { identityOf } from "../../schema/values.js";
import type { Problem } from "../problem.js";
import type { Subject } from "../subject.js";
import { asClause, describeChange } from "./wording.js";

interface MetadataRule {
  summary: string;
  fields: readonly string[];
  /** Asked only if the new manifest has the field. */
  isBroken(old: unknown, now: unknown, subject: Subject): boolean;
}

export const METADATA_RULES: Record<string, MetadataRule> = {
  "metadata-uid": {
    summary: "An object keeps its `uid`.",
    fields: ["uid"],
    isBroken: (old, now) => Boolean(old) && old !== now,
  },
  "metadata-resource-version": {
    summary: "Any write to an object outdates its `resourceVersion`, and the server refuses an outdated one.",
    fields: ["resourceVersion"],
    isBroken: (_old, _now, { previous, value }) => identityOf(previous) !== identityOf(value),
  },
  "metadata-deletion": {
    summary: "Only a deletion can mark an object as being deleted.",
    fields: ["deletionTimestamp", "deletionGracePeriodSeconds"],
    isBroken: (old, now) => old !== now,
  },
};

export function exportedMetadata(subject: Subject): Problem[] {
  return Object.values(METADATA_RULES).flatMap(({ summary, fields, isBroken }) =>
    fields.flatMap((field): Problem[] => {
      const path = ["metadata", field];
      const [old, now] = [subject.previous, subject.value].map((side) => valueAt(side, path) ?? undefined);
      if (now === undefined || now === "" || !isBroken(old, now, subject)) return [];
      const what = old === now ? "is set" : describeChange(path, old, now, subject);
      return [{ path, code: "immutable-field", message: `${what}, but ${asClause(summary)}; remove the field` }];
    }),
  );
}
