import { type KindName, kindKey } from "../api/kind-name.js";
import type { CollectionIndex } from "./indexes.js";

export const SEARCH_INDEX = "_search.json";

/** A kind with the other names that kubectl knows it by. */
export interface NamedKind extends KindName {
  plural?: string | undefined;
  shortNames?: string[] | undefined;
}

export interface SearchEntry extends NamedKind {
  /** The newest collection that serves it, of the releases or of one project. It may be an alias. */
  collection: string;
}

/** _search.json: every kind of a site, for the browser's search. */
export interface SearchIndex {
  formatVersion: 1;
  kinds: SearchEntry[];
}

type Searchable = Pick<CollectionIndex, "name" | "type"> & { kinds: readonly NamedKind[] };

/** `collections` come in the root index's order, so that each release and version follows the older ones. */
export function searchIndexOf(collections: Iterable<Searchable>): SearchIndex {
  const entries = new Map<string, SearchEntry>();
  for (const { name, type, kinds } of collections) {
    const owner = type === "release" ? "" : name.split("@")[0];
    for (const { apiVersion, kind, plural, shortNames } of kinds) {
      const key = `${owner} ${kindKey({ apiVersion, kind })}`;
      entries.set(key, { apiVersion, kind, plural, shortNames, collection: name });
    }
  }
  return { formatVersion: 1, kinds: [...entries.values()] };
}
