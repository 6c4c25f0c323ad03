import type { KindLifecycle } from "../api/lifecycle.js";
import { Failure } from "../base/errors.js";
import {
  type CollectionIndex,
  DamagedFile,
  indexPath,
  lifecyclePath,
  parseCollectionIndex,
  parseProjectLifecycle,
  parseRootIndex,
  ROOT_INDEX,
  type RootIndex,
  type SiteFile,
} from "./indexes.js";

/** A site's files, wherever they are: in a folder, behind a URL, in a bucket or beside the browser's page. */
export interface SiteFiles {
  /** The file or URL that `path` stands for, to name in a message. */
  locate(path: string): string;
  /** Undefined if the site has no such file. With the `sha256` that an index gives, other content is a failure. */
  read(path: string, sha256?: string): Promise<Uint8Array | undefined>;
}

export async function readRequired(site: SiteFiles, path: string, sha256?: string): Promise<Uint8Array> {
  const bytes = await site.read(path, sha256);
  if (bytes) return bytes;
  throw new Failure(
    site.locate(path),
    path === ROOT_INDEX ? "is missing, so this is no site; gen builds one" : "is missing",
  );
}

/** A file that an index names, checked against its digest. From a host, it is downloaded only once. */
export const readListed = (site: SiteFiles, file: Pick<SiteFile, "path" | "sha256">): Promise<Uint8Array> =>
  readRequired(site, file.path, file.sha256);

export async function readRootIndex(site: SiteFiles): Promise<RootIndex> {
  return parseRootIndex(await readRequired(site, ROOT_INDEX), site.locate(ROOT_INDEX));
}

export async function readCollectionIndex(site: SiteFiles, name: string): Promise<CollectionIndex> {
  const origin = site.locate(indexPath(name));
  const bytes = await site.read(indexPath(name));
  if (!bytes) throw new DamagedFile(origin, "is missing");
  return parseCollectionIndex(bytes, origin);
}

/** When each kind of a project came and went. Empty if the site has no stable version of it. */
export async function readProjectLifecycle(site: SiteFiles, project: string): Promise<KindLifecycle[]> {
  const path = lifecyclePath(project);
  const bytes = await site.read(path);
  return bytes ? parseProjectLifecycle(bytes, site.locate(path)).kinds : [];
}
