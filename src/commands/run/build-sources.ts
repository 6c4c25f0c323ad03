import { parseSelector, type Selector } from "../../api/versions.js";
import { type Log, silentLog } from "../../base/log.js";
import { failed, type Outcome } from "../../generate/collection.js";
import { type NamedCollection, writeCollection } from "../../generate/named.js";
import { buildProjects, chooseProjects, selectionOf } from "../../generate/projects.js";
import { type Choice, chooseVersions, type VersionSettings } from "../../generate/versions.js";
import type { SiteWriter } from "../../site/writer.js";
import type { ProjectEntry } from "../../sources/projects/entry.js";
import type { ReleaseSource } from "../../sources/releases.js";
import { Throttled } from "../../sources/throttled.js";
import type { NamedSource } from "./read-pipeline.js";

/** The tags that a selection of releases stands for. */
export async function resolveReleases(
  selection: readonly string[],
  source: ReleaseSource,
  log: Log = silentLog,
): Promise<{ tags: string[]; failures: Outcome[] }> {
  const selectors = selection.map(parseSelector);
  const choice = await chooseVersions(source, selectors, log);
  return { tags: choice.tags, failures: failuresOf(choice, selectors) };
}

export interface ResolvedProjects {
  /** As `cert-manager@latest:3`. */
  selection: string[];
  /** The collections that the selection stands for. */
  names: string[];
  /** Each is named by its selector. */
  failures: Outcome[];
  build(site: SiteWriter, names: readonly string[], settings: VersionSettings): Promise<Outcome[]>;
}

export async function resolveProjects(
  entries: readonly ProjectEntry[],
  { cache, log }: { cache?: string; log: Log },
): Promise<ResolvedProjects> {
  const projects = await chooseProjects(entries, { cache, log });
  return {
    selection: entries.flatMap(selectionOf),
    names: projects.flatMap(({ tags }) => tags),
    failures: projects.flatMap((project) => failuresOf(project, project.selectors)),
    build: (site, names, settings) => buildProjects(site, projects, names, { log, ...settings }),
  };
}

/** A night on an earlier list fails, or a source could stay broken unnoticed. Throttling passes by itself. */
function failuresOf({ failures, listFault }: Choice, selectors: readonly Selector[]): Outcome[] {
  if (listFault === undefined || listFault instanceof Throttled) return failures;
  const open = selectors.filter(({ type }) => type !== "exact").map(({ text }) => text);
  return [failed(open.join(", "), listFault), ...failures];
}

export interface NamedSettings {
  cache?: string;
  specOnly?: boolean;
  log: Log;
}

/** A source that fails is an outcome, so that the others go on. */
export async function buildNamed(site: SiteWriter, source: NamedSource, settings: NamedSettings): Promise<Outcome[]> {
  try {
    return writeCollection(site, { ...(await readNamed(source, settings)), inCatalog: source.catalog });
  } catch (error) {
    return [failed(source.name, error)];
  }
}

async function readNamed(source: NamedSource, settings: NamedSettings): Promise<NamedCollection> {
  if (source.type === "clusters")
    return (await import("../../generate/cluster.js")).readClusterSet({ ...source, ...settings });
  if (source.type === "crds") return (await import("../../generate/crds.js")).readCrdSet({ ...source, ...settings });
  return (await import("../../generate/openapi.js")).readOpenApiSet({ ...source, ...settings });
}
