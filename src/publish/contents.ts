import {
  CATALOG,
  type CollectionIndex,
  type CollectionSummary,
  type FolderIndex,
  type RootIndex,
} from "../indexes/indexes.js";
import { type Catalog, deriveCatalog, withCatalog } from "../site/catalog.js";
import { aliasIndex } from "../site/layout.js";
import { aliasesFor, type IndexReader, withCollections, withLifecycle } from "../site/root-index.js";
import type { Selection } from "./selection.js";

// What a target should hold, whether it is a bucket, a folder or an archive.

/** What should be under one name at the target's top. */
export interface Wanted {
  index: FolderIndex;
  /** The catalog's files are no collection's own, so it says where each comes from. */
  contents?: Catalog["contents"];
}

/** Adds `added` to the collections of `kept`. All else follows from both, so an older patch moves no alias back. */
export async function mergedRoot(
  kept: RootIndex,
  added: readonly CollectionSummary[],
  selection: Selection,
  readIndex: IndexReader,
): Promise<RootIndex> {
  const current = new Set(kept.collections.filter((summary) => selection.matches(summary)).map(({ name }) => name));
  const summaries: CollectionSummary[] = [];
  for (const { name } of added) if (!current.has(name)) summaries.push(await selection.summary(name));
  const root = withCollections(kept, summaries);
  return withCatalog(await withLifecycle({ ...root, aliases: aliasesFor(root.collections) }, readIndex));
}

/** Undefined for a name that the root index does not have. */
export async function wantedUnder(name: string, root: RootIndex, readIndex: IndexReader): Promise<Wanted | undefined> {
  if (name === CATALOG) return deriveCatalog(root, readIndex);
  if (root.collections.some((collection) => collection.name === name)) return { index: await readIndex(name) };
  const target = Object.hasOwn(root.aliases, name) ? root.aliases[name] : undefined;
  return target === undefined ? undefined : { index: aliasIndex(name, await readIndex(target)) };
}

/** Aliases, the catalog and the search all read a project's index. Those of releases are too large to keep. */
export function remembering(readIndex: IndexReader): IndexReader {
  const indexes = new Map<string, CollectionIndex>();
  return async (name) => {
    const index = indexes.get(name) ?? (await readIndex(name));
    if (index.type !== "release") indexes.set(name, index);
    return index;
  };
}
