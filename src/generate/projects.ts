import pLimit from "p-limit";
import {
  LATEST,
  parseProjectSelector,
  picksSeveral,
  projectOf,
  type Selector,
  selectReleases,
  versionName,
  versionOf,
} from "../api/versions.js";
import { shortDigest } from "../base/digest.js";
import { type Log, silentLog } from "../base/log.js";
import { kustomizeKinds } from "../convert/kustomize/kinds.js";
import { joinConverted } from "../convert/served/convert.js";
import { convertNamedTypes } from "../convert/served/named-types.js";
import { keepHeapSmall } from "../io/heap.js";
import type { Converted, SourceDocument } from "../schema/types.js";
import type { SiteWriter } from "../site/writer.js";
import { NoCrds } from "../sources/projects/crd-files.js";
import { isFamily, type ProjectEntry } from "../sources/projects/entry.js";
import { listedEntry } from "../sources/projects/shipped.js";
import { openProjectSource, type ProjectSource, type ProjectSourceSettings } from "../sources/projects/source.js";
import { type Outcome, recipeOf } from "./collection.js";
import { type CrdFileSettings, convertCrdFiles } from "./crds.js";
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
  /** The one API group of a family that is built. */
  group: string | undefined;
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
  settings: ProjectSourceSettings & { group?: string | undefined },
): Promise<ChosenProject[]> {
  return pLimit(LISTS_AT_ONCE).map(entries, async (whole) => {
    const group = isFamily(whole) ? settings.group : undefined;
    const entry = group === undefined ? whole : { ...whole, name: `${whole.name}.${group}`, groups: [group] };
    const source = openProjectSource(entry, { ...settings, group });
    const selectors = selectionOf(entry).map(parseProjectSelector);
    return { entry, group, source, selectors, ...(await chooseVersions(source, selectors, settings.log ?? silentLog)) };
  });
}

/**
 * Builds the collections `names`, each a version of one of `projects`. One from before its project had CRDs gives a
 * warning, and no outcome.
 */
export async function buildProjects(
  site: SiteWriter,
  projects: readonly ChosenProject[],
  names: readonly string[],
  settings: ProjectSettings,
): Promise<Outcome[]> {
  const { log = silentLog, crdLog = log, published } = settings;
  const withoutCrds = new Map<string, NoCrds>();
  const chosen = projects.flatMap((project) =>
    names.filter((name) => projectOf(name) === project.entry.name).map((name) => ({ project, name })),
  );
  const jobs = chosen.map(({ project, name }) => ({
    ...projectJob(project, name, crdLog),
    onError: (error: unknown) => error instanceof NoCrds && withoutCrds.set(name, error),
  }));
  if (jobs.some(({ isLarge }) => isLarge)) keepHeapSmall();
  const outcomes = await buildVersions(site, jobs, settings);

  const isHeld = (name: string): boolean => Boolean(site.summary(name) ?? published?.get(name));
  const early = chosen.filter(({ project, name }) => withoutCrds.has(name) && isBeforeCrds(project, name, isHeld));
  for (const { name } of early)
    log.warn(`${name} is skipped, as a version from before the project had CRDs (${withoutCrds.get(name)?.message})`);
  return outcomes.filter((outcome) => !early.some(({ name }) => name === outcome.name));
}

/** A version that was asked for by name, the newest, and one after a version with CRDs must have them. */
function isBeforeCrds({ selectors, tags }: ChosenProject, name: string, isHeld: (name: string) => boolean): boolean {
  const isAskedFor = selectors.some((each) => !picksSeveral(each) && selectReleases(each, tags).includes(name));
  return !isAskedFor && name !== tags.at(-1) && !tags.slice(0, tags.indexOf(name)).some(isHeld);
}

function projectJob({ entry, group, source, selectors }: ChosenProject, name: string, log: Log): VersionJob {
  return {
    source,
    head: { name, type: "project", layouts: ["catalog"], ownGroups: entry.groups },
    recipe: recipeOf("project", source.entryDigest, entry.groups, entry.kinds),
    isNamed: isNamedBy(selectors, name),
    isLarge: isFamily(entry),
    digestOf: (documents) => shortDigest(...documents.map(({ bytes }) => shortDigest(bytes))),
    convert: (documents) => convertProject(documents, entry, { origin: name, group, log }),
  };
}

function convertProject(files: readonly SourceDocument[], entry: ProjectEntry, settings: CrdFileSettings): Converted {
  const { bundled, openapi, kinds = {} } = entry;
  if (bundled !== undefined) return kustomizeKinds();
  const spec = files.find(({ origin }) => openapi !== undefined && origin.endsWith(`/${openapi}`));
  if (!spec) return convertCrdFiles(files, settings);
  const crdFiles = files.filter((file) => file !== spec);
  const typed = convertNamedTypes(spec, kinds, settings.log);
  return crdFiles.length > 0 ? joinConverted(convertCrdFiles(crdFiles, settings), typed) : typed;
}
