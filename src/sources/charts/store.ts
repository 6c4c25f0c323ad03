import { sha256 } from "../../base/digest.js";
import { Failure } from "../../base/errors.js";
import type { CacheEntry, DownloadCache } from "../../io/cache.js";
import { type Download, download } from "../../io/http.js";
import type { SourceDocument } from "../../schema/types.js";
import { digestOf } from "./archive.js";

/** The source answered, and what it said would fail a deploy too: it lacks the chart, or sends other bytes than it promised. */
export class ChartFault extends Failure {}

/** Keeps downloads in a cache, if it is given one. Nothing is taken from there unless a digest or the server vouches for it. */
export class ChartStore {
  constructor(private readonly cache?: DownloadCache) {}

  /** The bytes that have this digest. */
  async byDigest(origin: string, digest: string, fetch: () => Promise<Buffer>): Promise<SourceDocument> {
    const promised = digest.toLowerCase();
    const key = `chart 1 ${promised}`;
    const kept = this.get(key)?.body;
    if (kept && digestOf(kept) === promised) return { origin, bytes: kept };
    const bytes = await fetch();
    if (digestOf(bytes) !== promised)
      throw new ChartFault(origin, `has the wrong digest: ${digestOf(bytes)}, where ${digest} was promised`);
    this.set(key, { body: bytes });
    return { origin, bytes };
  }

  /** What is at `url` now, as `shorten` leaves it. An unchanged answer is not shortened again. */
  async current(url: string, shorten: (body: Buffer) => Buffer, accept: number[] = []): Promise<Download> {
    const key = `chart file 1 ${url}`;
    const kept = this.get(key);
    const headers = kept?.etag ? { "if-none-match": kept.etag } : undefined;
    const answer = await download(url, { headers, accept: [304, ...accept] });
    if (answer.status !== 200 && answer.status !== 304) return answer;
    const etag = answer.etag ?? `"${sha256(answer.body)}"`;
    if (kept && (answer.status === 304 || (!answer.etag && etag === kept.etag)))
      return { ...answer, status: 200, body: kept.body };
    const body = shorten(answer.body);
    this.set(key, { body, etag });
    return { ...answer, body };
  }

  private get(key: string): CacheEntry | undefined {
    return unlessRefused(() => this.cache?.get(key));
  }

  private set(key: string, entry: CacheEntry): void {
    unlessRefused(() => this.cache?.set(key, entry));
  }
}

/** A cache that cannot be read or written only costs time. */
function unlessRefused<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch (error) {
    if (error instanceof Failure) return undefined;
    throw error;
  }
}
