import { existsSync } from "node:fs";
import { join } from "node:path";
import { shortDigest } from "../../base/digest.js";
import { Failure, UsageError } from "../../base/errors.js";
import { type Log, silentLog } from "../../base/log.js";
import { defaultCacheFolder } from "../../io/cache.js";
import { buildInfo } from "../../io/package-info.js";
import { ROOT_INDEX, type RootIndex } from "../../model/indexes.js";
import { readRootIndex } from "../../model/site-files.js";
import {
  expandSpan,
  LATEST,
  MASTER,
  noSuchRelease,
  parseSelector,
  picksSeveral,
  selectReleases,
} from "../../model/versions.js";
import { openSite, type SiteReader } from "../../site/read.js";
import type { SourceSettings } from "../../sources/releases.js";

export interface SiteSettings extends SourceSettings {
  /** The site's folder or URL. */
  site: string;
  /** Generate the releases that the site lacks; into the cache, if the folder is no site. */
  generate?: boolean;
  /** A release, a span such as `1.32.3..1.36`, or any collection's name. The site's newest release by default. */
  version?: string;
  /** Collections of the site whose kinds are added, such as sets of CRDs. */
  with?: readonly string[];
  log?: Log;
}

/** A site, and those of its collections that manifests are checked against in turn. */
export interface Steps {
  site: SiteReader;
  root: RootIndex;
  names: string[];
}

export async function chooseSteps(settings: SiteSettings): Promise<Steps> {
  const wanted = expandSpan(settings.version ?? LATEST);
  const isReleaseOptional = settings.version === undefined && settings.with !== undefined;
  const location = settings.generate && !isReleaseOptional ? await completedSite(wanted, settings) : settings.site;
  const site = openSite(location);
  const root = await readRootIndex(site);
  // A site of CRD sets alone can still check custom resources.
  if (isReleaseOptional && !find(LATEST, root)) return { site, root, names: [] };
  const names = wanted.map((each) => find(each, root) ?? absent(each, root, site));
  return { site, root, names: [...new Set(names)] };
}

function find(wanted: string, root: RootIndex | undefined): string | undefined {
  const names = root?.collections.map(({ name }) => name) ?? [];
  if (names.includes(wanted)) return wanted;
  const selector = parseSelector(wanted);
  if (picksSeveral(selector))
    throw new UsageError(`"${wanted}" is a range; to check several releases write a span, as in 1.32.3..1.36`);
  return selectReleases(selector, names)[0];
}

function absent(wanted: string, root: RootIndex, site: SiteReader): never {
  const names = root.collections.map(({ name }) => name);
  const reason = noSuchRelease(parseSelector(wanted), names);
  throw new Failure(site.locate(ROOT_INDEX), `${reason}; gen --version ${wanted} adds it`);
}

/** Generates what is missing, and says where the site is. Checking a repository leaves no new folder in it. */
async function completedSite(wanted: readonly string[], settings: SiteSettings): Promise<string> {
  const { source, remote, cache, log = silentLog } = settings;
  const isSite = (folder: string): boolean => existsSync(join(folder, ROOT_INDEX));
  const isCached = !isSite(settings.site);
  const key = shortDigest(JSON.stringify([buildInfo, source]));
  const out = isCached ? join(cache ?? defaultCacheFolder(), "sites", key) : settings.site;
  const root = isSite(out) ? await readRootIndex(openSite(out)) : undefined;
  // What an earlier run happened to leave in the cache does not say which release is the latest.
  const versions = wanted.filter((each) => !find(each, root) || (isCached && (each === LATEST || each === MASTER)));
  if (versions.length === 0) return out;

  log.progress(`generating ${versions.join(", ")} in ${out}`);
  const { generateReleases } = await import("../gen/generate.js");
  for (const outcome of await generateReleases({ out, versions, source, remote, cache, log })) {
    if (outcome.status === "failed") throw new Error(outcome.error);
  }
  return out;
}
