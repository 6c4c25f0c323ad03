import pLimit from "p-limit";
import type { SiteReader } from "../../site/read.js";

/** Where a publish keeps its lock and its journal. It is empty after one that left nothing behind. */
export const STATE_FOLDER = ".kubeschemas";

export interface Listed {
  path: string;
  /** In milliseconds, by the store's own clock. */
  modified: number;
}

/** What a static host needs beside a site. */
export const STATIC_HOST_FILES = {
  // Jekyll would drop _definitions.json.
  ".nojekyll": "",
  // Without it, Cloudflare Pages answers a missing schema with the home page.
  "404.html": "<!doctype html><title>Not found</title><p>There is no such schema.</p>\n",
};

/** A published site, as far as a plan looks at it. */
export interface TargetFiles extends SiteReader {
  /** Files that its kind of host needs beside the site, written where they are absent. */
  hostFiles: Record<string, string>;
  /** The files below a top-level folder, at any depth. */
  list(folder: string): Promise<Listed[]>;
  topFolders(): Promise<string[]>;
  /** Whether a file is at `path`, and is not empty. */
  hasContent(path: string): Promise<boolean>;
  /** The SHA-256 of what is at `path`. Undefined if nothing is, or if another program is known to have written it. */
  digestOf(path: string): Promise<string | undefined>;
}

/** A bucket or a folder. Each write replaces a file in one step. */
export interface Store extends TargetFiles {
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

export interface BranchTarget {
  type: "branch";
  /** A remote's name, a URL or a path. It may hold a token. */
  remote: string;
  branch: string;
  /** Where a name is looked up, and where a path starts. */
  folder: string;
  /** Where the branch's files are served. */
  url?: string;
  /** A folder for the browser alone, which reads `url`. */
  browser?: string;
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
