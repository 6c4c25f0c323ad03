import { UsageError } from "../base/errors.js";
import { isUrl, shownUrl } from "../base/urls.js";
import { checkBudget, parseBudget } from "./budget.js";
import type { Destination, Publication } from "./destination.js";
import { changedInPlace } from "./in-place.js";
import type { PublishReport } from "./report.js";
import type { BranchTarget, BucketSettings, BucketTarget } from "./stores/store.js";

export type Target =
  | BucketTarget
  | BranchTarget
  | { type: "folder"; path: string /** In bytes. */; budget: number }
  | { type: "archive"; path: string };

export interface TargetSettings extends BucketSettings {
  /** Makes the target a git repository: a remote's name, a URL or a path. */
  branch?: string;
  /** What a folder may hold, such as `500MB` or `none`. */
  budget?: string;
}

/** Reads `s3://bucket/prefix`, `FILE.tar.gz`, a folder or, with a branch, a git repository. */
export function parseTarget(text: string, settings: TargetSettings = {}): Target {
  const { endpoint, region, branch, budget } = settings;
  const isBucket = /^s3:\/\//i.test(text);
  if (isBucket && branch !== undefined) throw new UsageError("a branch goes with a git repository as target");
  const target = isBucket
    ? bucketTarget(text, { endpoint, region })
    : branch === undefined
      ? localTarget(text, budget)
      : branchTarget(text, branch);
  if (!isBucket && (endpoint !== undefined || region !== undefined))
    throw new UsageError(`an endpoint or a region goes with an s3:// target, which ${shownUrl(text)} is not`);
  if (budget !== undefined && target.type !== "folder") throw new UsageError("a budget goes with a folder as target");
  return target;
}

/** How messages name a target that was written as `text`. */
export const targetLabel = (text: string, branch: string | undefined): string =>
  branch === undefined ? text : `${shownUrl(text)} ${branch}`;

function localTarget(text: string, budget: string | undefined): Target {
  const isAddress = /^[a-z][a-z0-9+.-]+:\/|^[^/]+@[^/]+:/i.test(text);
  if (text.trim() === "" || isAddress || /\.(git|zip|tar|tar\.(xz|bz2|zst))$/i.test(text)) {
    const forms = "s3://bucket/prefix, a folder or a .tar.gz file, or give a git repository a branch";
    throw new UsageError(`"${shownUrl(text)}" is no target: write ${forms}`);
  }
  if (/\.(tar\.gz|tgz)$/i.test(text)) return { type: "archive", path: text };
  return { type: "folder", path: text, budget: parseBudget(budget) };
}

/** Fewer names than git allows, since this one is a part of every URL. */
const BRANCH_NAME = /^(?!HEAD$|refs\/)(?!.*\.lock(\/|$))\w[\w-]*([./]\w[\w-]*)*$/;

function branchTarget(remote: string, branch: string): BranchTarget {
  if (remote.trim() === "" || remote.startsWith("-"))
    throw new UsageError(`"${shownUrl(remote)}" is no git repository: write a remote's name, such as origin, or a URL`);
  if (!BRANCH_NAME.test(branch))
    throw new UsageError(`"${branch}" is no name for a branch: use letters, digits and inner '-', '.' or '/'`);
  return { type: "branch", remote, branch, folder: "." };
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

/** Each type loads only its own code: a bucket's is the whole SDK. */
export async function openTarget(target: Target): Promise<Destination> {
  switch (target.type) {
    case "bucket":
      return changedInPlace(await (await import("./stores/bucket.js")).openBucket(target));
    case "branch":
      return (await import("./stores/branch.js")).openBranch(target);
    case "archive":
      return (await import("./stores/archive.js")).openArchive(target.path);
    case "folder": {
      const { Folder } = await import("./stores/folder.js");
      return changedInPlace(new Folder(target.path), (plan) => checkBudget(target.path, plan, target.budget));
    }
  }
}

export async function publishTo(target: Target, publication: Publication): Promise<PublishReport> {
  const destination = await openTarget(target);
  try {
    return await destination.publish(publication);
  } finally {
    destination.close();
  }
}
