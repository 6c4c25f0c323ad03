import {
  type CollectionIndex,
  type CollectionSummary,
  type FolderIndex,
  indexPath,
  isCatalog,
  parseFolderIndex,
  ROOT_INDEX,
  type RootIndex,
} from "../indexes/indexes.js";
import { indexFromTwin } from "../site/layout.js";
import { loadRootIndex, namesIn, twinsOf } from "../site/root-index.js";
import { recordedNames } from "./journal.js";
import { inParallel, STATE_FOLDER, type TargetFiles } from "./stores/store.js";

/** What a target's root index and state folder say. */
export interface TargetState {
  /** Rebuilt from the collections' own, if the target lost it. */
  root: RootIndex;
  /** The root index as it is in the target. */
  rootBytes: Buffer | undefined;
  /** The collections and aliases that it lists, and the catalog. */
  names: ReadonlySet<string>;
  unfinished: ReadonlySet<string>;
  withLeftovers: ReadonlySet<string>;
  /** The names in the root index whose own index is missing or empty. */
  lostIndexes: ReadonlySet<string>;
  /** Locks and half-written files. */
  temporaryFiles: string[];
  /** Differs once another publish has touched the target. */
  version: string;
}

async function readStateFiles(store: TargetFiles) {
  // In this order, a publish that ends in between shows as unfinished, not as never begun.
  const listed = await store.list(STATE_FOLDER);
  const rootBytes = await store.read(ROOT_INDEX);
  const records = listed.filter(({ path }) => path.endsWith(".json"));
  const temporaryFiles = listed.map(({ path }) => path).filter((path) => /\.(lock|partial)$/.test(path));
  return { records, rootBytes, temporaryFiles, version: JSON.stringify([rootBytes?.toString(), records]) };
}

/** `earlier` is what this publish has read before. Its findings hold unless another publish came in between. */
export async function readTargetState(
  store: TargetFiles,
  repair: boolean,
  earlier?: TargetState,
): Promise<TargetState> {
  const { records, ...files } = await readStateFiles(store);
  if (earlier?.version === files.version) return { ...earlier, ...files };
  const place = { topFolders: () => store.topFolders(), readIndex: (name: string) => readPublishedIndex(store, name) };
  const root = await loadRootIndex(files.rootBytes, store.locate(ROOT_INDEX), place, repair);
  return {
    ...files,
    root,
    names: new Set(namesIn(root)),
    unfinished: recordedNames(records, "unfinished"),
    withLeftovers: recordedNames(records, "leftovers"),
    lostIndexes: await findLostIndexes(store, root, repair),
  };
}

async function findLostIndexes(store: TargetFiles, root: RootIndex, repair: boolean): Promise<Set<string>> {
  const isSound = async (name: string): Promise<boolean> =>
    repair ? parseIfSound(await store.read(indexPath(name)), name) !== undefined : store.hasContent(indexPath(name));
  const lost = new Set<string>();
  await inParallel(namesIn(root), async (name) => {
    if (!(await isSound(name))) lost.add(name);
  });
  return lost;
}

/** Undefined if it is missing or damaged: either way it is written anew. */
export function parseIfSound(bytes: Buffer | undefined, name: string): FolderIndex | undefined {
  try {
    const index = bytes && parseFolderIndex(name, bytes, name);
    return index?.name === name ? index : undefined;
  } catch {
    return undefined;
  }
}

export async function readPublishedIndex(store: TargetFiles, name: string): Promise<CollectionIndex | undefined> {
  const index = parseIfSound(await store.read(indexPath(name)), name);
  return index && !isCatalog(index) ? index : undefined;
}

/** A collection's lost index, from an alias or another collection with the same content. */
export async function restoreIndex(
  store: TargetFiles,
  root: RootIndex,
  summary: CollectionSummary,
): Promise<CollectionIndex | undefined> {
  for (const name of twinsOf(root, summary)) {
    const twin = await readPublishedIndex(store, name);
    if (twin?.contentDigest === summary.contentDigest) return indexFromTwin(summary, twin);
  }
  return undefined;
}
