import { existsSync } from "node:fs";
import { join } from "node:path";
import { describeError } from "../../base/errors.js";
import { type Log, silentLog } from "../../base/log.js";
import { type CollectionSummary, ROOT_INDEX } from "../../model/indexes.js";
import { readRootIndex } from "../../model/site-files.js";
import { parseSelector } from "../../model/versions.js";
import { checkApart, requireSound } from "../../publish/publish.js";
import type { PublishReport } from "../../publish/report.js";
import { openSite } from "../../site/read.js";
import { writeSite } from "../../site/writer.js";
import { openReleaseSource, type SourceSettings } from "../../sources/releases.js";
import type { Outcome } from "../gen/collection.js";
import { buildReleases } from "../gen/releases.js";
import { buildNamed, resolveReleases } from "./build-sources.js";
import { type Built, type Destination, publishedEverywhere, publishTo, surveyTarget } from "./destination.js";
import { readPipeline } from "./read-pipeline.js";

export interface RunOptions extends SourceSettings {
  /** The pipeline file. */
  file: string;
  /** The site to build into. It may be empty. */
  out: string;
  /** Releases besides the file's. */
  versions?: readonly string[];
  /** Build, and only plan the publishing. */
  dryRun?: boolean;
  log?: Log;
}

export type TargetResult = { label: string; report: PublishReport } | { label: string; error: string };

export interface RunReport {
  /** Of each source. */
  outcomes: Outcome[];
  targets: TargetResult[];
}

/** What `run` does: asks the targets what they hold, builds the rest, and publishes. No failure stops the others. */
export async function runPipeline(options: RunOptions): Promise<RunReport> {
  const { out, cache, versions = [], log = silentLog } = options;
  for (const version of versions) parseSelector(version);
  const { releases, named, targets, catalog, specOnly } = readPipeline(options.file);
  for (const { target } of targets) checkApart(out, target);

  const source = openReleaseSource(options);
  const { tags, failures } = await resolveReleases([...releases, ...versions], source);
  const others = named.map(({ name }) => name);
  const destinations = await Promise.all(targets.map((target) => surveyTarget(target, tags, others)));
  const isWanted = wantedBy(destinations, [...tags, ...others], log);
  const reachable = destinations.filter(({ error }) => error === undefined);

  const outcomes = await writeSite(out, log, async (site) => {
    const settings = { versions: tags.filter(isWanted), published: publishedEverywhere(tags, reachable) };
    const built = [...failures, ...(await buildReleases(site, source, { ...settings, catalog, specOnly, log }))];
    for (const each of named)
      if (isWanted(each.name)) built.push(...(await buildNamed(site, each, { cache, specOnly, log })));
    return built;
  });
  const failed = new Set(outcomes.filter(({ status }) => status === "failed").map(({ name }) => name));
  const hasAllReleases = [...failed].every((name) => others.includes(name));
  return { outcomes, targets: await publishAll(destinations, { site: out, failed, hasAllReleases }, options) };
}

/** Without targets everything is built; with them, only what one that can be reached will take. */
function wantedBy(destinations: readonly Destination[], declared: string[], log: Log): (name: string) => boolean {
  if (destinations.length === 0) return () => true;
  const unselected = declared.filter((name) => !destinations.some(({ names }) => names.has(name)));
  const rest = unselected.length > 5 ? ` and ${unselected.length - 5} more` : "";
  if (unselected.length > 0)
    log.warn(`not built, since no target selects: ${unselected.slice(0, 5).join(", ")}${rest}`);
  return (name) => destinations.some(({ names, error }) => error === undefined && names.has(name));
}

async function publishAll(
  destinations: readonly Destination[],
  built: Omit<Built, "collections">,
  { dryRun = false, log = silentLog }: RunOptions,
): Promise<TargetResult[]> {
  let verified: Promise<CollectionSummary[]> | undefined;
  const results: TargetResult[] = [];
  for (const destination of destinations) {
    const { label } = destination;
    try {
      if (destination.error !== undefined) throw new Error(destination.error);
      verified ??= verifiedCollections(built.site);
      const report = await publishTo(destination, { ...built, collections: await verified }, dryRun, log);
      results.push({ label, report });
    } catch (error) {
      results.push({ label, error: describeError(error) });
    }
  }
  return results;
}

/** On a quiet night nothing is built, and the folder is no site. */
async function verifiedCollections(site: string): Promise<CollectionSummary[]> {
  if (!existsSync(join(site, ROOT_INDEX))) return [];
  await requireSound(site);
  return (await readRootIndex(openSite(site))).collections;
}
