import { join } from "node:path";
import { sha256 } from "../base/digest.js";
import { Failure } from "../base/errors.js";
import type { Log } from "../base/log.js";
import { isUrl, joinUrl, shownUrl } from "../base/urls.js";
import type { SiteFiles } from "../indexes/site-files.js";
import { readIfPresent } from "../io/files.js";

/** A site as Node reads it. */
export interface SiteReader extends SiteFiles {
  read(path: string, sha256?: string): Promise<Buffer | undefined>;
}

export interface HostSettings {
  /** The cache's folder. */
  cache?: string | undefined;
  /** With a log to warn in, a host that does not answer is read from the cache. */
  log?: Log | undefined;
}

/** `location` is a folder or a URL. */
export function openSite(location: string, settings: HostSettings = {}): SiteReader {
  return isUrl(location) ? openHost(location, settings) : openFolder(location);
}

/** The site as it is now, with nothing from the cache. */
export function openLiveSite(location: string): SiteReader {
  if (!isUrl(location)) return openFolder(location);
  async function read(path: string): Promise<Buffer | undefined> {
    const answer = await (await import("./host.js")).askHost(location, path);
    return answer.status === 404 ? undefined : answer.body;
  }
  return { locate: (path) => joinUrl(shownUrl(location), path), read };
}

function openFolder(folder: string): SiteReader {
  const locate = (path: string): string => join(folder, path);
  async function read(path: string, digest?: string): Promise<Buffer | undefined> {
    const bytes = readIfPresent(locate(path));
    if (!bytes || digest === undefined || sha256(bytes) === digest) return bytes;
    throw new Failure(locate(path), "is not the file that its index names; verify tells more");
  }
  return { locate, read };
}

function openHost(url: string, { cache, log }: HostSettings): SiteReader {
  const host = import("./host.js").then(({ Host }) => new Host(url, cache, log));
  return {
    locate: (path) => joinUrl(shownUrl(url), path),
    read: async (path, digest) => (await host).read(path, digest),
  };
}
