import { homedir } from "node:os";
import { dirname, isAbsolute, join, resolve } from "node:path";
import { projectSelector, releaseSelector, SELECTOR_FORMS, VERSION_FORMS, versionName } from "../../api/versions.js";
import { Failure, reasonOf } from "../../base/errors.js";
import type { FieldPath } from "../../base/path.js";
import { isUrl, shownUrl } from "../../base/urls.js";
import { readSettings } from "../../io/settings-shape.js";
import { parseTarget, type Target, targetLabel } from "../../publish/target.js";
import { checkCollectionName } from "../../site/layout.js";
import { entryFault, type ProjectEntry } from "../../sources/projects/entry.js";
import { listedEntry, shippedProjects } from "../../sources/projects/shipped.js";
import { placeOf, type YamlDocument } from "../../yaml/documents.js";
import { applyPattern, isPattern } from "./listed-projects.js";
import { PIPELINE_FORMAT, type PipelineFile, type TargetEntry } from "./pipeline-schema.js";

export type NamedSource =
  | { type: "crds" | "openapi"; name: string; inputs: string[]; catalog?: boolean }
  | { type: "clusters"; name: string; kubeconfig?: string; context?: string; catalog?: boolean };

export interface PipelineTarget {
  /** As messages name it. */
  label: string;
  target: Target;
  select?: string[];
  /** All, none, or which releases keep theirs. */
  descriptions: boolean | string[];
  prune: boolean;
  /** Whether it gets the clusters, if it has no `select`. */
  takesClusters: boolean;
}

/** A pipeline file, checked, with its paths made usable from the working folder. */
export interface Pipeline {
  releases: string[];
  catalog?: boolean;
  specOnly?: boolean;
  types?: boolean;
  projects: ProjectEntry[];
  named: NamedSource[];
  targets: PipelineTarget[];
}

export function readPipeline(file: string): Pipeline {
  const { document, settings: written } = readSettings(file, PIPELINE_FORMAT);
  const releases = selectionAt(document, ["releases"], written.releases ?? []);
  const named = namedSources(document, written);
  const projects = projectsOf(document, written, named);
  if (releases.length + projects.length + named.length === 0)
    throw new Failure(file, "declares no releases, projects, crds, openapi or clusters");

  const names = [...named, ...projects].map(({ name }) => name);
  const targets = (written.targets ?? []).map((entry, at) => readTarget(document, ["targets", at], entry, names));
  checkPlacesDiffer(document, targets);
  const { catalog, specOnly, types } = written;
  return { releases, catalog, specOnly, types, projects, named, targets };
}

function checkPlacesDiffer(document: YamlDocument, targets: readonly PipelineTarget[]): void {
  const taken = new Set<string>();
  for (const [position, { target }] of targets.entries()) {
    for (const place of placesWritten(target)) {
      if (taken.has(place))
        throw new Failure(placeOf(document, ["targets", position]), "an earlier target has the same place");
      taken.add(place);
    }
  }
}

function placesWritten(target: Target): string[] {
  if (target.type === "bucket") return [JSON.stringify(target)];
  if (target.type !== "branch") return [resolve(target.path)];
  return [`${target.remote} ${target.branch}`, ...(target.browser === undefined ? [] : [resolve(target.browser)])];
}

/** Runs a check that knows no lines, and gives its complaint one. */
function checked<T>(document: YamlDocument, path: FieldPath, check: () => T): T {
  try {
    return check();
  } catch (error) {
    throw new Failure(placeOf(document, path), reasonOf(error), { cause: error });
  }
}

/** A URL of any scheme, or git's `user@host:path`. */
const REMOTE = /^[a-z][a-z0-9+.-]*:\/\/|^[^/]+@[^/]+:/i;

function besideFile({ origin }: YamlDocument, path: string): string {
  if (path.startsWith("~/")) return join(homedir(), path.slice(2));
  return isAbsolute(path) || REMOTE.test(path) ? path : join(dirname(origin), path);
}

/** Each item must pick releases, or be one of `names`. */
function selectionAt(
  document: YamlDocument,
  path: FieldPath,
  written: string | string[],
  names: string[] = [],
): string[] {
  const selection = [written].flat();
  const picksSome = (text: string): boolean =>
    names.includes(projectSelector(text)?.project ?? text) || releaseSelector(text) !== undefined;
  const wrong = selection.findIndex((text) => !picksSome(text));
  if (wrong < 0) return selection;
  const others = names.length > 0 ? `, or one of ${names.join(", ")}` : "";
  const hint = selection[wrong] === "all" ? '"*" for every stable release' : SELECTOR_FORMS + others;
  throw new Failure(placeOf(document, [...path, wrong]), `"${selection[wrong]}" picks nothing: write ${hint}`);
}

function namedSources(document: YamlDocument, written: PipelineFile): NamedSource[] {
  const sources: NamedSource[] = [];
  for (const type of ["crds", "openapi", "clusters"] as const) {
    for (const [position, entry] of (written[type] ?? []).entries()) {
      const { name } = entry;
      checked(document, [type, position, "name"], () => {
        checkCollectionName(name);
        if (sources.some((source) => source.name === name)) throw new Error(`the name "${name}" is used twice`);
      });
      const local = (path: string): string => besideFile(document, path);
      if (!("from" in entry))
        sources.push({ ...entry, type: "clusters", kubeconfig: entry.kubeconfig && local(entry.kubeconfig) });
      else if (type !== "clusters") sources.push({ ...entry, type, inputs: [entry.from].flat().map(local) });
    }
  }
  return sources;
}

/** What has an entry of its own is passed over by the patterns, wherever they stand. */
function projectsOf(document: YamlDocument, written: PipelineFile, named: readonly NamedSource[]): ProjectEntry[] {
  const names = new Set(named.map(({ name }) => name));
  const own: ProjectEntry[] = [];
  const matched = new Map<string, ProjectEntry>();
  for (const [position, item] of (written.projects ?? []).entries()) {
    checked(document, ["projects", position], () => {
      if (typeof item === "string" && isPattern(item)) return applyPattern(item, matched);
      const entry = typeof item === "string" ? listedEntry(item) : completedEntry(document, item);
      checkProject(entry);
      if (names.has(entry.name)) throw new Error(`the name "${entry.name}" is used twice`);
      names.add(entry.name);
      own.push(entry);
    });
  }
  return [...own, ...[...matched.values()].filter(({ name }) => !names.has(name))];
}

/** An entry without a source changes the listed project of its name, as `{name: flux, versions: "latest:3"}` does. */
function completedEntry(document: YamlDocument, entry: ProjectEntry): ProjectEntry {
  if (entry.git !== undefined) return { ...entry, git: besideFile(document, entry.git) };
  if (entry.chart !== undefined) return entry;
  return { ...shippedProjects().find(({ name }) => name === entry.name), ...entry };
}

function checkProject(entry: ProjectEntry): void {
  const { name, versions = [] } = entry;
  checkCollectionName(name);
  const fault = entryFault(entry);
  if (fault) throw new Error(`the project ${name} ${fault}`);
  const wrong = [versions].flat().find((range) => !projectSelector(versionName(name, range)));
  if (wrong !== undefined) throw new Error(`"${wrong}" picks no version of ${name}: write ${VERSION_FORMS}`);
}

function readTarget(document: YamlDocument, path: FieldPath, entry: TargetEntry, names: string[]): PipelineTarget {
  const { to, select, descriptions = true, prune = false } = entry;
  const target = targetBesideFile(document, path, entry);
  return {
    label: "path" in target ? target.path : targetLabel(to, entry.branch),
    target,
    select: select === undefined ? undefined : selectionAt(document, [...path, "select"], select, names),
    descriptions:
      typeof descriptions === "boolean" ? descriptions : selectionAt(document, [...path, "descriptions"], descriptions),
    prune,
    // A cluster's kinds show what it runs, and a branch is public and forgets nothing.
    takesClusters: entry.clusters ?? target.type !== "branch",
  };
}

function targetBesideFile(document: YamlDocument, path: FieldPath, entry: TargetEntry): Target {
  const { to, budget, ...settings } = entry;
  const at = <T>(key: string, check: () => T): T => checked(document, [...path, key], check);
  at("to", () => parseTarget(to, settings));
  const target = at("budget", () => parseTarget(to, { ...settings, budget: budget?.toString() }));
  const { servedAt: url, browser } = entry;
  if (target.type === "branch") {
    if (url !== undefined && !(isUrl(url) && URL.canParse(url) && shownUrl(url) === url))
      throw new Failure(
        placeOf(document, [...path, "servedAt"]),
        "must be an http:// or https:// URL that anyone may see",
      );
    const remote = to.startsWith("~/") ? besideFile(document, to) : to;
    const folder = dirname(document.origin);
    return { ...target, remote, folder, url, browser: browser && besideFile(document, browser) };
  }
  if (url !== undefined || browser !== undefined)
    throw new Failure(placeOf(document, path), "servedAt and browser go with a branch");
  return target.type === "bucket" ? target : { ...target, path: besideFile(document, to) };
}
