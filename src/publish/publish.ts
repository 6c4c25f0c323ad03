import { existsSync, realpathSync } from "node:fs";
import { basename, dirname, join, resolve, sep } from "node:path";
import { familyOf, noSuchRelease, pick, pickAll, projectSelector, releaseSelector } from "../api/versions.js";
import { Failure, UsageError } from "../base/errors.js";
import { type Log, silentLog } from "../base/log.js";
import type { CollectionSummary } from "../indexes/indexes.js";
import { readRootIndex } from "../indexes/site-files.js";
import { openSite } from "../site/read.js";
import { verifySite } from "../site/verify.js";
import { PlanRunner } from "./apply.js";
import { checkBudget, DEFAULT_BUDGET, parseBudget } from "./budget.js";
import { withLease } from "./lease.js";
import { makePlan, type PlanSettings } from "./plan.js";
import { type PublishReport, reportOf } from "./report.js";
import { Selection } from "./selection.js";
import type { BucketSettings, Store } from "./stores/store.js";
import { parseTarget, type Target, withStore } from "./target.js";
import { readTargetState, type TargetState } from "./target-state.js";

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
  /** Ask the target about each file, and mend its damaged indexes and records. */
  repair?: boolean;
  /** Publish a collection that has lost many of its kinds. */
  allowShrink?: boolean;
  dryRun?: boolean;
  log?: Log;
}

export interface Publication extends PlanSettings {
  target: Target;
  /** The bytes that a folder may hold. */
  budget: number;
  dryRun: boolean;
}

/** What `publish` does. */
export async function publishSite(options: PublishOptions): Promise<PublishReport> {
  const { site, select, descriptions = true, log = silentLog } = options;
  const { prune = false, repair = false, allowShrink = false, dryRun = false } = options;
  const target = parseTarget(options.target, options);
  const budget = budgetFor(target, options.budget);
  checkApart(site, target);
  const { collections } = await readRootIndex(openSite(site));
  const selection = new Selection(site, selected(site, collections, select, log), () => descriptions);
  await requireSound(site);
  // What `select` picks in the target stays, though the site lacks it: the site's source may have forgotten it.
  const keep = (published: string[]): Iterable<string> =>
    select && !allowShrink ? pickAll(select, [...new Set([...published, ...collections.map(({ name }) => name)])]) : [];
  return publish({
    target,
    selection,
    keep: prune ? keep : undefined,
    prune,
    repair,
    allowShrink,
    dryRun,
    budget,
    log,
  });
}

/** The one way into a target, for `publish`, `run` and `remove`. The selection's site has been verified. */
export async function publish(publication: Publication): Promise<PublishReport> {
  const { target } = publication;
  if (target.type !== "archive") return withStore(target, (store) => update(store, publication));
  const { publishArchive } = await import("./stores/archive.js");
  return publishArchive(target.path, publication);
}

async function update(store: Store, publication: Publication): Promise<PublishReport> {
  const { target, selection, repair, log } = publication;
  const prepare = async (state: TargetState) => {
    const plan = await makePlan(store, state, publication);
    const size = target.type === "folder" ? checkBudget(target.path, plan, publication.budget) : undefined;
    return { plan, report: { ...reportOf(plan), size } };
  };
  // Planned before the lock is taken, so that a publish with nothing to do writes nothing at all.
  const seen = await readTargetState(store, repair);
  const first = await prepare(seen);
  const isIdle = first.plan.changes.length + first.plan.topFiles.length + seen.temporaryFiles.length === 0;
  if (publication.dryRun || isIdle) return first.report;

  return withLease(store, log, async (checkLease) => {
    const state = await readTargetState(store, repair, seen);
    const { plan, report } = state.version === seen.version ? first : await prepare(state);
    return { ...report, ...(await new PlanRunner(store, state, selection, checkLease, log).apply(plan)) };
  });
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

/** The names that `selection` picks in `place`. Each of its items must pick something. */
export function pickOrFail(selection: readonly string[], names: readonly string[], place: string): Set<string> {
  for (const text of selection) {
    if (pick(text, names).length > 0) continue;
    const selector = projectSelector(text) ?? releaseSelector(text);
    if (selector) throw new Failure(place, noSuchRelease(selector, names));
    throw new UsageError(`"${text}" is neither a range of releases, such as ">=1.30", nor a collection of ${place}`);
  }
  return pickAll(selection, names);
}

function selected(site: string, all: CollectionSummary[], selection: readonly string[] | undefined, log: Log) {
  const names = all.map(({ name }) => name);
  const chosen = selection ? pickOrFail(selection, names, site) : new Set(names);
  if (chosen.size === 0) throw new Failure(site, "holds no collections");
  const families = new Set(["", ...[...chosen].map(familyOf)]);
  const passedOver = [...new Set(names.map(familyOf))].filter((family) => !families.has(family));
  if (passedOver.length > 0) log.progress(`not selected, since a range picks only releases: ${passedOver.join(", ")}`);
  return all.filter(({ name }) => chosen.has(name));
}
