import { parseApiVersion } from "../api/kind-name.js";
import { deriveLifecycle, type ReleaseKinds } from "../api/lifecycle.js";
import { isStableTag, LATEST, minorName, newestPatches, projectOf, projectsAmong, sortTags } from "../api/versions.js";
import { shortDigest } from "../base/digest.js";
import { compareText } from "../base/text.js";
import {
  CATALOG,
  type CollectionIndex,
  type CollectionSummary,
  DamagedFile,
  FORMAT_VERSION,
  parseRootIndex,
  type RootIndex,
} from "../indexes/indexes.js";
import { buildInfo } from "../io/package-info.js";
import { catalogClaimsOf, collectionOfPath } from "./layout.js";

export type IndexReader = (name: string) => Promise<CollectionIndex>;

export const emptyRootIndex = (): RootIndex => ({ formatVersion: FORMAT_VERSION, collections: [], aliases: {} });

export function summaryOf(
  index: CollectionIndex,
  provenance: Pick<CollectionSummary, "inputDigest" | "recipe"> = {},
): CollectionSummary {
  const { name, type, kinds, contentDigest } = index;
  const groups = new Set(kinds.map(({ apiVersion }) => parseApiVersion(apiVersion).group));
  const served = type === "release" ? {} : { groups: [...groups].sort(compareText) };
  return { name, type, kinds: kinds.length, ...served, ...catalogClaimsOf(index), contentDigest, ...provenance };
}

/** Adds or replaces collections. Releases come first, then what has no versions, then projects; versions oldest first. */
export function withCollections(root: RootIndex, added: readonly CollectionSummary[]): RootIndex {
  const byName = new Map([...root.collections, ...added].map((summary) => [summary.name, summary]));
  const names = [...byName.keys()];
  const versions = projectsAmong(names.toSorted(compareText)).flatMap((project) => sortTags(names, project));
  const unversioned = names.filter((name) => !projectOf(name)).sort(compareText);
  const order = new Set([...sortTags(names), ...unversioned, ...versions, ...names]);
  return { ...root, collections: [...order].map((name) => byName.get(name) as CollectionSummary) };
}

/** Each minor's newest patch, `latest` and each project's name. Pre-releases and master get no alias. */
export function aliasesFor(collections: readonly CollectionSummary[]): Record<string, string> {
  const names = collections.map(({ name }) => name);
  const aliases = new Map<string, string>();
  for (const project of [undefined, ...projectsAmong(names)]) {
    const patches = newestPatches(names, project);
    for (const patch of patches) aliases.set(minorName(patch), patch);
    const newest = patches.at(-1);
    if (newest) aliases.set(project ?? LATEST, newest);
  }
  // A set of CRDs keeps its name when a project of that name comes.
  for (const name of names) aliases.delete(name);
  return Object.fromEntries(aliases);
}

/** What each collection and alias stands for. Collections come first. */
export function summariesByName({ collections, aliases }: RootIndex): Map<string, CollectionSummary | undefined> {
  const byName = new Map(collections.map((summary) => [summary.name, summary]));
  return new Map([...byName, ...Object.entries(aliases).map(([alias, name]) => [alias, byName.get(name)] as const)]);
}

/** Every name at the top that has an index: collections, then aliases, then the catalog. */
export const namesIn = (root: RootIndex): string[] => [
  ...summariesByName(root).keys(),
  ...(root.catalog ? [CATALOG] : []),
];

/** The other names that should have a collection's content, its own aliases first. */
export function twinsOf(root: RootIndex, { name, contentDigest }: CollectionSummary): string[] {
  const equal = [...summariesByName(root)].filter(([, summary]) => summary?.contentDigest === contentDigest);
  const aliases = Object.keys(root.aliases).filter((alias) => root.aliases[alias] === name);
  return [...new Set([...aliases, ...equal.map(([other]) => other)])].filter((other) => other !== name);
}

/** A site's folder or a target, as far as its root index can be rebuilt from it. */
export interface IndexedFolders {
  topFolders(): Promise<string[]>;
  /** Undefined if it is missing or damaged. */
  readIndex(name: string): Promise<CollectionIndex | undefined>;
}

/**
 * The root index in `bytes`. A lost one is rebuilt from the collections' own. A repair does that for a damaged one
 * too, and adds to a sound one the collections that it lacks.
 */
export async function loadRootIndex(
  bytes: Buffer | undefined,
  origin: string,
  place: IndexedFolders,
  repair = false,
): Promise<RootIndex> {
  let root = emptyRootIndex();
  try {
    if (bytes) root = parseRootIndex(bytes, origin);
  } catch (error) {
    if (!(repair && error instanceof DamagedFile)) throw error;
  }
  return bytes && !repair ? root : withUnlisted(root, place);
}

/** What is found this way has no digests of its input and recipe, so it is built again when next asked for. */
async function withUnlisted(root: RootIndex, place: IndexedFolders): Promise<RootIndex> {
  const folders = await place.topFolders();
  const listed = summariesByName(root);
  const mayHaveIndex = (name: string): boolean => /^[a-z0-9]/.test(name) && collectionOfPath(name) === name;
  const found = new Map<string, CollectionSummary>();
  const aliases = { ...root.aliases };
  for (const name of folders.filter((folder) => mayHaveIndex(folder) && !listed.has(folder))) {
    const index = await place.readIndex(name);
    if (!index) continue;
    if (index.aliasOf) aliases[name] = index.aliasOf;
    // An alias vouches for a collection that has lost its own index.
    const collection = index.aliasOf ?? name;
    const isNew = folders.includes(collection) && !listed.has(collection) && !found.has(collection);
    if (isNew || collection === name) found.set(collection, summaryOf({ ...index, name: collection }));
  }
  return withCollections({ ...root, aliases }, [...found.values()]);
}

/** Brings the lifecycle up to date. It reads one index for each distinct release, and none if no release changed. */
export async function withLifecycle(root: RootIndex, readIndex: IndexReader): Promise<RootIndex> {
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
