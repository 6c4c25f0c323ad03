import type { FileReader } from "../explain/kind-fields.js";
import type { CollectionIndex } from "../indexes/indexes.js";
import { SEARCH_INDEX, type SearchEntry, type SearchIndex } from "../indexes/search-index.js";

/** Where the site is: the page's own folder, under whatever path it was published. */
export const BASE_URL = location.origin + location.pathname.replace(/[^/]*$/, "");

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

export async function download(path: string): Promise<Response> {
  if (location.protocol === "file:") throw new Error("This page needs a web server: run “kubeschemas serve”.");
  const response = await fetch(BASE_URL + path).catch(() => undefined);
  if (!response?.ok) throw new Error(`${path}: ${response ? `the host answered ${response.status}` : "no answer"}`);
  return response;
}

async function downloadJson(path: string): Promise<unknown> {
  const response = await download(path);
  const value = await response.json().catch(() => undefined);
  if (!value) throw new Error(`${path}: is not JSON`);
  if (value.formatVersion > 1) throw new Error(`${path}: is of a newer format than this page reads`);
  return value;
}

export const loadIndex = (collection: string): Promise<CollectionIndex> => load(`${collection}/index.json`);

export const loadFile: FileReader = ({ path }) => load(path);

/** Every kind of the site. */
export const loadEveryKind = async (): Promise<SearchEntry[]> => (await load<SearchIndex>(SEARCH_INDEX)).kinds;
