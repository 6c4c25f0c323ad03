import { parseTag } from "../release-names.js";

/** What a collection's index says of the facts that it got. */
export type FactsSummary = Record<string, unknown>;

export interface ReleaseFacts {
  /** Changes when the facts of this release do. */
  digest: string;
  summary: FactsSummary;
}

/** The facts that hold for a release tag, or for `master`. Patches of one minor share them. */
export function factsFor(tag: string): ReleaseFacts {
  return { digest: String(parseTag(tag)?.minor), summary: {} };
}
