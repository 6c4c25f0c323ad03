import * as v from "valibot";
import { sha256 } from "../base/digest.js";
import { DamagedFile, parseStateFile, SITE_PATH } from "../indexes/indexes.js";
import { foldersOf } from "../site/layout.js";
import { inParallel, type Listed, STATE_FOLDER, type Store, type TargetFiles } from "./stores/store.js";

// What a target's indexes cannot say, in up to two records for each collection:
//   unfinished  a publish began to write these files, so they may differ from the collection's index
//   leftovers   an earlier publish wrote these files, and no index names them any more

export type RecordType = "unfinished" | "leftovers";

/** A file that kubeschemas wrote. */
export interface Written {
  path: string;
  sha256: string;
}

const RecordSchema = v.object({
  formatVersion: v.literal(1),
  files: v.array(v.object({ path: v.string(), sha256: v.string() })),
});

export const recordPath = (type: RecordType, name: string): string => `${STATE_FOLDER}/${name}.${type}.json`;

/** The collections that have a record of this type. */
export function recordedNames(listed: readonly Listed[], type: RecordType): Set<string> {
  const pattern = new RegExp(`^${STATE_FOLDER}/(\\w[\\w.@-]*)\\.${type}\\.json$`);
  return new Set(listed.flatMap(({ path }) => pattern.exec(path)?.[1] ?? []));
}

export async function readRecord(store: TargetFiles, type: RecordType, name: string): Promise<Written[]> {
  const origin = store.locate(recordPath(type, name));
  const bytes = await store.read(recordPath(type, name));
  if (!bytes) return [];
  const record = v.safeParse(RecordSchema, parseStateFile(bytes, origin));
  if (!record.success) throw new DamagedFile(origin, "is no record of a publish");
  // A record is a licence to delete, so it reaches no further than its own collection.
  const folders = foldersOf(name);
  return record.output.files.filter(
    ({ path }) => SITE_PATH.test(path) && folders.includes(path.split("/", 1)[0] ?? ""),
  );
}

export const encodeRecord = (files: readonly Written[]): Buffer =>
  Buffer.from(JSON.stringify({ formatVersion: 1, files: files.map(({ path, sha256 }) => ({ path, sha256 })) }));

/** Tells whether a file still has a content that was written there, and so may be deleted. */
export function isAsWritten(files: readonly Written[]): (path: string, digest: string | undefined) => boolean {
  const written = new Set(files.map((file) => `${file.path} ${file.sha256}`));
  // A bucket knows no digest for a key that someone emptied.
  return (path, digest = sha256("")) => written.has(`${path} ${digest}`);
}

export async function writeRecord(store: Store, type: RecordType, name: string, files: readonly Written[]) {
  const bytes = encodeRecord(files);
  await store.write(recordPath(type, name), bytes, sha256(bytes));
}

export const removeRecord = (store: Store, type: RecordType, name: string): Promise<void> =>
  store.remove(recordPath(type, name));

/** How each file that kubeschemas writes into a collection begins. */
const OUR_OPENING = /^(\{"\$schema":"http:\/\/json-schema\.org\/draft-07\/schema#"|\{"formatVersion":1,|$)/;

/** Stands in for a lost index or record: the files in a collection's folders that are ours by their look, and not `known`. */
export async function findUnrecorded(store: TargetFiles, name: string, known: ReadonlySet<string>): Promise<Written[]> {
  const listed = (await Promise.all(foldersOf(name).map((folder) => store.list(folder)))).flat();
  const paths = listed.map(({ path }) => path).filter((path) => SITE_PATH.test(path) && path.endsWith(".json"));
  const found: Written[] = [];
  await inParallel(
    paths.filter((path) => !known.has(path)),
    async (path) => {
      const bytes = await store.read(path);
      if (bytes && OUR_OPENING.test(bytes.toString("latin1", 0, 100))) found.push({ path, sha256: sha256(bytes) });
    },
  );
  return found;
}
