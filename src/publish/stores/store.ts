import pLimit from "p-limit";
import type { SiteReader } from "../../site/read.js";

/** Where a publish keeps its lock and its journal. It is empty after one that left nothing behind. */
export const STATE_FOLDER = ".kubeschemas";

export interface Listed {
  path: string;
  /** In milliseconds, by the store's own clock. */
  modified: number;
}

/** A bucket or a folder that holds a published site. Each write replaces a file in one step. */
export interface Store extends SiteReader {
  /** Files that its kind of host needs beside the site, written where they are absent. */
  hostFiles: Record<string, string>;
  /** The files below a top-level folder, at any depth. */
  list(folder: string): Promise<Listed[]>;
  topFolders(): Promise<string[]>;
  /** Zero if nothing is at `path`. */
  sizeOf(path: string): Promise<number>;
  /** The SHA-256 of what is at `path`. Undefined if nothing is, or if another program is known to have written it. */
  digestOf(path: string): Promise<string | undefined>;
  write(path: string, bytes: Buffer, sha256: string): Promise<void>;
  copy(from: string, to: string, sha256: string): Promise<void>;
  remove(path: string): Promise<void>;
  close(): void;
}

export interface BucketSettings {
  /** The URL of a store other than AWS. */
  endpoint?: string;
  region?: string;
}

export interface BucketTarget extends BucketSettings {
  type: "bucket";
  bucket: string;
  /** Empty, or ends in a slash. */
  prefix: string;
}

const REQUESTS_AT_ONCE = 32;

/** After a failure it starts nothing new and waits for what is under way, so that no write outlives the lock. */
export async function inParallel<T>(items: Iterable<T>, work: (item: T) => Promise<unknown>): Promise<void> {
  const errors: unknown[] = [];
  await pLimit(REQUESTS_AT_ONCE).map([...items], async (item) => {
    if (errors.length === 0) await work(item).catch((error) => errors.push(error));
  });
  if (errors.length > 0) throw errors[0];
}
