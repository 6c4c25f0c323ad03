import { existsSync, realpathSync } from "node:fs";
import { basename, dirname, join, resolve, sep } from "node:path";
import { Failure, UsageError } from "../base/errors.js";
import { type Log, silentLog } from "../base/log.js";
import type { CollectionSummary } from "../model/indexes.js";
import { readRootIndex } from "../model/site-files.js";
import { noSuchRelease, pick, pickAll, releaseSelector } from "../model/versions.js";
import { openSite } from "../site/read.js";
import { verifySite } from "../site/verify.js";
import { DEFAULT_BUDGET, parseBudget } from "./budget.js";
import { deliver } from "./deliver.js";
import { Offer } from "./offer.js";
import type { PublishReport } from "./report.js";
import type { BucketSettings } from "./stores/store.js";
import { parseTarget, type Target } from "./target.js";

export interface PublishOptions extends BucketSettings {
  /** The site's folder. */
  site: string;
  /** `s3://bucket/prefix`, a folder or a `.tar.gz` file. */
  target: string;
  /** Ranges, releases and names of collections. By default, the whole site. */
  select?: readonly string[];
  /** False leaves the descriptions out of the schemas. */
  descriptions?: boolean;
  /** What a folder may hold, such as `500MB` or `none`. */
  budget?: string;
  /** Delete what kubeschemas published earlier and this publish does not hold. */
  prune?: boolean;
  /** Ask the target about each file, where its indexes are otherwise believed. */
  repair?: boolean;
  dryRun?: boolean;
  log?: Log;
}

/** What `publish` does. */
export async function publishSite(options: PublishOptions): Promise<PublishReport> {
  const { site, descriptions = true, repair = false, dryRun = false, log = silentLog } = options;
  const target = parseTarget(options.target, options);
  const budget = budgetFor(target, options.budget);
  checkApart(site, target);
  const { collections } = await readRootIndex(openSite(site));
  const offer = new Offer(site, selected(site, collections, options.select, log), () => descriptions);
  await requireSound(site);
  const pruneTo = options.prune ? (name: string) => offer.has(name) : undefined;
  return deliver(target, offer, { pruneTo, repair, dryRun, budget, log });
}

export function budgetFor(target: Target, budget: string | undefined): number {
  if (budget !== undefined && target.type !== "folder") throw new UsageError("a budget goes with a folder as target");
  return parseBudget(budget ?? DEFAULT_BUDGET);
}

export async function requireSound(site: string): Promise<void> {
  const [first, ...others] = (await verifySite(site)).problems;
  const more = others.length > 0 ? ` (and ${others.length} more, which verify lists)` : "";
  if (first) throw new Failure(site, `fails verify, so nothing is published: ${first}${more}`);
}

export function checkApart(site: string, target: Target): void {
  if (target.type !== "folder") return;
  if ((realPath(target.path) + sep).startsWith(realPath(site) + sep))
    throw new UsageError(`the target ${target.path} is the site or lies in it: choose a folder outside ${site}`);
}

/** Also of a path that does not exist yet. */
function realPath(path: string): string {
  const absolute = resolve(path);
  if (existsSync(absolute)) return realpathSync(absolute);
  return dirname(absolute) === absolute ? absolute : join(realPath(dirname(absolute)), basename(absolute));
}

function selected(site: string, all: CollectionSummary[], selection: readonly string[] | undefined, log: Log) {
  const names = all.map(({ name }) => name);
  for (const text of selection ?? []) {
    if (pick(text, names).length > 0) continue;
    const selector = releaseSelector(text);
    if (selector) throw new Failure(site, noSuchRelease(selector, names));
    throw new UsageError(`"${text}" is neither a range of releases, such as ">=1.30", nor a collection of ${site}`);
  }
  const chosen = pickAll(selection, names);
  if (chosen.size === 0) throw new Failure(site, "holds no collections");
  const passedOver = all.filter(({ name, type }) => type !== "release" && !chosen.has(name)).map(({ name }) => name);
  if (passedOver.length > 0) log.progress(`not selected, since a range picks only releases: ${passedOver.join(", ")}`);
  return all.filter(({ name }) => chosen.has(name));
}
