import { rmSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync, gzipSync } from "node:zlib";
import { sha256 } from "../base/digest.js";
import { defaultCacheFolder } from "./cache-folder.js";
import { readIfPresent, writeAtomically } from "./files.js";

export interface CacheEntry {
  body: Buffer;
  etag?: string;
  /** `body` compressed, where that is at hand. */
  gzipped?: Buffer;
}

/** Downloads by key. A file is one line of JSON, then the body in gzip, whose checksum exposes damage. */
export class DownloadCache {
  constructor(private readonly folder: string = defaultCacheFolder()) {}

  /** A damaged entry counts as absent. */
  get(key: string): CacheEntry | undefined {
    const bytes = readIfPresent(this.pathOf(key));
    if (!bytes) return undefined;
    try {
      const lineEnd = bytes.indexOf("\n");
      const { etag } = JSON.parse(bytes.toString("utf8", 0, lineEnd));
      return { body: gunzipSync(bytes.subarray(lineEnd + 1), { chunkSize: 1 << 20 }), etag };
    } catch {
      return undefined;
    }
  }

  set(key: string, { body, etag, gzipped = gzipSync(body, { level: 1 }) }: CacheEntry): void {
    writeAtomically(this.pathOf(key), Buffer.concat([Buffer.from(`${JSON.stringify({ etag })}\n`), gzipped]));
  }

  delete(key: string): void {
    rmSync(this.pathOf(key), { force: true });
  }

  /** The folder's name carries the format's version. */
  private pathOf(key: string): string {
    return join(this.folder, "v1", sha256(key));
  }
}
