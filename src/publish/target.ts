import { UsageError } from "../base/errors.js";
import { isUrl } from "../base/urls.js";
import type { BucketSettings, BucketTarget, Store } from "./stores/store.js";

export type StoreTarget = BucketTarget | { type: "folder"; path: string };
export type Target = StoreTarget | { type: "archive"; path: string };

/** Reads `s3://bucket/prefix`, `FILE.tar.gz` or a folder. */
export function parseTarget(text: string, { endpoint, region }: BucketSettings = {}): Target {
  if (/^s3:\/\//i.test(text)) return bucketTarget(text, { endpoint, region });
  if (text.trim() === "" || /^[a-z][a-z0-9+.-]+:\//i.test(text) || /\.(zip|tar|tar\.(xz|bz2|zst))$/i.test(text))
    throw new UsageError(`"${text}" is no target: write s3://bucket/prefix, a folder or a .tar.gz file`);
  if (endpoint !== undefined || region !== undefined)
    throw new UsageError(`an endpoint or a region goes with an s3:// target, which ${text} is not`);
  return { type: /\.(tar\.gz|tgz)$/i.test(text) ? "archive" : "folder", path: text };
}

function bucketTarget(text: string, settings: BucketSettings): BucketTarget {
  const [bucket = "", ...rest] = text.slice("s3://".length).split("/");
  const steps = rest.filter((step) => step !== "");
  if (!/^\w[\w.-]+\w$/.test(bucket) || steps.some((step) => step === "." || step === ".."))
    throw new UsageError(`"${text}" is no bucket and prefix: write s3://bucket or s3://bucket/prefix`);
  const { endpoint } = settings;
  if (endpoint !== undefined && !(isUrl(endpoint) && URL.canParse(endpoint)))
    throw new UsageError(`the endpoint "${endpoint}" is no http:// or https:// URL`);
  return { type: "bucket", bucket, prefix: steps.map((step) => `${step}/`).join(""), ...settings };
}

/** Only a bucket loads the SDK. */
export async function withStore<T>(target: StoreTarget, work: (store: Store) => Promise<T>): Promise<T> {
  const store =
    target.type === "bucket"
      ? await (await import("./stores/bucket.js")).openBucket(target)
      : new (await import("./stores/folder.js")).Folder(target.path);
  try {
    return await work(store);
  } finally {
    store.close();
  }
}
