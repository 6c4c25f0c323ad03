import { matchesGroup } from "../api/groups.js";
import { projectsAmong, sortTags, stableTags } from "../api/versions.js";
import { compareText } from "../base/text.js";
import type { CollectionSummary, RootIndex } from "./indexes.js";

// Which collections are in `_catalog`, and which of them owns a kind that several ship.

type Collections = Pick<RootIndex, "collections">;

/** Each project's newest version, every set of CRDs, and the others that were asked for. */
export function catalogMembers({ collections }: Collections): CollectionSummary[] {
  const names = collections.map(({ name }) => name);
  const newestOf = (project: string) => stableTags(names, project).at(-1) ?? sortTags(names, project).at(-1);
  const newest = new Set(projectsAmong(names).map(newestOf));
  return collections.filter(({ name, type, inCatalog }) => type === "crds" || inCatalog || newest.has(name));
}

/** A user's own set comes first, then the project whose group it is, then those that bundle it, then a cluster. */
export function claimRank({ type, ownGroups }: CollectionSummary, group: string): number {
  if (type === "crds") return 0;
  if (type !== "project") return 3;
  return ownGroups?.some((pattern) => matchesGroup(pattern, group)) ? 1 : 2;
}

/** Of two in one rank, the one with fewer groups is more likely to be the author than a bundle. */
export const byClaimTo =
  (group: string) =>
  (a: CollectionSummary, b: CollectionSummary): number =>
    claimRank(a, group) - claimRank(b, group) ||
    (a.groups?.length ?? 0) - (b.groups?.length ?? 0) ||
    compareText(a.name, b.name);

/** The catalog's collections that may serve `group`. The first that has a kind owns it. */
export function ownersOf(root: Collections, group: string): CollectionSummary[] {
  return catalogMembers(root)
    .filter(({ groups }) => groups?.includes(group) ?? true)
    .sort(byClaimTo(group));
}
