import { existsSync } from "node:fs";
import { join } from "node:path";
import { parseSelector } from "../../api/versions.js";
import { describeError } from "../../base/errors.js";
import { type Log, silentLog } from "../../base/log.js";
import type { Outcome } from "../../generate/collection.js";
import { buildReleases } from "../../generate/releases.js";
import { type CollectionSummary, ROOT_INDEX } from "../../indexes/indexes.js";
import { readRootIndex } from "../../indexes/site-files.js";
import { checkApart, publish, requireSound } from "../../publish/publish.js";
import { withStore } from "../../publish/target.js";
import { openSite } from "../../site/read.js";
import { whyHeldBack } from "../../site/shrinkage.js";
import { type SiteWriter, type WriteSettings, writeSite } from "../../site/writer.js";
import { openReleaseSource, type SourceSettings } from "../../sources/releases.js";
import { buildNamed, resolveProjects, resolveReleases } from "./build-sources.js";
import { familyOfFailure, forgottenFailures, type Resolved, withPublished } from "./forgotten.js";
import { findNewVersions, type NewVersion, type Place } from "./new-versions.js";
import { type Pipeline, readPipeline } from "./read-pipeline.js";
import type { RunReport, TargetResult } from "./report.js";
import { firstOf } from "./summary.js";
import { type Built, chooseFor, type PlannedTarget, planTarget, publishedEverywhere, surveyTarget } from "./targets.js";

export interface RunOptions extends SourceSettings {
  /** The pipeline file. */
  file: string;
  /** The site to build into. It may be empty. */
  out: string;
  /** Releases besides the file's. */
  versions?: readonly string[];
  /** Build, and only plan the publishing. */
  dryRun?: boolean;
  /** Build everything again, check every file in the targets, and mend damaged indexes and records. */
  repair?: boolean;
  /** Accept a collection that has lost many of its kinds, and a source that has lost versions. */
  allowShrink?: boolean;
  log?: Log;
}

/** What `run` does: asks the targets what they hold, builds the rest, and publishes. No failure stops the others. */
export async function runPipeline(options: RunOptions): Promise<RunReport> {
  const { out, versions = [], repair = false, allowShrink = false, log = silentLog } = options;
  for (const version of versions) parseSelector(version);
  const pipeline = readPipeline(options.file);
  for (const { target } of pipeline.targets) checkApart(out, target);

  const sources = await openSources(pipeline, options);
  const surveyed = await Promise.all(pipeline.targets.map((target) => surveyTarget(target, repair)));
  const wanted = allowShrink ? sources.names : withPublished(sources, surveyed);
  const declared = [...wanted, ...pipeline.named.map(({ name }) => name)];
  const targets = surveyed.map((target) => planTarget(target, declared));
  const toBuild = declared.filter(selectedBy(targets, declared, log));
  const reachable = targets.filter(({ error }) => error === undefined);

  const published = publishedEverywhere(repair ? [] : toBuild, reachable);
  const settings = { repair, admit: allowShrink ? undefined : refuseShrunken(reachable, out) };
  let before: CollectionSummary[] = [];
  const outcomes = [
    ...sources.failures,
    ...forgottenFailures(
      wanted.filter((name) => toBuild.includes(name)),
      sources,
    ),
  ];
  await writeSite(
    out,
    log,
    async (site) => {
      before = site.collections;
      outcomes.push(...(await sources.build(site, toBuild, published)));
    },
    settings,
  );

  if (targets.length > 0) return { outcomes, ...(await publishAll(targets, outcomes, options)) };
  const files = openSite(out);
  const built = { files, collections: await collectionsOf(out) };
  return { outcomes, targets: [], newVersions: await findNewVersions(built, { files, collections: before }, log) };
}

interface Sources extends Resolved {
  /** Builds those of `names` that a source has, unless they are `published` as they would be built. */
  build(
    site: SiteWriter,
    names: readonly string[],
    published: ReadonlyMap<string, CollectionSummary>,
  ): Promise<Outcome[]>;
}

/** Lists the versions of the releases and the projects. */
async function openSources(pipeline: Pipeline, options: RunOptions): Promise<Sources> {
  const { cache, repair, versions = [], log = silentLog } = options;
  const { catalog, specOnly } = pipeline;
  const source = openReleaseSource(options);
  const selection = [...pipeline.releases, ...versions];
  const releases = await resolveReleases(selection, source, log);
  const projects = await resolveProjects(pipeline.projects, { cache, log });
  return {
    selection: [...selection, ...projects.selection],
    names: [...releases.tags, ...projects.names],
    failures: [...releases.failures, ...projects.failures],
    async build(site, names, published) {
      const isDue = (name: string): boolean => names.includes(name);
      const settings = { published, repair, refetch: repair, log };
      const tags = releases.tags.filter(isDue);
      const outcomes = await buildReleases(site, source, { ...settings, versions: tags, catalog, specOnly });
      outcomes.push(...(await projects.build(site, projects.names.filter(isDue), settings)));
      for (const named of pipeline.named) {
        if (isDue(named.name)) outcomes.push(...(await buildNamed(site, named, { cache, specOnly, log })));
      }
      return outcomes;
    },
  };
}

/** Without targets everything is built; with them, only what one that can be reached will take. */
function selectedBy(targets: readonly PlannedTarget[], declared: string[], log: Log): (name: string) => boolean {
  if (targets.length === 0) return () => true;
  const unselected = declared.filter((name) => !targets.some(({ names }) => names.has(name)));
  if (unselected.length > 0) log.warn(`not built, since no target selects: ${firstOf(unselected, 5)}`);
  return (name) => targets.some(({ names, error }) => error === undefined && names.has(name));
}

/** Fails a shrunken collection before it reaches the site or the cache, where it would outlast its source's fault. */
function refuseShrunken(targets: readonly PlannedTarget[], site: string): WriteSettings["admit"] {
  return (summary, inSite) => {
    const places =
      targets.length > 0 ? targets.filter(({ names }) => names.has(summary.name)) : [{ label: site, listed: inSite }];
    for (const { label, listed } of places) {
      const reason = whyHeldBack(summary, listed, label);
      if (reason) throw new Error(reason);
    }
  };
}

async function publishAll(targets: readonly PlannedTarget[], outcomes: readonly Outcome[], options: RunOptions) {
  const { out: site, dryRun = false, repair = false, allowShrink = false, log = silentLog } = options;
  const failures = outcomes.filter(({ status }) => status === "failed");
  const failed = new Set(failures.map(({ name }) => name));
  const failedFamilies = new Set(failures.map(familyOfFailure));
  let verified: Promise<CollectionSummary[]> | undefined;
  const results: TargetResult[] = [];
  const newVersions = new Map<string, NewVersion>();
  for (const planned of targets) {
    const { label, target, budget, prune } = planned;
    try {
      if (planned.error !== undefined) throw new Error(planned.error);
      verified ??= verifiedCollections(site);
      const built: Built = { site, collections: await verified, failed, failedFamilies };
      const chosen = chooseFor(planned, built, log);
      // Compared first, since the publish may prune the version before.
      const news = await newVersionsFor(
        planned,
        { files: openSite(site), collections: chosen.selection.collections },
        log,
      );
      const report = await publish({ ...chosen, target, budget, prune, repair, allowShrink, dryRun, log });
      results.push({ label, report });
      for (const version of news) newVersions.set(version.name, version);
    } catch (error) {
      results.push({ label, error: describeError(error) });
    }
  }
  return { targets: results, newVersions: [...newVersions.values()] };
}

/** An archive's collections are all built anew, so they are read from the site. */
function newVersionsFor({ target, listed }: PlannedTarget, built: Place, log: Log): Promise<NewVersion[]> {
  if (target.type !== "archive")
    return withStore(target, (files) => findNewVersions(built, { files, collections: listed }, log));
  const isBuilt = ({ name }: CollectionSummary): boolean => built.collections.some((each) => each.name === name);
  return findNewVersions(built, { ...built, collections: listed.filter(isBuilt) }, log);
}

async function verifiedCollections(site: string): Promise<CollectionSummary[]> {
  const collections = await collectionsOf(site);
  if (collections.length > 0) await requireSound(site);
  return collections;
}

/** A run that finds everything published builds nothing, and its folder is then no site. */
async function collectionsOf(site: string): Promise<CollectionSummary[]> {
  return existsSync(join(site, ROOT_INDEX)) ? (await readRootIndex(openSite(site))).collections : [];
}
