import { UsageError } from "../base/errors.js";
import { isUrl, shownUrl } from "../base/urls.js";
import type { BucketSettings, BucketTarget, Store } from "./stores/store.js";

export type StoreTarget = BucketTarget | { type: "folder"; path: string };
export type Target = StoreTarget | { type: "archive"; path: string };

/** Reads `s3://bucket/prefix`, `FILE.tar.gz` or a folder. */
export function parseTarget(text: string, { endpoint, region }: BucketSettings = {}): Target {
  if (/^s3:\/\//i.test(text)) return bucketTarget(text, { endpoint, region });
  if (text.trim() === "" || /^[a-z][a-z0-9+.-]+:\//i.test(text) || /\.(zip|tar|tar\.(xz|bz2|zst))$/i.test(text))
    throw new UsageError(`"${shownUrl(text)}" is no target: write s3://bucket/prefix, a folder or a .tar.gz file`);
  if (endpoint !== undefined || region !== undefined)
    throw new UsageError(`an endpoint or a region goes with an s3:// target, which ${shownUrl(text)} is not`);
  return { type: /\.(tar\.gz|tgz)$/i.test(text) ? "archive" : "folder", path: text };
}

function bucketTarget(text: string, settings: BucketSettings): BucketTarget {
  const [bucket = "", ...rest] = text.slice("s3://".length).split("/");
  const steps = rest.filter((step) => step !== "");
  const hasCredentials = /[:@]/.test(bucket);
  // Not even the rest is shown: a secret key may hold any character, so where it ends is not known.
  if (hasCredentials)
    throw new UsageError(
      "an s3:// target holds no credentials: set AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY, and write s3://bucket/prefix",
    );
  if (text.includes("?"))
    throw new UsageError(`"${shownUrl(text)}" has a query: give the endpoint and the region as options`);
  if (!/^\w[\w.-]+\w$/.test(bucket) || steps.some((step) => step === "." || step === ".."))
    throw new UsageError(`"${shownUrl(text)}" is no bucket and prefix: write s3://bucket or s3://bucket/prefix`);
  const { endpoint } = settings;
  if (endpoint !== undefined && !(isUrl(endpoint) && URL.canParse(endpoint)))
    throw new UsageError(`the endpoint "${shownUrl(endpoint)}" is no http:// or https:// URL`);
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
