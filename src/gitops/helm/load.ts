import { join, resolve } from "node:path";
import { describeError, Failure } from "../../base/errors.js";
import { textAt, valueAt } from "../../base/path.js";
import { shownUrl } from "../../base/urls.js";
import { type Item, type Place, unrendered } from "../../inputs/manifest.js";
import { OUTSIDE, realPath } from "../../io/boundary.js";
import {
  type Dependency,
  describedChart,
  listedDependencies,
  REQUIREMENTS_FILE,
} from "../../sources/charts/description.js";
import type { RemoteChart } from "../../sources/charts/remote.js";
import { isInRange } from "../../sources/charts/versions.js";
import type { Files } from "../../sources/projects/crd-files.js";
import { Allowance } from "../allowance.js";
import type { RenderSettings } from "../rendering.js";
import type { Traced } from "../repository.js";
import { CHART_FILE, type Chart, chartName, type Home, isChart, VALUES_FILE } from "./chart.js";
import { ChartSyntax, documentsOfChart } from "./documents.js";
import { downloadedFiles, unpackedFiles } from "./downloads.js";
import { readChartFolder } from "./folder.js";

/** A dependency that the chart has to do without. */
export interface Absence {
  problem: Item;
  /** The paths of the values that may switch it off, from those of the release. */
  conditions: string[][];
}

/** Reads a chart with all that it depends on, so that Helm has nothing left to look for. */
export class ChartLoader {
  readonly problems: Item[] = [];
  readonly absences: Absence[] = [];
  private readonly allowance = new Allowance();

  constructor(private readonly settings: RenderSettings) {}

  /** The chart, or why there is none. */
  async load(location: string | RemoteChart, place: Place, route: Route = TOP): Promise<Chart | Item> {
    try {
      if (typeof location === "string") return await this.fromFolder(location, place, route);
      const files = await downloadedFiles(location, place, this.settings);
      if ("type" in files) return files;
      return await this.fromPacked(files, { place, repository: shownUrl(location.repository) }, route);
    } catch (error) {
      if (error instanceof ChartSyntax) return error.problem;
      if (error instanceof Failure) return unrendered(place, describeError(error));
      throw error;
    }
  }

  private async fromFolder(path: string, place: Place, route: Route): Promise<Chart | Item> {
    const { boundary, repository } = this.settings;
    if (!boundary.holds(path)) return unrendered(place, `the chart's path ${OUTSIDE}`);
    const folder = realPath(path);
    const shown = repository.shown(folder);
    if (!isChart(folder)) return unrendered(place, `${shown} has no ${CHART_FILE}`);
    if (route.folders.includes(folder)) return unrendered(place, `${shown} depends on itself`);
    const { files, refused } = readChartFolder(folder, shown, boundary, this.allowance);
    // The link itself is no place: an excerpt would be read through it.
    const home = { folder, place: files.has(CHART_FILE) ? repository.startOf(join(folder, CHART_FILE)) : place };
    for (const { path, reason } of refused)
      this.problems.push(unrendered(home.place, `${repository.shown(path)} ${reason}`));
    return this.fromFiles(files, home, { ...route, folders: [...route.folders, folder] });
  }

  private fromPacked(files: Files, home: Home, route: Route): Promise<Chart> {
    for (const bytes of files.values()) this.allowance.spend("the chart", bytes.length);
    return this.fromFiles(files, home, route);
  }

  private async fromFiles(all: Files, home: Home, route: Route): Promise<Chart> {
    const { own: files, groups } = splitAtSubcharts(all);
    const read = (name: string): Traced[] => documentsOfChart({ ...home, files }, name, this.settings);
    const [description] = read(CHART_FILE);
    if (!description)
      throw new Failure(home.folder ? this.settings.repository.shown(home.folder) : "a chart", NO_CHART);
    const list = read(REQUIREMENTS_FILE)[0] ?? description;
    const listed = listedDependencies(list.value);
    const placeOf = ({ index }: Dependency): Place => list.locate(["dependencies", index]);
    const below = (alias: string): Route => ({ ...route, keys: [...route.keys, alias] });

    const subcharts: Chart[] = [];
    for (const [name, content] of groups) {
      const entry = listed.find((each) => each.name === name.replace(/-v?\d+\.\d.*/, ""));
      const inner = { place: entry ? placeOf(entry) : home.place, repository: entry && shownUrl(entry.repository) };
      subcharts.push(await this.vendored(name, content, home, inner, below(entry?.alias ?? name)));
    }
    const vendored = new Set(subcharts.map(chartName));
    const locked = home.folder
      ? listedDependencies([...read("Chart.lock"), ...read("requirements.lock")][0]?.value)
      : [];
    // A packed chart brings all that it needs, or Helm says so.
    const wanted = home.folder ? listed.filter(({ name }) => !vendored.has(name)) : [];
    const absent = new Set<Dependency>();
    for (const dependency of wanted) {
      const loaded = await this.dependency(
        pinned(dependency, locked),
        home,
        placeOf(dependency),
        below(dependency.alias),
      );
      if ("type" in loaded) {
        absent.add(dependency);
        this.absences.push({ problem: loaded, conditions: conditionsOf(dependency, route.keys) });
      } else if (!subcharts.some((each) => isSameChart(each, loaded))) subcharts.push(loaded);
    }
    const dependencies = listed.filter((each) => !absent.has(each));
    return {
      ...home,
      files,
      description: describedChart(description.value, dependencies),
      defaults: read(VALUES_FILE),
      dependencies,
      subcharts,
    };
  }

  /** One under charts/, as a folder or packed. */
  private async vendored(name: string, content: Files, parent: Home, home: Home, route: Route): Promise<Chart> {
    const archive = content.get("");
    if (archive) return this.fromPacked(await unpackedFiles(archive, `charts/${name}`), home, route);
    if (!parent.folder) return this.fromFiles(content, home, route);
    const folder = realPath(join(parent.folder, "charts", name));
    return this.fromFiles(
      content,
      { folder, place: this.settings.repository.startOf(join(folder, CHART_FILE)) },
      route,
    );
  }

  private async dependency(
    wanted: Dependency,
    { folder = "" }: Home,
    place: Place,
    route: Route,
  ): Promise<Chart | Item> {
    const { name, version, repository, localPath } = wanted;
    if (localPath === undefined && repository !== "") return this.load({ repository, name, version }, place, route);
    const path = localPath === undefined ? undefined : resolve(folder, localPath);
    if (path && (isChart(path) || !this.settings.boundary.holds(path))) return this.load(path, place, route);
    return unrendered(place, `the dependency ${name} is missing`);
  }
}

/** How a subchart was reached. */
interface Route {
  folders: readonly string[];
  keys: readonly string[];
}

const TOP: Route = { folders: [], keys: [] };
const NO_CHART = `has no ${CHART_FILE}`;

/** `groups` are the entries of charts/. The bytes of one that is a file stand under an empty path. */
function splitAtSubcharts(all: Files): { own: Files; groups: Map<string, Files> } {
  const own = new Map<string, Uint8Array>();
  const groups = new Map<string, Map<string, Uint8Array>>();
  for (const [path, bytes] of all) {
    const [, name, rest = ""] = /^charts\/([^/]+)(?:\/(.*))?$/s.exec(path) ?? [];
    if (name === undefined) own.set(path, bytes);
    // Helm passes over these.
    else if (!/^[._]|\.prov$/.test(name)) groups.set(name, (groups.get(name) ?? new Map()).set(rest, bytes));
  }
  return { own, groups };
}

/** `helm dependency build`, which the controllers run, takes the version in the lock. */
function pinned(dependency: Dependency, locked: readonly Dependency[]): Dependency {
  const { name, repository, version: range = "*" } = dependency;
  const fitting = locked.filter((each) => each.name === name && each.repository === repository);
  return { ...dependency, version: fitting.find(({ version = "" }) => isInRange(version, range))?.version ?? range };
}

const isSameChart = (a: Chart, b: Chart): boolean =>
  ["name", "version"].every((field) => valueAt(a.description, [field]) === valueAt(b.description, [field]));

function conditionsOf({ entry }: Dependency, keys: readonly string[]): string[][] {
  const conditions = textAt(entry, "condition")?.split(",") ?? [];
  const tags = [entry.tags ?? []].flat().map((tag) => ["tags", String(tag)]);
  return [...conditions.map((path) => [...keys, ...path.trim().split(".")]), ...tags];
}
