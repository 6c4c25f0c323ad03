import type { CollectionIndex, CollectionSummary, RootIndex } from "../model/indexes.js";

/** Where the site is: the page's own folder, under whatever path it was published. */
export const BASE_URL = location.origin + location.pathname.replace(/[^/]*$/, "");

const KEPT_FILES = 24;
const files = new Map<string, Promise<unknown>>();

/** Reads a file of the site. The last few are kept, and a failure is not. */
export function load<T>(path: string): Promise<T> {
  const file = files.get(path) ?? download(path);
  files.delete(path);
  files.set(path, file);
  file.catch(() => files.delete(path));
  for (const oldest of [...files.keys()].slice(0, -KEPT_FILES)) files.delete(oldest);
  return file as Promise<T>;
}

async function download(path: string): Promise<unknown> {
  if (location.protocol === "file:") throw new Error("This page needs a web server: run “kubeschemas serve”.");
  const response = await fetch(BASE_URL + path).catch(() => undefined);
  if (!response?.ok) throw new Error(`${path}: ${response ? `the host answered ${response.status}` : "no answer"}`);
  const value = await response.json().catch(() => undefined);
  if (!value) throw new Error(`${path}: is not JSON`);
  if (value.formatVersion > 1) throw new Error(`${path}: is of a newer format than this page reads`);
  return value;
}

export const loadIndex = (collection: string): Promise<CollectionIndex> => load(`${collection}/index.json`);

/** Takes a name or an alias, with or without its "v". No name at all means the newest release. */
export function findCollection(root: RootIndex, name: string): CollectionSummary | undefined {
  const names = name ? [name, `v${name}`] : ["latest", root.collections[0]?.name ?? ""];
  return names
    .map((each) => root.collections.find((collection) => collection.name === (aliasTarget(root, each) ?? each)))
    .find(Boolean);
}

const aliasTarget = ({ aliases }: RootIndex, name: string): string | undefined =>
  Object.hasOwn(aliases, name) ? aliases[name] : undefined;
