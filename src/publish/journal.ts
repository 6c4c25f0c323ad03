import * as v from "valibot";
import { sha256 } from "../base/digest.js";
import { Failure } from "../base/errors.js";
import { parseJson } from "../base/json.js";
import { SITE_PATH } from "../model/indexes.js";
import { foldersOf } from "../site/layout.js";
import { type Listed, STATE_FOLDER, type Store } from "./stores/store.js";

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

const recordPath = (type: RecordType, name: string): string => `${STATE_FOLDER}/${name}.${type}.json`;

/** The collections that have a record of this type. */
export function recordedNames(listed: readonly Listed[], type: RecordType): Set<string> {
  const pattern = new RegExp(`^${STATE_FOLDER}/(\\w[\\w.@-]*)\\.${type}\\.json$`);
  return new Set(listed.flatMap(({ path }) => pattern.exec(path)?.[1] ?? []));
}

export async function readRecord(store: Store, type: RecordType, name: string): Promise<Written[]> {
  const origin = store.locate(recordPath(type, name));
  const bytes = await store.read(recordPath(type, name));
  if (!bytes) return [];
  const record = v.safeParse(RecordSchema, parseJson(bytes, origin));
  if (!record.success) throw new Failure(origin, "is damaged, or from a newer kubeschemas");
  // A record is a licence to delete, so it reaches no further than its own collection.
  const folders = foldersOf(name);
  return record.output.files.filter(
    ({ path }) => SITE_PATH.test(path) && folders.includes(path.split("/", 1)[0] ?? ""),
  );
}

export async function writeRecord(store: Store, type: RecordType, name: string, files: readonly Written[]) {
  const record = { formatVersion: 1, files: files.map(({ path, sha256 }) => ({ path, sha256 })) };
  const bytes = Buffer.from(JSON.stringify(record));
  await store.write(recordPath(type, name), bytes, sha256(bytes));
}

export const removeRecord = (store: Store, type: RecordType, name: string): Promise<void> =>
  store.remove(recordPath(type, name));
