import { sha256 } from "../base/digest.js";
import { describeError, Failure } from "../base/errors.js";
import type { Log } from "../base/log.js";
import { joinUrl, shownUrl } from "../base/urls.js";
import { type CollectionSummary, indexPath, parseRootIndex, ROOT_INDEX } from "../indexes/indexes.js";
import { DownloadCache } from "../io/cache.js";
import type { Download } from "../io/http.js";
import { Busy } from "../io/retry.js";
import { collectionOfPath } from "./layout.js";

const CHANGED =
  "is not the file that its index names; a host may give old files for five minutes after a publish, so try again then";

/** A site behind a URL. Free hosts throttle, so whatever an index vouches for comes from the cache. */
export class Host {
  private readonly cache: DownloadCache;
  private root: Buffer | undefined;
  private collections: CollectionSummary[] | undefined;
  private hasWarned = false;

  constructor(
    private readonly url: string,
    cache: string | undefined,
    private readonly log: Log | undefined,
  ) {
    this.cache = new DownloadCache(cache);
  }

  async read(path: string, digest?: string): Promise<Buffer | undefined> {
    if (digest !== undefined) return this.readContent(path, digest);
    const bytes = await this.readIndex(path);
    if (path === ROOT_INDEX) [this.root, this.collections] = [bytes, undefined];
    return bytes;
  }

  /** Kept by its digest, so that the releases that have one schema share one download. */
  private async readContent(path: string, digest: string): Promise<Buffer | undefined> {
    const key = `sha256:${digest}`;
    const cached = this.cache.get(key);
    if (cached && sha256(cached.body) === digest) return cached.body;
    const answer = await askHost(this.url, path);
    if (answer.status === 404) return undefined;
    if (sha256(answer.body) !== digest) {
      // It may be the cached index that is out of date.
      this.useCache(() => this.cache.delete(this.locate(indexPath(collectionOfPath(path)))));
      throw new Failure(this.locate(path), CHANGED);
    }
    this.useCache(() => this.cache.set(key, answer));
    return answer.body;
  }

  private async readIndex(path: string): Promise<Buffer | undefined> {
    const key = this.locate(path);
    const cached = this.cache.get(key);
    if (cached && this.isCurrent(path, cached.body)) return cached.body;
    try {
      const answer = await askHost(this.url, path, cached?.etag);
      if (answer.status === 404) return undefined;
      if (answer.status === 304) return cached?.body;
      // A sign-in page is never kept.
      if (answer.body.includes('"formatVersion"')) this.useCache(() => this.cache.set(key, answer));
      return answer.body;
    } catch (error) {
      if (!cached || !this.log || !isOutage(error)) throw error;
      this.log.warn(`${describeError(error)}; going on with the copy in the cache, which may be out of date`);
      return cached.body;
    }
  }

  /** Whether `bytes` are the index of a collection with the content that the root index gives it. */
  private isCurrent(path: string, bytes: Buffer): boolean {
    if (!this.root || path === ROOT_INDEX) return false;
    this.collections ??= parseRootIndex(this.root, this.locate(ROOT_INDEX)).collections;
    const summary = this.collections.find(({ name }) => indexPath(name) === path);
    return summary !== undefined && bytes.includes(`"contentDigest":"${summary.contentDigest}"`);
  }

  /** Reading a host needs no cache, so one that cannot be written, as in a read-only container, stops nothing. */
  private useCache(change: () => void): void {
    try {
      change();
    } catch (error) {
      if (!this.hasWarned) this.log?.warn(`${describeError(error)}; going on without a cache`);
      this.hasWarned = true;
    }
  }

  private locate(path: string): string {
    return joinUrl(shownUrl(this.url), path);
  }
}

/** A 404 is an answer, and with an `etag` so is a 304. */
export async function askHost(url: string, path: string, etag?: string): Promise<Download> {
  const { download } = await import("../io/http.js");
  const conditional = etag === undefined ? {} : { headers: { "if-none-match": etag }, accept: [304, 404] };
  return download(joinUrl(url, path), { accept: [404], ...conditional });
}

/** The host throttles or is out of reach, as against one that refuses this reader. */
function isOutage(error: unknown): boolean {
  const { cause } = error as Error;
  return cause instanceof Busy || (cause instanceof Error && "code" in cause);
}
