import pLimit from "p-limit";
import { MASTER, noSuchRelease, type Selector, selectReleases, sortTags } from "../api/versions.js";
import { describeError, Failure } from "../base/errors.js";
import { type Log, silentLog } from "../base/log.js";
import type { CollectionSummary } from "../indexes/indexes.js";
import type { Converted, SourceDocument } from "../schema/types.js";
import type { CollectionHead } from "../site/layout.js";
import type { SiteWriter } from "../site/writer.js";
import type { ReleaseSource } from "../sources/releases.js";
import { buildCollection, failed, type Outcome, unchanged } from "./collection.js";

// The releases of Kubernetes and the versions of projects are chosen, skipped, fetched and built in the same way.

export interface VersionSettings {
  /** Check every file of the versions that the site holds already, and rebuild the damaged ones. */
  repair?: boolean;
  /** Fetch each version again, trusting neither the cache nor what was built from it. */
  refetch?: boolean;
  /** What is published elsewhere. A version that is current there is not built here. */
  published?: ReadonlyMap<string, CollectionSummary>;
  log?: Log;
}

/** One release, or one version of a project, and how its documents become a collection. */
export interface VersionJob {
  source: ReleaseSource;
  head: CollectionHead;
  recipe: string;
  /** Whether it was asked for by its full name. Every file of such a one is checked. */
  isNamed: boolean;
  /** Whether its documents take so much memory that no second such job may run beside it. */
  isLarge?: boolean;
  digestOf(documents: readonly SourceDocument[]): string;
  convert(documents: readonly SourceDocument[]): Converted;
  /** Hears why it failed. */
  onError?(error: unknown): void;
}

/** The versions that a selection stands for, oldest first, and a failure for each selector that picks none. */
export interface Choice {
  tags: string[];
  failures: Outcome[];
  /** Why the source gave no list, if an earlier one took its place. */
  listFault?: unknown;
}

const DOWNLOADS_AT_ONCE = 6;

/** Exact versions need no list, so they cost no request and outlast its failure. */
export async function chooseVersions(source: ReleaseSource, selectors: readonly Selector[], log: Log): Promise<Choice> {
  const chosen = new Set(selectors.flatMap((selector) => (selector.type === "exact" ? [selector.tag] : [])));
  const open = selectors.filter(({ type }) => type !== "exact");
  const failures: Outcome[] = [];
  let listFault: unknown;
  try {
    const listing = open.length > 0 ? await listVersions(source, log) : { tags: [] };
    listFault = listing.fault;
    for (const selector of open) {
      const picked = selectReleases(selector, listing.tags);
      for (const tag of picked) chosen.add(tag);
      if (picked.length === 0)
        failures.push(failed(selector.text, new Failure(source.location, noSuchRelease(selector, listing.tags))));
    }
  } catch (error) {
    failures.push(failed(open.map(({ text }) => text).join(", "), error));
  }
  const tags = [...sortTags(chosen, source.project), ...(chosen.has(MASTER) ? [MASTER] : [])];
  return { tags, failures, listFault };
}

/** The source's tags or, with a warning, those that the cache knows. */
export async function listVersions(source: ReleaseSource, log: Log): Promise<{ tags: string[]; fault?: unknown }> {
  try {
    return { tags: await source.list() };
  } catch (fault) {
    const tags = source.lastList?.();
    if (!tags) throw fault;
    log.warn(`${describeError(fault)}; going on with the versions in the cache, which may lack the newest`);
    return { tags, fault };
  }
}

/** Builds a few at a time. One that fails does not stop the others. */
export function buildVersions(
  site: SiteWriter,
  jobs: readonly VersionJob[],
  settings: VersionSettings,
): Promise<Outcome[]> {
  const { log = silentLog } = settings;
  let done = 0;
  const alone = pLimit(1);
  return pLimit(DOWNLOADS_AT_ONCE).map(jobs, async (job) => {
    const { name } = job.head;
    const build = (): Promise<Outcome> => buildVersion(site, job, settings);
    const outcome = await (job.isLarge ? alone(build) : build()).catch((error) => {
      job.onError?.(error);
      return failed(name, error);
    });
    done++;
    if (jobs.length > 1 && outcome.status !== "unchanged" && outcome.status !== "failed")
      log.progress(`[${done}/${jobs.length}] ${name} ${outcome.status}`);
    return outcome;
  });
}

async function buildVersion(site: SiteWriter, job: VersionJob, settings: VersionSettings): Promise<Outcome> {
  const { source, head, recipe } = job;
  const local = site.summary(head.name);
  const published = local ? undefined : settings.published?.get(head.name);
  const isThere = (): boolean =>
    settings.repair || job.isNamed ? site.isIntact(head.name) : site.isPresent(head.name, head.layouts);
  if (source.hasFixedTags && head.name !== MASTER && !settings.refetch) {
    if (local?.recipe === recipe && isThere()) return unchanged(local);
    if (published?.recipe === recipe) return unchanged(published);
  }

  const spec = await source.load(head.name, { refetch: settings.refetch });
  if (!spec) throw new Failure(source.location, await whyAbsent(source, head.name));
  const { documents, projectOrigin } = spec;
  const inputDigest = job.digestOf(documents);
  const origin = source.project ? head.name : (documents[0]?.origin ?? source.location);
  const convert = (): Converted => job.convert(documents);
  const outcome =
    published?.recipe === recipe && published.inputDigest === inputDigest
      ? unchanged(published)
      : buildCollection(site, { ...head, projectOrigin, origin, inputDigest, recipe, convert });
  spec.keep();
  return outcome;
}

async function whyAbsent({ list, project }: ReleaseSource, tag: string): Promise<string> {
  const available = await list().catch((error) => describeError(error));
  if (typeof available === "string") return `has no spec for ${tag}, and its releases cannot be listed (${available})`;
  if (available.includes(tag)) return `has no OpenAPI spec under ${tag}/api`;
  return noSuchRelease({ type: "exact", text: tag, tag, project }, available);
}

/** Whether one of the selectors names `tag` in full. */
export const isNamedBy = (selectors: readonly Selector[], tag: string): boolean =>
  selectors.some((selector) => selector.type === "exact" && selector.tag === tag);
