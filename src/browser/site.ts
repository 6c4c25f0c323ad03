import { Failure } from "../base/errors.js";
import type { FileReader } from "../explain/kind-fields.js";
import type { CollectionIndex } from "../indexes/indexes.js";
import { SEARCH_INDEX, type SearchEntry, type SearchIndex } from "../indexes/search-index.js";
import { download } from "./download.js";

/** The page's own folder, under whatever path it was published. */
export const PAGE_URL = location.origin + location.pathname.replace(/[^/]*$/, "");

/** Where the site is. A page that stands apart from its site, as on Pages beside a branch, is told. */
export const BASE_URL = document.querySelector<HTMLMetaElement>("meta[name=kubeschemas-site]")?.content ?? PAGE_URL;

const KEPT_FILES = 24;
const files = new Map<string, Promise<unknown>>();

/** Reads a JSON file of the site. The last few are kept, and a failure is not. */
export function load<T>(path: string): Promise<T> {
  const file = files.get(path) ?? downloadJson(path);
  files.delete(path);
  files.set(path, file);
  file.catch(() => files.delete(path));
  for (const oldest of [...files.keys()].slice(0, -KEPT_FILES)) files.delete(oldest);
  return file as Promise<T>;
}

/** A host may cache each file on its own, and so list one before it serves it. */
export class MissingFile extends Failure {
  constructor(path: string) {
    super(path, "the host answered 404. If the site has just been updated, try again in five minutes.");
  }
}

export async function downloadRequired(base: string, path: string): Promise<Uint8Array<ArrayBuffer>> {
  if (location.protocol === "file:") throw new Error("This page needs a web server: run “kubeschemas serve”.");
  const bytes = await download(base, path);
  if (!bytes) throw new MissingFile(path);
  return bytes;
}

async function downloadJson(path: string): Promise<unknown> {
  const value = await new Response(await downloadRequired(BASE_URL, path)).json().catch(() => undefined);
  if (!value) throw new Failure(path, "is not JSON");
  if (value.formatVersion > 1) throw new Failure(path, "is of a newer format than this page reads");
  return value;
}

export const loadIndex = (collection: string): Promise<CollectionIndex> => load(`${collection}/index.json`);

export const loadFile: FileReader = ({ path }) => load(path);

/** Every kind of the site. */
export const loadEveryKind = async (): Promise<SearchEntry[]> => (await load<SearchIndex>(SEARCH_INDEX)).kinds;
