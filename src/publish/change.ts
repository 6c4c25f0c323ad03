import { sha256 } from "../base/digest.js";
import { type CollectionIndex, filesOf, indexPath, parseCollectionIndex } from "../model/indexes.js";
import { encodeIndex } from "../site/layout.js";
import type { Holdings } from "./holdings.js";
import { inParallel } from "./in-parallel.js";
import { readRecord, type Written } from "./journal.js";
import type { Store } from "./stores/store.js";

export interface Write extends Written {
  size: number;
  /** A path at which the target has this content by then. */
  from?: string;
}

/** What one collection or alias needs in a target. */
export interface Change {
  name: string;
  status: "added" | "changed" | "removed" | "unchanged";
  aliasOf?: string;
  writes: Write[];
  /** Its new index, unless the target has that. */
  index?: Buffer;
  /** What earlier publishes wrote for it. */
  earlier: Written[];
  /** Those of them that its new index does not name. */
  leftovers: Written[];
}

export interface Comparison {
  store: Store;
  holdings: Holdings;
  /** Ask the target about each file, whatever its indexes say. */
  repair: boolean;
  /** Where the target has each content, by digest. Each comparison adds to it. */
  sources: Map<string, string>;
}

/** Undefined if it is missing or damaged: either way it is written anew. */
export async function readPublishedIndex(store: Store, name: string): Promise<CollectionIndex | undefined> {
  const bytes = await store.read(indexPath(name));
  return bytes && parseIfSound(bytes, name);
}

function parseIfSound(bytes: Buffer, name: string): CollectionIndex | undefined {
  try {
    const index = parseCollectionIndex(bytes, name);
    return index.name === name ? index : undefined;
  } catch {
    return undefined;
  }
}

/** Compares what the target has under `name` with what it should have, which for a pruned one is nothing. */
export async function changeOf(name: string, wanted: CollectionIndex | undefined, at: Comparison): Promise<Change> {
  const { store, holdings, sources } = at;
  const oldBytes = await store.read(indexPath(name));
  const old = oldBytes && parseIfSound(oldBytes, name);
  const oldFiles = old ? [{ path: indexPath(name), sha256: sha256(oldBytes) }, ...filesOf(old)] : [];
  const files = wanted ? filesOf(wanted) : [];

  const isDoubted = at.repair || holdings.unfinished.has(name);
  const present = isDoubted ? await probe(store, files) : new Map(oldFiles.map((file) => [file.path, file.sha256]));
  for (const { path, sha256 } of files)
    if (present.get(path) === sha256 && !sources.has(sha256)) sources.set(sha256, path);
  const writes = files.filter((file) => present.get(file.path) !== file.sha256).map((file) => sourced(file, sources));

  const bytes = wanted && encodeIndex(wanted);
  const index = bytes && !oldBytes?.equals(bytes) ? bytes : undefined;
  const earlier = distinct([...oldFiles, ...(await recordedFiles(name, at))]);
  const named = new Set(wanted && [indexPath(name), ...files.map(({ path }) => path)]);
  const leftovers = earlier.filter(({ path }) => !named.has(path));
  const status = statusOf(name, wanted, writes.length > 0 || index !== undefined, holdings);
  return { name, status, aliasOf: wanted?.aliasOf, writes, index, earlier, leftovers };
}

function statusOf(name: string, wanted: CollectionIndex | undefined, differs: boolean, holdings: Holdings) {
  const { root, unfinished } = holdings;
  const isListed = Object.hasOwn(root.aliases, name) || root.collections.some((listed) => listed.name === name);
  if (!wanted) return "removed";
  if (!isListed) return "added";
  return differs || unfinished.has(name) ? "changed" : "unchanged";
}

/** The first write of a content is an upload, and the source of the others. */
function sourced({ path, sha256, size }: Write, sources: Map<string, string>): Write {
  const from = sources.get(sha256);
  if (from === undefined) sources.set(sha256, path);
  return { path, sha256, size, from };
}

async function probe(store: Store, files: readonly Written[]): Promise<Map<string, string | undefined>> {
  const digests = new Map<string, string | undefined>();
  await inParallel(files, async ({ path }) => digests.set(path, await store.digestOf(path)));
  return digests;
}

async function recordedFiles(name: string, { store, holdings }: Comparison): Promise<Written[]> {
  return [
    ...(holdings.unfinished.has(name) ? await readRecord(store, "unfinished", name) : []),
    ...(holdings.withLeftovers.has(name) ? await readRecord(store, "leftovers", name) : []),
  ];
}

const distinct = (files: Written[]): Written[] => [
  ...new Map(files.map((file) => [`${file.path} ${file.sha256}`, file])).values(),
];
