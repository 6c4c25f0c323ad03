import { isStableTag, MASTER, minorName, parseSelector, type Selector } from "../api/versions.js";
import { shortDigest } from "../base/digest.js";
import { Failure } from "../base/errors.js";
import { type Log, silentLog } from "../base/log.js";
import { convertBuiltins } from "../convert/builtin/convert.js";
import { readSpec } from "../convert/openapi/spec.js";
import { factsFor } from "../facts/index.js";
import { factsNotice } from "../indexes/facts-notice.js";
import type { ExtraLayout } from "../indexes/indexes.js";
import type { SourceDocument } from "../schema/types.js";
import type { SiteWriter } from "../site/writer.js";
import type { ReleaseSource } from "../sources/releases.js";
import { isWritten, type Outcome, recipeOf, unchanged } from "./collection.js";
import {
  buildVersions,
  chooseVersions,
  isNamedBy,
  listVersions,
  type VersionJob,
  type VersionSettings,
} from "./versions.js";

export interface ReleaseSettings extends VersionSettings {
  /** Releases and ranges, as `gen --version` takes them. */
  versions?: readonly string[];
  /** Every stable release, and master. */
  all?: boolean;
  /** Leave out the facts: the published spec and no more. */
  specOnly?: boolean;
  /** Also write the catalog layout. */
  catalog?: boolean;
  /** Also write a file for each type that is no kind. */
  types?: boolean;
}

/** Builds the chosen releases into a site. One that fails does not stop the others. */
export async function buildReleases(
  site: SiteWriter,
  source: ReleaseSource,
  settings: ReleaseSettings,
): Promise<Outcome[]> {
  const { log = silentLog } = settings;
  const selectors = (settings.versions ?? []).map(parseSelector);
  const every = settings.all ? await everyRelease(source, log) : [];
  const { tags, failures } = await chooseVersions(source, [...selectors, ...every], log);
  const kept = source.isSnapshot ? tags.flatMap((tag) => realRelease(site, source, tag, settings) ?? []) : [];
  const jobs = tags
    .filter((tag) => !kept.some(({ name }) => name === tag))
    .map((tag) => releaseJob(source, tag, isNamedBy(selectors, tag), settings));
  const outcomes = [...kept, ...(await buildVersions(site, jobs, settings))];
  warnOfFacts(jobs, outcomes, settings);
  return [...outcomes, ...failures];
}

/** A snapshot has no descriptions, so it never takes the place of the real release. */
function realRelease(
  site: SiteWriter,
  snapshot: ReleaseSource,
  tag: string,
  settings: ReleaseSettings,
): Outcome | undefined {
  const { recipe } = releaseJob({ ...snapshot, isSnapshot: undefined }, tag, true, settings);
  const local = site.summary(tag);
  return local?.recipe === recipe && site.isIntact(tag) ? unchanged(local) : undefined;
}

/** One line for each minor that was written, since its patches have the same facts. */
function warnOfFacts(jobs: readonly VersionJob[], outcomes: readonly Outcome[], settings: ReleaseSettings): void {
  if (settings.specOnly) return;
  const written = new Set(outcomes.filter(isWritten).map(({ name }) => name));
  const heads = jobs.map(({ head }) => head).filter(({ name }) => written.has(name));
  for (const head of new Map(heads.map((each) => [minorName(each.name), each])).values()) {
    const notice = factsNotice(head);
    if (notice) settings.log?.warn(notice);
  }
}

async function everyRelease(source: ReleaseSource, log: Log): Promise<Selector[]> {
  const { tags } = await listVersions(source, log);
  const releases = tags.filter((tag) => tag === MASTER || isStableTag(tag));
  if (releases.length === 0) throw new Failure(source.location, "has no releases");
  return releases.map(parseSelector);
}

function releaseJob(source: ReleaseSource, tag: string, isNamed: boolean, settings: ReleaseSettings): VersionJob {
  const layouts: ExtraLayout[] = settings.catalog ? ["flat", "catalog"] : ["flat"];
  const facts = settings.specOnly ? undefined : factsFor(tag);
  return {
    source,
    head: { name: tag, type: "release", layouts, facts: facts?.summary, withTypes: settings.types },
    recipe: recipeOf(facts?.digest, layouts, source.isSnapshot, settings.types === true),
    isNamed,
    digestOf: specDigest,
    convert: (documents) => convertBuiltins(readSpec(documents), facts),
  };
}

/** An old spec names its own release, and nothing else tells it from the patch before: leave that out. */
function specDigest(documents: readonly SourceDocument[]): string {
  return shortDigest(
    ...documents.flatMap(({ bytes }) => {
      const buffer = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
      const start = buffer.indexOf('"info":');
      const info =
        start < 0
          ? undefined
          : /^"info":\s*\{\s*"title":\s*"\w*",\s*"version":\s*"[\w.-]*"/.exec(
              buffer.toString("latin1", start, start + 200),
            )?.[0];
      return info ? [buffer.subarray(0, start), buffer.subarray(start + info.length)] : [buffer];
    }),
  );
}
