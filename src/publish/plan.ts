import { isDeepStrictEqual } from "node:util";
import { Failure } from "../base/errors.js";
import type { Log } from "../base/log.js";
import {
  BROWSER_PAGE,
  type CollectionIndex,
  type CollectionSummary,
  filesOf,
  indexPath,
  ROOT_INDEX,
  type RootIndex,
} from "../model/indexes.js";
import { aliasIndex, encodeIndex } from "../site/layout.js";
import { aliasesFor, withCollections, withLifecycle } from "../site/root-index.js";
import { type Change, type Comparison, changeOf, readPublishedIndex } from "./change.js";
import type { Holdings } from "./holdings.js";
import type { Offer } from "./offer.js";
import type { Store } from "./stores/store.js";

export interface PlanSettings {
  /** If given, the target keeps only the collections that pass, and loses its leftovers. */
  pruneTo?: (name: string) => boolean;
  repair: boolean;
  log: Log;
}

export interface TopFile {
  path: string;
  bytes: Buffer;
}

/** All that a publish will do, worked out without writing. */
export interface Plan {
  changes: Change[];
  /** The files at the top that differ, the root index last. */
  topFiles: TopFile[];
  prunes: boolean;
}

type IndexReader = (name: string) => Promise<CollectionIndex>;

export async function makePlan(store: Store, holdings: Holdings, offer: Offer, settings: PlanSettings): Promise<Plan> {
  const indexOf: IndexReader = (name) => (offer.has(name) ? offer.index(name) : requirePublishedIndex(store, name));
  const root = await withLifecycle(await mergedRoot(holdings.root, offer, settings.pruneTo), indexOf);
  const due = namesDue(holdings, root, offer, settings);
  const sources = await copySources(store, holdings.root, root, due);
  const comparison: Comparison = { store, holdings, repair: settings.repair, sources };

  const changes: Change[] = [];
  for (const name of due) changes.push(await changeOf(name, await wantedIndex(root, name, indexOf), comparison));
  const topFiles = root.collections.length > 0 ? await changedTopFiles(store, offer, settings.log) : [];
  if (!encodeIndex(root).equals(encodeIndex(holdings.root)))
    topFiles.push({ path: ROOT_INDEX, bytes: encodeIndex(root) });
  return { changes, topFiles, prunes: settings.pruneTo !== undefined };
}

/** Aliases come from all that the target will hold, so an older patch moves none of them back. */
export async function mergedRoot(old: RootIndex, offer: Offer, pruneTo?: PlanSettings["pruneTo"]): Promise<RootIndex> {
  const current = new Set(old.collections.filter((summary) => offer.matches(summary)).map(({ name }) => name));
  const added: CollectionSummary[] = [];
  for (const name of offer.names) if (!current.has(name)) added.push(await offer.summary(name));
  const kept = old.collections.filter(({ name }) => pruneTo?.(name) ?? true);
  const root = withCollections({ ...old, collections: kept }, added);
  return { ...root, aliases: aliasesFor(root.collections) };
}

/** What each collection and alias of a root index stands for. Collections come first. */
export function contentsOf({ collections, aliases }: RootIndex): Map<string, CollectionSummary | undefined> {
  const byName = new Map(collections.map((summary) => [summary.name, summary]));
  return new Map([...byName, ...Object.entries(aliases).map(([alias, name]) => [alias, byName.get(name)] as const)]);
}

/** Undefined for a name that the root index does not have. */
export async function wantedIndex(root: RootIndex, name: string, indexOf: IndexReader) {
  const target = contentsOf(root).get(name)?.name;
  if (target === undefined) return undefined;
  return target === name ? indexOf(name) : aliasIndex(name, await indexOf(target));
}

/** The collections and aliases that need a closer look than the two root indexes give. */
function namesDue(holdings: Holdings, root: RootIndex, offer: Offer, settings: PlanSettings): Set<string> {
  const { unfinished, withLeftovers } = holdings;
  const [before, after] = [contentsOf(holdings.root), contentsOf(root)];
  const due = new Set<string>();
  for (const [name, summary] of after) {
    const isOffered = offer.has(summary?.name ?? name);
    if (unfinished.has(name) && summary?.name === name && !isOffered)
      settings.log.warn(`${name} was left half-published in the target; publish a site that has it`);
    else if (unfinished.has(name) || !isDeepStrictEqual(before.get(name), summary)) due.add(name);
    else if ((settings.repair && isOffered) || (settings.pruneTo && withLeftovers.has(name))) due.add(name);
  }
  const known = settings.pruneTo ? [...before.keys(), ...unfinished, ...withLeftovers] : [];
  for (const name of known) if (!after.has(name)) due.add(name);
  return due;
}

/** Reads only the indexes that are likely to share content with what is due: an equal one, or else the neighbours. */
async function copySources(store: Store, old: RootIndex, root: RootIndex, due: ReadonlySet<string>) {
  const contents = contentsOf(root);
  const steady = old.collections.filter(({ name }) => !(due.has(name) && contents.has(name)));
  const related = new Set<string>();
  for (const summary of [...due].flatMap((name) => contents.get(name) ?? [])) {
    const twin = steady.find(({ contentDigest }) => contentDigest === summary.contentDigest);
    for (const { name } of twin ? [twin] : neighbours(root, steady, summary)) related.add(name);
  }
  const sources = new Map<string, string>();
  for (const name of related) {
    const index = await readPublishedIndex(store, name);
    for (const { sha256, path } of index ? filesOf(index) : []) sources.set(sha256, path);
  }
  return sources;
}

function neighbours(root: RootIndex, steady: CollectionSummary[], summary: CollectionSummary): CollectionSummary[] {
  const { collections } = withCollections({ ...root, collections: steady }, [summary]);
  const position = collections.indexOf(summary);
  return [collections[position - 1], collections[position + 1]].flatMap((each) =>
    each?.type === summary.type ? [each] : [],
  );
}

async function changedTopFiles(store: Store, offer: Offer, log: Log): Promise<TopFile[]> {
  const files: TopFile[] = [];
  for (const [path, text] of Object.entries(store.hostFiles)) {
    if (!(await store.read(path))) files.push({ path, bytes: Buffer.from(text) });
  }
  const [page, published] = await Promise.all([offer.page(), store.read(BROWSER_PAGE)]);
  if (published?.equals(page)) return files;
  if (!published || published.includes("kubeschemas")) return [...files, { path: BROWSER_PAGE, bytes: page }];
  log.warn(`${store.locate(BROWSER_PAGE)}: was not written by kubeschemas, and stays`);
  return files;
}

async function requirePublishedIndex(store: Store, name: string): Promise<CollectionIndex> {
  const index = await readPublishedIndex(store, name);
  if (index) return index;
  throw new Failure(
    store.locate(indexPath(name)),
    `is missing or damaged; publish a site that has ${name}, with --repair`,
  );
}
