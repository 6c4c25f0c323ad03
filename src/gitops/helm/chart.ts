import { join, resolve } from "node:path";
import { textAt } from "../../base/path.js";
import type { Place } from "../../inputs/manifest.js";
import { realPath } from "../../io/boundary.js";
import {
  CHART_FILE,
  type Dependency,
  listedDependencies,
  REQUIREMENTS_FILE,
} from "../../sources/charts/description.js";
import type { Files } from "../../sources/projects/crd-files.js";
import type { RenderSettings } from "../rendering.js";
import { isFile, type Traced } from "../repository.js";

export { CHART_FILE };

export const VALUES_FILE = "values.yaml";
export const SCHEMA_FILE = "values.schema.json";

/** Where a chart's files are. */
export interface Home {
  /** None for a chart that is packed or downloaded, whose files nobody edits. */
  folder?: string | undefined;
  /** Its Chart.yaml, or else where the repository names it. */
  place: Place;
  repository?: string | undefined;
}

/** A chart, read whole into memory. */
export interface Chart extends Home {
  /** Without those of its subcharts. */
  files: Files;
  /** Its Chart.yaml, as Helm is to get it. */
  description: unknown;
  defaults: Traced[];
  /** Those that are among the subcharts. */
  dependencies: Dependency[];
  subcharts: Chart[];
}

export const chartName = ({ description }: Chart): string => textAt(description, "name") ?? "";

export const withSubcharts = (chart: Chart): Chart[] => [chart, ...chart.subcharts.flatMap(withSubcharts)];

/** A chart as a part of a release. */
export interface Part {
  chart: Chart;
  /** The aliases that lead to it, and so to its values among those of the release. */
  keys: string[];
}

/** The chart that is addressed as `alias`, at any depth. */
export function findPart(alias: string, chart: Chart, keys: string[] = []): Part | undefined {
  const direct = subchartCalled(alias, chart);
  if (direct) return { chart: direct, keys: [...keys, alias] };
  const aliasOf = (each: Chart): string =>
    chart.dependencies.find(({ name }) => name === chartName(each))?.alias ?? chartName(each);
  return chart.subcharts.map((each) => findPart(alias, each, [...keys, aliasOf(each)])).find(Boolean);
}

function subchartCalled(alias: string, { dependencies, subcharts }: Chart): Chart | undefined {
  const name = dependencies.find((each) => each.alias === alias)?.name ?? alias;
  return subcharts.find((each) => chartName(each) === name);
}

export interface Template extends Part {
  /** From its chart's folder. */
  path: string;
}

/**
 * The file that Helm calls `shop/templates/web.yaml`, or `shop/charts/db/templates/db.yaml`. A template can print any
 * such name, so it is looked up and never taken for a path.
 */
export function findTemplate(name: string, chart: Chart, keys: string[] = []): Template | undefined {
  const [, first, alias = "", ...rest] = name.split("/");
  const path = name.slice(name.indexOf("/") + 1);
  if (first !== "charts") return chart.files.has(path) ? { chart, keys, path } : undefined;
  const subchart = subchartCalled(alias, chart);
  return subchart && findTemplate([alias, ...rest].join("/"), subchart, [...keys, alias]);
}

export const isChart = (folder: string): boolean => isFile(join(folder, CHART_FILE));

/** The Chart.yaml of a chart, and those of the local charts that it needs. */
export function chartFilesOf(chart: string, { repository, boundary }: RenderSettings): string[] {
  const charts = new Set([chart]);
  for (const folder of charts) {
    const lists = [REQUIREMENTS_FILE, CHART_FILE].map((name) => join(folder, name));
    const list = lists.find((path) => isFile(path) && boundary.holds(path));
    for (const { name, localPath } of listedDependencies(list && repository.read(list).documents[0]?.value)) {
      const places = [join(folder, "charts", name), ...(localPath ? [resolve(folder, localPath)] : [])];
      const found = places.find((each) => boundary.holds(each) && isChart(each));
      if (found) charts.add(realPath(found));
    }
  }
  return [...charts].map((folder) => join(folder, CHART_FILE));
}

/** The top of one of its files, or for a packed chart where it is named. */
export function startOfFile({ folder, place }: Chart, path: string, { repository }: RenderSettings): Place {
  return folder === undefined ? place : repository.startOf(join(folder, path));
}
