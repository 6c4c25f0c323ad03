import { shortDigest } from "../base/digest.js";
import { compareText } from "../base/text.js";
import { buildInfo } from "../io/package-info.js";
import { type CollectionIndex, type CollectionSummary, FORMAT_VERSION, type RootIndex } from "../model/indexes.js";
import { deriveLifecycle, type ReleaseKinds } from "../model/lifecycle.js";
import { isStableTag, LATEST, minorName, sortTags } from "../model/versions.js";

export const emptyRootIndex = (): RootIndex => ({ formatVersion: FORMAT_VERSION, collections: [], aliases: {} });

export function summaryOf(
  index: CollectionIndex,
  provenance: Pick<CollectionSummary, "inputDigest" | "recipe"> = {},
): CollectionSummary {
  const { name, type, kinds, contentDigest } = index;
  return { name, type, kinds: kinds.length, contentDigest, ...provenance };
}

/** Adds or replaces collections. Releases come first, oldest first; then the others by name. */
export function withCollections(root: RootIndex, added: readonly CollectionSummary[]): RootIndex {
  const byName = new Map([...root.collections, ...added].map((summary) => [summary.name, summary]));
  const order = new Set([...sortTags(byName.keys()), ...[...byName.keys()].sort(compareText)]);
  return { ...root, collections: [...order].map((name) => byName.get(name) as CollectionSummary) };
}

/** Each minor's newest patch, and `latest`. Pre-releases and master get no alias. */
export function aliasesFor(collections: readonly CollectionSummary[]): Record<string, string> {
  const stable = sortTags(collections.map(({ name }) => name)).filter(isStableTag);
  const newest = stable.at(-1);
  return Object.fromEntries([...stable.map((tag) => [minorName(tag), tag]), ...(newest ? [[LATEST, newest]] : [])]);
}

/** Brings the lifecycle up to date. It reads one index for each distinct release, and none if no release changed. */
export async function withLifecycle(
  root: RootIndex,
  readIndex: (name: string) => Promise<CollectionIndex>,
): Promise<RootIndex> {
  const stable = root.collections.filter(({ name }) => isStableTag(name));
  const basis = shortDigest(
    buildInfo.converterDigest,
    ...stable.map(({ name, contentDigest }) => name + contentDigest),
  );
  if (root.lifecycle?.basis === basis) return root;

  const distinct = new Map<string, CollectionIndex>();
  const releases: ReleaseKinds[] = [];
  for (const { name, contentDigest } of stable) {
    const index = distinct.get(contentDigest) ?? (await readIndex(name));
    distinct.set(contentDigest, index);
    releases.push({ name, kinds: index.kinds });
  }
  return { ...root, lifecycle: { basis, kinds: deriveLifecycle(releases) } };
}
