import { parseSelector } from "../api/versions.js";
import { silentLog } from "../base/log.js";
import { type SiteWriter, writeSite } from "../site/writer.js";
import type { ProjectEntry } from "../sources/projects/entry.js";
import { openReleaseSource, type SourceSettings, snapshotSource } from "../sources/releases.js";
import type { Outcome } from "./collection.js";
import type { ProjectSettings } from "./projects.js";
import { buildReleases, type ReleaseSettings } from "./releases.js";

export interface GenerateReleasesOptions extends ReleaseSettings, SourceSettings {
  /** The site's folder. */
  out: string;
  /** Take the releases from those that ship with the package: all of them, unless `versions` picks. */
  snapshot?: boolean;
}

/** What `gen --version`, `gen --all` and `gen --snapshot` do. */
export async function generateReleases(options: GenerateReleasesOptions): Promise<Outcome[]> {
  // A mistyped release is refused before the site's folder is made.
  options.versions?.forEach(parseSelector);
  const source = options.snapshot ? snapshotSource() : openReleaseSource(options);
  const settings = options.snapshot && !options.versions?.length ? { ...options, all: true } : options;
  return writeSite(options.out, options.log ?? silentLog, (site) => buildReleases(site, source, settings), options);
}

export interface GenerateProjectsOptions extends ProjectSettings {
  /** The site's folder. */
  out: string;
  /** Whole entries, or projects of the shipped list as `NAME[@RANGE]`. */
  projects: readonly (ProjectEntry | string)[];
  cache?: string;
  /** Of a family, only this API group is fetched and built, as the project `NAME.GROUP`. */
  group?: string | undefined;
}

/** What `gen --project` does. */
export async function generateProjects(options: GenerateProjectsOptions): Promise<Outcome[]> {
  const { buildProjects, chooseProjects, entriesFor } = await import("./projects.js");
  const projects = await chooseProjects(entriesFor(options.projects), options);
  const names = projects.flatMap(({ tags }) => tags);
  const failures = projects.flatMap((project) => project.failures);
  if (names.length === 0) return failures;
  const build = (site: SiteWriter): Promise<Outcome[]> => buildProjects(site, projects, names, options);
  return [...(await writeSite(options.out, options.log ?? silentLog, build, options)), ...failures];
}
