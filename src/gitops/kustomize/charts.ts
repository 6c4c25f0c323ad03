import { join, resolve } from "node:path";
import { type FieldPath, textAt, valueAt } from "../../base/path.js";
import { hasRemoteSchema } from "../helm/chart.js";
import { NEEDS_REMOTE, type RenderSettings } from "../rendering.js";
import { isFile, isFolder } from "../repository.js";
import { isRemote, type Kustomization, pathsMatching } from "./kustomization.js";

export interface ChartSources {
  /** Undefined for a chart that Kustomize will download. */
  folder: string | undefined;
  files: string[];
}

export const chartEntriesOf = (kustomization: unknown): FieldPath[] =>
  ["helmCharts.*", "helmChartInflationGenerator.*"].flatMap((field) => pathsMatching(kustomization, field));

/** What an entry of `helmCharts` reads, or why it may not be rendered. */
export function chartSources(
  { folder, document }: Kustomization,
  path: FieldPath,
  { allowRemote }: RenderSettings,
): ChartSources | string {
  const entry = valueAt(document.value, path);
  const texts = (value: unknown, field: string): string[] =>
    pathsMatching(value, field).flatMap((each) => textAt(value, ...each) ?? []);
  const [name = ""] = [...texts(entry, "name"), ...texts(entry, "chartName")];
  const [version] = texts(entry, "version");
  const [home = "charts"] = texts(document.value, "helmGlobals.chartHome");
  const hasRepository = texts(entry, "repo").length > 0;
  // Kustomize keeps a chart that it has pulled under its version, and pulls it only if it is not there.
  const chart = join(resolve(folder, home), hasRepository && version ? `${name}-${version}` : "", name);
  const values = [...texts(entry, "valuesFile"), ...texts(entry, "additionalValuesFiles.*")];

  const isLocal = path[0] === "helmCharts" && isFolder(chart);
  const needsRemote = !isLocal || values.some(isRemote) || hasRemoteSchema(chart);
  if (path[0] === "helmCharts" && !isLocal && !hasRepository) return `the chart ${name} is not in ${home}`;
  if (needsRemote && !allowRemote) return `${isLocal ? "a file of " : ""}the chart ${name} ${NEEDS_REMOTE}`;
  return { folder: isLocal ? chart : undefined, files: values.map((file) => resolve(folder, file)).filter(isFile) };
}
