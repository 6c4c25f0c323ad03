import { sha256 } from "../base/digest.js";
import { Failure } from "../base/errors.js";
import { DamagedFile, filesOf, indexPath, isCatalog } from "../indexes/indexes.js";
import { encodeIndex } from "../site/layout.js";
import type { Wanted } from "./contents.js";
import { findUnrecorded, type RecordType, readRecord, type Written } from "./journal.js";
import { inParallel, type TargetFiles } from "./stores/store.js";
import { parseIfSound, type TargetState } from "./target-state.js";

export interface Write extends Written {
  size: number;
  /** A path at which the target has this content by then. */
  from?: string;
  /** The content, if no collection has it. */
  bytes?: Buffer;
}

/** For a write whose content is neither in the site nor where the target should have it. */
export const missingSource = (place: string): Failure =>
  new Failure(place, "is missing or damaged; publish or run its collection again with --repair");

/** What one collection, one alias or the catalog needs in a target. */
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
  store: TargetFiles;
  state: TargetState;
  /** Ask the target about each file, whatever its indexes say. */
  repair: boolean;
  /** Where the target has each content, by digest. Each comparison adds to it. */
  sources: Map<string, string>;
}

/** Compares what the target has under `name` with what it should have, which for a pruned one is nothing. */
export async function changeOf(name: string, wanted: Wanted | undefined, comparison: Comparison): Promise<Change> {
  const { store, state, repair, sources } = comparison;
  const oldBytes = await store.read(indexPath(name));
  const old = parseIfSound(oldBytes, name);
  const oldFiles = oldBytes && old ? [{ path: indexPath(name), sha256: sha256(oldBytes) }, ...filesOf(old)] : [];
  const files = wanted ? filesOf(wanted.index) : [];

  const isListed = state.names.has(name);
  const needsSearch = repair || (isListed && !old);
  const isDoubted = needsSearch || state.unfinished.has(name);
  const present = isDoubted ? await probe(store, files) : new Map(oldFiles.map((file) => [file.path, file.sha256]));
  const isPresent = (file: Written): boolean => present.get(file.path) === file.sha256;
  for (const file of files) if (isPresent(file) && !sources.has(file.sha256)) sources.set(file.sha256, file.path);
  const writes = files.filter((file) => !isPresent(file)).map((file) => withSource(file, wanted, sources));

  const bytes = wanted && encodeIndex(wanted.index);
  const index = bytes && !oldBytes?.equals(bytes) ? bytes : undefined;
  const named = new Set(wanted && [indexPath(name), ...files.map(({ path }) => path)]);
  const earlier = distinct([
    ...oldFiles,
    ...(state.unfinished.has(name) ? await recorded("unfinished", name, comparison) : []),
    ...(state.withLeftovers.has(name) ? await recorded("leftovers", name, comparison) : []),
    ...(needsSearch ? await findUnrecorded(store, name, named) : []),
  ]);
  const leftovers = earlier.filter(({ path }) => !named.has(path));
  const differs = writes.length > 0 || index !== undefined || state.unfinished.has(name);
  const aliasOf = wanted && !isCatalog(wanted.index) ? wanted.index.aliasOf : undefined;
  return { name, status: statusOf(wanted, isListed, differs), aliasOf, writes, index, earlier, leftovers };
}

function statusOf(wanted: Wanted | undefined, isListed: boolean, differs: boolean): Change["status"] {
  if (!wanted) return "removed";
  if (!isListed) return "added";
  return differs ? "changed" : "unchanged";
}

/** The first write of a content is an upload, and the source of the others. */
function withSource(file: Write, wanted: Wanted | undefined, sources: Map<string, string>): Write {
  const content = wanted?.contents?.get(file.path);
  if (typeof content === "string") return { ...file, from: content };
  if (content) return { ...file, bytes: content };
  const from = sources.get(file.sha256);
  if (from === undefined) sources.set(file.sha256, file.path);
  return { ...file, from };
}

async function probe(store: TargetFiles, files: readonly Written[]): Promise<Map<string, string | undefined>> {
  const digests = new Map<string, string | undefined>();
  await inParallel(files, async ({ path }) => digests.set(path, await store.digestOf(path)));
  return digests;
}

/** A repair does without a damaged record, since it searches the collection's folders. */
async function recorded(type: RecordType, name: string, { store, repair }: Comparison): Promise<Written[]> {
  try {
    return await readRecord(store, type, name);
  } catch (error) {
    if (repair && error instanceof DamagedFile) return [];
    throw error;
  }
}

const distinct = (files: Written[]): Written[] => [
  ...new Map(files.map((file) => [`${file.path} ${file.sha256}`, file])).values(),
];
