import { isDeepStrictEqual } from "node:util";
import { familyOf, MASTER, projectOf, sortTags } from "../api/versions.js";
import { Failure } from "../base/errors.js";
import type { Log } from "../base/log.js";
import {
  CATALOG,
  type CollectionIndex,
  type CollectionSummary,
  filesOf,
  indexPath,
  type RootIndex,
} from "../indexes/indexes.js";
import { collectionOfPath } from "../site/layout.js";
import { namesIn, summariesByName } from "../site/root-index.js";
import { findShrunken } from "../site/shrinkage.js";
import { type Change, type Comparison, changeOf } from "./change.js";
import { mergedRoot, remembering, wantedUnder } from "./contents.js";
import type { Selection } from "./selection.js";
import type { TargetFiles } from "./stores/store.js";
import { readPublishedIndex, restoreIndex, type TargetState } from "./target-state.js";
import { changedTopFiles, type TopFile } from "./top-files.js";

export interface PlanSettings {
  selection: Selection;
  /** Which of the target's collections stay, besides the selected ones. Without it all do, and no file is deleted. */
  keep?: (published: string[]) => Iterable<string>;
  /** With `keep`: also delete the leftovers of what does not change. */
  prune: boolean;
  repair: boolean;
  allowShrink: boolean;
  /** Selected collections that the target cannot take, each with a line that says why. */
  heldBack?: ReadonlyMap<string, string>;
  log: Log;
}

/** All that a publish will do, worked out without writing. */
export interface Plan {
  changes: Change[];
  /** The files at the top that differ, the root index last. */
  topFiles: TopFile[];
  deletes: boolean;
  /** A line for each collection that is selected and not published. */
  heldBack: string[];
}

/** What the steps of planning share. */
interface Planning extends PlanSettings {
  store: TargetFiles;
  state: TargetState;
  /** The selected collections that are not held back. */
  added: ReadonlySet<string>;
  kept: ReadonlySet<string>;
}

export async function makePlan(store: TargetFiles, state: TargetState, settings: PlanSettings): Promise<Plan> {
  const { selection, repair } = settings;
  const published = state.root.collections;
  const shrunken = findShrunken(settings.allowShrink ? [] : selection.collections, published, store.locate(""));
  const heldBack = new Map([...shrunken, ...(settings.heldBack ?? [])]);
  const summaries = selection.collections.filter(({ name }) => !heldBack.has(name));
  const added = new Set(summaries.map(({ name }) => name));
  const planning: Planning = {
    ...settings,
    store,
    state,
    added,
    kept: keptNames(published, [...heldBack.keys()], settings),
  };

  const { restored, unlisted } = await settleLostIndexes(planning);
  const readIndex = remembering(async (name) =>
    added.has(name) ? selection.index(name) : (restored.get(name) ?? requirePublishedIndex(store, name)),
  );
  const collections = published.filter(({ name }) => planning.kept.has(name) && !unlisted.has(name));
  const root = await mergedRoot({ ...state.root, collections }, summaries, selection, readIndex);

  const due = new Set([...namesToWrite(root, planning), ...(await namesToDelete(root, planning))]);
  const comparison: Comparison = { store, state, repair, sources: await copySources(store, state.root, root, due) };
  const changes: Change[] = [];
  for (const name of due) changes.push(await changeOf(name, await wantedUnder(name, root, readIndex), comparison));
  const topFiles = await changedTopFiles(root, readIndex, planning);
  return { changes, topFiles, deletes: settings.keep !== undefined, heldBack: [...heldBack.values()] };
}

/** A version that is held back replaces none, so all the versions beside it stay. */
function keptNames(published: readonly CollectionSummary[], heldBack: string[], settings: PlanSettings): Set<string> {
  const names = published.map(({ name }) => name);
  const families = new Set(heldBack.map(familyOf));
  return new Set([
    ...(settings.keep?.(names) ?? names),
    ...settings.selection.collections.map(({ name }) => name),
    ...names.filter((name) => families.has(familyOf(name))),
  ]);
}

/** Deals with the collections that stay, have lost their index, and are not published again. */
async function settleLostIndexes({ store, state, added, kept, repair, log }: Planning) {
  const restored = new Map<string, CollectionIndex>();
  const unlisted = new Set<string>();
  for (const name of state.lostIndexes) log.warn(`${store.locate(indexPath(name))}: is missing or damaged`);
  for (const summary of state.root.collections) {
    const { name } = summary;
    if (!state.lostIndexes.has(name) || added.has(name) || !kept.has(name)) continue;
    const index = await restoreIndex(store, state.root, summary);
    const hasAlias = Object.values(state.root.aliases).includes(name);
    if (index) restored.set(name, index);
    else if (repair && !hasAlias) unlisted.add(name);
    else throw lostIndex(store, name);
  }
  for (const name of unlisted) log.warn(`${name} is no longer listed in ${store.locate("")}; its files stay`);
  return { restored, unlisted };
}

/** The names that need a closer look than the two root indexes give. */
function namesToWrite(root: RootIndex, { state, added, repair, prune, log }: Planning): string[] {
  const [before, after] = [summariesByName(state.root), summariesByName(root)];
  return namesIn(root).filter((name) => {
    const content = after.get(name)?.name;
    const canBeWritten = name === CATALOG || added.has(content ?? name);
    if (state.lostIndexes.has(name)) return true;
    if (state.unfinished.has(name)) {
      const isStuck = content === name && !canBeWritten;
      if (isStuck) log.warn(`${name} was left half-published in the target; publish a site that has it`);
      return !isStuck;
    }
    if (repair && canBeWritten) return true;
    if ((prune || repair) && state.withLeftovers.has(name)) return true;
    if (name === CATALOG) return !isDeepStrictEqual(state.root.catalog, root.catalog);
    return !isDeepStrictEqual(before.get(name), after.get(name));
  });
}

async function namesToDelete(
  root: RootIndex,
  { store, state, keep, kept, prune, repair }: Planning,
): Promise<string[]> {
  if (!keep) return [];
  const recorded = prune ? [...state.unfinished, ...state.withLeftovers] : [];
  const unrecorded = prune && repair ? collectionsAmong(await store.topFolders()) : [];
  const wanted = new Set([...namesIn(root), ...kept]);
  return [...namesIn(state.root), ...recorded, ...unrecorded].filter((name) => !wanted.has(name));
}

/** The names that top-level folders seem to belong to. Only a version, or a name with a strict twin, is taken for ours. */
function collectionsAmong(folders: readonly string[]): string[] {
  const isOurs = (name: string): boolean =>
    name === CATALOG || /(^v|@)\d+\.\d+/.test(name) || folders.includes(`${name}-strict`);
  return folders.map(collectionOfPath).filter(isOurs);
}

/** Reads only the indexes that are likely to share content with what is due: an equal one, or else the neighbours. */
async function copySources(store: TargetFiles, old: RootIndex, root: RootIndex, due: ReadonlySet<string>) {
  const contents = summariesByName(root);
  const steady = old.collections.filter(({ name }) => !(due.has(name) && contents.has(name)));
  const related = new Set<string>();
  for (const summary of [...due].flatMap((name) => contents.get(name) ?? [])) {
    const twin = steady.find(({ contentDigest }) => contentDigest === summary.contentDigest);
    for (const name of twin ? [twin.name] : neighbours(steady, summary)) related.add(name);
  }
  const sources = new Map<string, string>();
  for (const name of related) {
    const index = await readPublishedIndex(store, name);
    for (const { sha256, path } of index ? filesOf(index) : []) sources.set(sha256, path);
  }
  return sources;
}

/** The nearest older and newer version among `steady`. */
function neighbours(steady: readonly CollectionSummary[], { name }: CollectionSummary): string[] {
  const versions = sortTags([...steady.map((summary) => summary.name), name], projectOf(name));
  // master is no tag, and follows the newest release.
  const position = name === MASTER ? versions.length : versions.indexOf(name);
  return position < 0 ? [] : [versions[position - 1] ?? [], versions[position + 1] ?? []].flat();
}

async function requirePublishedIndex(store: TargetFiles, name: string): Promise<CollectionIndex> {
  const index = await readPublishedIndex(store, name);
  if (index) return index;
  throw lostIndex(store, name);
}

const lostIndex = (store: TargetFiles, name: string): Failure =>
  new Failure(
    store.locate(indexPath(name)),
    `is missing or damaged; publish or run ${name} again with --repair, or remove it`,
  );
