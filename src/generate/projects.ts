import pLimit from "p-limit";
import { LATEST, parseProjectSelector, projectOf, type Selector, versionName, versionOf } from "../api/versions.js";
import { shortDigest } from "../base/digest.js";
import { type Log, silentLog } from "../base/log.js";
import type { SiteWriter } from "../site/writer.js";
import type { ProjectEntry } from "../sources/projects/entry.js";
import { listedEntry } from "../sources/projects/shipped.js";
import { openProjectSource, type ProjectSource, type ProjectSourceSettings } from "../sources/projects/source.js";
import { type Outcome, recipeOf } from "./collection.js";
import { convertCrdFiles } from "./crds.js";
import {
  buildVersions,
  type Choice,
  chooseVersions,
  isNamedBy,
  type VersionJob,
  type VersionSettings,
} from "./versions.js";

/** A project, and those of its versions that its entry asks for. */
export interface ChosenProject extends Choice {
  entry: ProjectEntry;
  source: ProjectSource;
  selectors: Selector[];
}

export interface ProjectSettings extends VersionSettings {
  /** Hears what the projects' own CRDs get wrong, in place of `log`. */
  crdLog?: Log;
}

const LISTS_AT_ONCE = 6;

/** What an entry's `versions` say, as `cert-manager@latest:3`. */
export const selectionOf = ({ name, versions = LATEST }: ProjectEntry): string[] =>
  [versions].flat().map((range) => versionName(name, range));

/** Looks up `NAME[@RANGE]` in the shipped list. Mentions of one project become one entry with all their versions. */
export function entriesFor(projects: readonly (ProjectEntry | string)[]): ProjectEntry[] {
  const entries = new Map<string, ProjectEntry>();
  for (const project of projects) {
    const entry = typeof project === "string" ? listedEntry(project) : project;
    const earlier = entries.get(entry.name);
    const versions = earlier && [earlier, entry].flatMap(selectionOf).map(versionOf);
    entries.set(entry.name, versions ? { ...entry, versions } : entry);
  }
  return [...entries.values()];
}

/** Asks each project for its versions. One that does not answer stops no other. */
export function chooseProjects(
  entries: readonly ProjectEntry[],
  settings: ProjectSourceSettings,
): Promise<ChosenProject[]> {
  return pLimit(LISTS_AT_ONCE).map(entries, async (entry) => {
    const source = openProjectSource(entry, settings);
    const selectors = selectionOf(entry).map(parseProjectSelector);
    return { entry, source, selectors, ...(await chooseVersions(source, selectors, settings.log ?? silentLog)) };
  });
}

/** Builds the collections `names`, each a version of one of `projects`. */
export function buildProjects(
  site: SiteWriter,
  projects: readonly ChosenProject[],
  names: readonly string[],
  settings: ProjectSettings,
): Promise<Outcome[]> {
  const jobs = projects.flatMap((project) =>
    names
      .filter((name) => projectOf(name) === project.entry.name)
      .map((name) => projectJob(project, name, settings.crdLog ?? settings.log ?? silentLog)),
  );
  return buildVersions(site, jobs, settings);
}

function projectJob({ entry, source, selectors }: ChosenProject, name: string, log: Log): VersionJob {
  return {
    source,
    head: { name, type: "project", layouts: ["catalog"], ownGroups: entry.groups },
    recipe: recipeOf("project", source.entryDigest, entry.groups),
    isNamed: isNamedBy(selectors, name),
    digestOf: (documents) => shortDigest(...documents.map(({ bytes }) => shortDigest(bytes))),
    convert: (documents) => convertCrdFiles(documents, name, log),
  };
}
