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
  /** The files of the state folder. */
  listState(): Promise<Listed[]>;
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
