import { join } from "node:path";
import { Failure, withoutCredentials } from "../base/errors.js";
import { readIfPresent } from "../io/files.js";
import {
  type CollectionIndex,
  indexPath,
  parseCollectionIndex,
  parseRootIndex,
  ROOT_INDEX,
  type RootIndex,
} from "../model/indexes.js";

/** A site in a folder, behind a URL or in a bucket. */
export interface SiteReader {
  /** The file or URL that `path` stands for, to name in a message. */
  locate(path: string): string;
  /** Undefined if the site has no such file. */
  read(path: string): Promise<Buffer | undefined>;
}

export const isUrl = (location: string): boolean => /^https?:\/\//i.test(location);

export function openSite(location: string): SiteReader {
  if (!isUrl(location)) {
    const locate = (path: string): string => join(location, path);
    return { locate, read: async (path) => readIfPresent(locate(path)) };
  }
  const urlOf = (path: string): string => `${location.replace(/\/+$/, "")}/${path}`;
  return {
    locate: (path) => withoutCredentials(urlOf(path)),
    async read(path) {
      const { download } = await import("../io/http.js");
      const response = await download(urlOf(path), { accept: [404] });
      return response.status === 404 ? undefined : response.body;
    },
  };
}

export async function readRequired(site: SiteReader, path: string): Promise<Buffer> {
  const bytes = await site.read(path);
  if (bytes) return bytes;
  throw new Failure(
    site.locate(path),
    path === ROOT_INDEX ? "is missing, so this is no site; gen builds one" : "is missing",
  );
}

export async function readRootIndex(site: SiteReader): Promise<RootIndex> {
  return parseRootIndex(await readRequired(site, ROOT_INDEX), site.locate(ROOT_INDEX));
}

export async function readCollectionIndex(site: SiteReader, name: string): Promise<CollectionIndex> {
  return parseCollectionIndex(await readRequired(site, indexPath(name)), site.locate(indexPath(name)));
}
