import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { expandSpan, LATEST, MASTER, pickOne, projectOf, versionOf } from "../api/versions.js";
import { shortDigest } from "../base/digest.js";
import { Failure, UsageError } from "../base/errors.js";
import { type Log, silentLog } from "../base/log.js";
import { isUrl } from "../base/urls.js";
import {
  collectionNames,
  familySpeltLike,
  isRange,
  noSuchCollection,
  versionSelector,
} from "../indexes/find-collection.js";
import { DamagedFile, ROOT_INDEX, type RootIndex } from "../indexes/indexes.js";
import { readRootIndex } from "../indexes/site-files.js";
import { Boundary, realPath } from "../io/boundary.js";
import { defaultCacheFolder } from "../io/cache-folder.js";
import { refuseLinksOut, refusePlantedLink } from "../io/links.js";
import { buildInfo } from "../io/package-info.js";
import { openSite, type SiteReader } from "../site/read.js";
import type { SourceSettings } from "../sources/releases.js";
import type { Outcome } from "./collection.js";
import type { ReleaseSettings } from "./releases.js";

export interface SiteSettings extends SourceSettings {
  /** The site's folder or URL. */
  site: string;
  /** Generate the releases and listed projects that the site lacks; into the cache, if the folder is no site. */
  generate?: boolean;
  /** A release, a span such as `1.32.3..1.36`, or any collection's name. The site's newest release by default. */
  version?: string;
  /** Collections whose kinds are added: sets of CRDs, clusters, and a project's version or span. */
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
  const version = settings.version ?? LATEST;
  // A site of projects or CRD sets alone can still check custom resources.
  const isForCustom = settings.with !== undefined || !settings.generate;
  const isReleaseOptional = settings.version === undefined && isForCustom && hasOwnSite(settings);
  if (settings.generate && !isReleaseOptional) await generateMissing(version, settings);
  const site = openConfined(siteLocation(settings), settings);
  const root = await readRootIndex(site);
  const held = collectionNames(root);
  if (isReleaseOptional && !find(LATEST, held)) return { site, root, names: [] };
  const names = expandSpan(version, held).map((each) => find(each, held) ?? absent(each, held, site));
  return { site, root, names: [...new Set(names)] };
}

/** Opens a site, and follows no link of a local one out of its repository. */
export function openConfined(location: string, settings?: SiteSettings): SiteReader {
  const site = openSite(location, settings);
  if (isUrl(location)) return site;
  const boundary = new Boundary([realPath(location)]);
  return {
    locate: site.locate,
    async read(path, digest) {
      refusePlantedLink(site.locate(path), boundary);
      return site.read(path, digest);
    },
  };
}

const isSite = (folder: string): boolean => existsSync(join(folder, ROOT_INDEX));

/** False where the site is only what earlier runs left in the cache. */
export const hasOwnSite = ({ site, generate }: SiteSettings): boolean => !generate || isSite(site);

/** Checking a repository leaves no new folder in it. */
export function siteLocation(settings: SiteSettings): string {
  if (hasOwnSite(settings)) return settings.site;
  const key = shortDigest(JSON.stringify([buildInfo, settings.source]));
  return join(settings.cache ?? defaultCacheFolder(), "sites", key);
}

function find(wanted: string, held: readonly string[]): string | undefined {
  if (isRange(wanted, held)) {
    const example = projectOf(wanted) ? `${projectOf(wanted)}@1.16..1.18` : "1.32.3..1.36";
    throw new UsageError(`"${wanted}" is a range; to check several releases write a span, as in ${example}`);
  }
  return pickOne(wanted, held);
}

function notAVersion(wanted: string, held: readonly string[]): UsageError {
  const meant = familySpeltLike(wanted, held);
  const forms = projectOf(wanted)
    ? 'after its @, write 1.18.2, "1.18" or latest'
    : 'write 1.33.12, "1.33", latest, master or a span';
  const hint = meant && !projectOf(wanted) ? `did you mean ${meant}?` : forms;
  return new UsageError(`"${wanted}" is no release, and no collection of the site; ${hint}`);
}

function absent(wanted: string, held: readonly string[], site: SiteReader): never {
  const reason = noSuchCollection(wanted, held);
  if (!versionSelector(wanted)) throw notAVersion(wanted, held);
  const option = projectOf(wanted) ? "--project" : "--version";
  throw new Failure(site.locate(ROOT_INDEX), `${reason}; gen ${option} ${wanted} adds it`);
}

/** Generates those of a version's or a span's steps that the site lacks. */
async function generateMissing(version: string, settings: SiteSettings): Promise<void> {
  const held = await heldCollections(settings);
  // What an earlier run happened to leave in the cache does not say which version is the latest.
  const mayBeStale = (step: string): boolean => !hasOwnSite(settings) && [LATEST, MASTER].includes(versionOf(step));
  const steps = expandSpan(version, held);
  const missing = steps.filter((step) => !find(step, held) || mayBeStale(step));
  for (const step of missing) if (!versionSelector(step)) throw notAVersion(step, held);

  const project = projectOf(version);
  if (project) {
    const { isListed, spannedVersions } = await import("./listed-projects.js");
    // Nor does it say which minors lie between the ends of a span.
    const isOpenSpan = steps.length > 1 && (missing.length > 0 || !hasOwnSite(settings));
    if (!isListed(project) && held.length > 0) return;
    const projects = isOpenSpan ? await spannedVersions(version, settings) : missing;
    if (projects.length > 0) await generateListed(projects, settings);
  } else if (missing.length > 0) await generateVersions(missing, settings);
}

/** Makes a damaged root index anew. A folder without collections may be something else that has an index.json. */
async function heldCollections(settings: SiteSettings): Promise<string[]> {
  const folder = siteLocation(settings);
  const read = async (): Promise<string[]> => collectionNames(await readRootIndex(openConfined(folder)));
  try {
    return isSite(folder) ? await read() : [];
  } catch (error) {
    const isCollection = (name: string): boolean =>
      versionSelector(name)?.type === "exact" && isSite(join(folder, name));
    if (!(error instanceof DamagedFile) || !readdirSync(folder).some(isCollection)) throw error;
    const { writeSite } = await import("../site/writer.js");
    await writeSite(outFolder(settings), settings.log ?? silentLog, async () => {}, { repair: true });
    return read();
  }
}

/** The folder to generate into. A site among a repository's files must not lead the writing elsewhere. */
function outFolder(settings: SiteSettings): string {
  if (hasOwnSite(settings)) refuseLinksOut(settings.site, new Boundary([realPath(settings.site)]));
  return siteLocation(settings);
}

export async function generateVersions(
  versions: readonly string[],
  settings: SiteSettings,
  options: ReleaseSettings = {},
): Promise<void> {
  const { source, remote, cache, log = silentLog } = settings;
  const out = outFolder(settings);
  log.progress(`generating ${versions.join(", ")} in ${out}`);
  const { generateReleases } = await import("./generate.js");
  requireBuilt(await generateReleases({ ...options, out, versions, source, remote, cache, log }));
}

/** Builds projects of the shipped list, given as `NAME[@RANGE]`, and returns the names of their collections. Of a family, it builds `group`. */
export async function generateListed(
  projects: readonly string[],
  settings: SiteSettings,
  group?: string,
): Promise<string[]> {
  const { cache, log = silentLog } = settings;
  const out = outFolder(settings);
  const { generateProjects } = await import("./generate.js");
  const outcomes = requireBuilt(await generateProjects({ out, projects, group, cache, log, crdLog: silentLog }));
  const written = outcomes.filter(({ status }) => status !== "unchanged").map(({ name }) => name);
  if (written.length > 0) log.progress(`generated ${written.join(", ")} in ${out}`);
  return outcomes.map(({ name }) => name);
}

function requireBuilt(outcomes: Outcome[]): Outcome[] {
  for (const outcome of outcomes) if (outcome.status === "failed") throw new Error(outcome.error);
  return outcomes;
}
