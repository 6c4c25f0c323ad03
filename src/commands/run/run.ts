import { existsSync } from "node:fs";
import { join } from "node:path";
import { parseSelector } from "../../api/versions.js";
import { describeError } from "../../base/errors.js";
import type { Log } from "../../base/log.js";
import type { Outcome } from "../../generate/collection.js";
import { type CollectionSummary, DamagedFile, ROOT_INDEX } from "../../indexes/indexes.js";
import { readRootIndex } from "../../indexes/site-files.js";
import { checkApart, requireSound } from "../../publish/publish.js";
import { firstOf, joinReports } from "../../publish/report.js";
import { openSite } from "../../site/read.js";
import { familyOfFailure, forgottenFailures, withPublished } from "./forgotten.js";
import { findNewVersions, type Holdings, type NewVersion } from "./new-versions.js";
import { type RunOptions, type RunSettings, runSettings } from "./options.js";
import { type Pipeline, readPipeline } from "./read-pipeline.js";
import type { RunReport, TargetResult } from "./report.js";
import { buildInRounds } from "./rounds.js";
import { openSources } from "./sources.js";
import { type Built, chooseFor, type PlannedTarget, planTarget, type SurveyedTarget, surveyTarget } from "./targets.js";

export type { RunOptions };

/** What `run` does: asks the targets what they hold, builds the rest, and publishes. No failure stops the others. */
export async function runPipeline(options: RunOptions): Promise<RunReport> {
  const run = runSettings(options);
  for (const version of run.versions) parseSelector(version);
  const pipeline = readPipeline(run.file);
  for (const { target } of pipeline.targets) checkApart(run.out, target);

  const surveyed = await Promise.all(pipeline.targets.map((target) => surveyTarget(target, run.repair)));
  try {
    return await buildAndPublish(pipeline, surveyed, run);
  } finally {
    for (const { destination } of surveyed) destination?.close();
  }
}

async function buildAndPublish(pipeline: Pipeline, surveyed: SurveyedTarget[], run: RunSettings): Promise<RunReport> {
  const { out, log } = run;
  const sources = await openSources(pipeline, run);
  const wanted = run.allowShrink ? sources.names : withPublished(sources, surveyed);
  const declared = [...wanted, ...pipeline.named.map(({ name }) => name)];
  const clusters = pipeline.named.filter(({ type }) => type === "clusters").map(({ name }) => name);
  const targets = surveyed.map((target) => planTarget(target, declared, clusters));
  const isSelected = selectedBy(targets, declared, log);
  const reachable = targets.filter(({ error }) => error === undefined);

  const before = targets.length > 0 ? [] : await collectionsAtStart(out);
  const outcomes = [
    ...sources.failures,
    ...forgottenFailures(wanted.filter(isSelected), sources),
    ...(await buildInRounds(declared.filter(isSelected), sources, reachable, run)),
  ];

  if (targets.length > 0) return { outcomes, ...(await publishAll(targets, outcomes, run)) };
  const files = openSite(out);
  const built = { files, collections: await collectionsOf(out) };
  return { outcomes, targets: [], newVersions: await findNewVersions(built, { files, collections: before }, log) };
}

/** Without targets everything is built; with them, only what one that can be reached will take. */
function selectedBy(targets: readonly PlannedTarget[], declared: string[], log: Log): (name: string) => boolean {
  if (targets.length === 0) return () => true;
  const unselected = declared.filter((name) => !targets.some(({ names }) => names.has(name)));
  if (unselected.length > 0) log.warn(`not built, since no target selects: ${firstOf(unselected, 5)}`);
  return (name) => targets.some(({ names, error }) => error === undefined && names.has(name));
}

async function publishAll(targets: readonly PlannedTarget[], outcomes: readonly Outcome[], run: RunSettings) {
  const { out: site, dryRun, repair, allowShrink, log } = run;
  const failures = outcomes.filter(({ status }) => status === "failed");
  const failed = new Set(failures.map(({ name }) => name));
  const failedFamilies = new Set(failures.map(familyOfFailure));
  let verified: Promise<CollectionSummary[]> | undefined;
  const results: TargetResult[] = [];
  const newVersions = new Map<string, NewVersion>();
  for (const planned of targets) {
    const { label, destination, error, prune, rounds } = planned;
    try {
      if (!destination || error !== undefined) throw new Error(error);
      verified ??= verifiedCollections(site);
      const built: Built = { site, collections: await verified, failed, failedFamilies };
      const chosen = chooseFor(planned, built, log);
      // Compared first, since the publish may prune the version before.
      const selected = { files: openSite(site), collections: chosen.selection.collections };
      const news = await findNewVersions(selected, heldBefore(planned, selected), log);
      const last = await destination.publish({ ...chosen, prune, repair, allowShrink, dryRun, log });
      results.push({ label, report: joinReports([...rounds, last]) });
      for (const version of news) newVersions.set(version.name, version);
    } catch (error) {
      results.push({ label, error: describeError(error) });
    }
  }
  return { targets: results, newVersions: [...newVersions.values()] };
}

/** An archive's collections are all built anew, so they are read from the site. */
function heldBefore({ files, listed }: PlannedTarget, built: Holdings): Holdings {
  if (files) return { files, collections: listed };
  const isBuilt = ({ name }: CollectionSummary): boolean => built.collections.some((each) => each.name === name);
  return { ...built, collections: listed.filter(isBuilt) };
}

async function verifiedCollections(site: string): Promise<CollectionSummary[]> {
  const collections = await collectionsOf(site);
  if (collections.length > 0) await requireSound(site);
  return collections;
}

/** A damaged root index is for the writer to refuse or to mend. */
function collectionsAtStart(site: string): Promise<CollectionSummary[]> {
  return collectionsOf(site).catch((error) => (error instanceof DamagedFile ? [] : Promise.reject(error)));
}

/** A run that finds everything published builds nothing, and its folder is then no site. */
async function collectionsOf(site: string): Promise<CollectionSummary[]> {
  return existsSync(join(site, ROOT_INDEX)) ? (await readRootIndex(openSite(site))).collections : [];
}
