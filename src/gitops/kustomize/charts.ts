import { join, resolve } from "node:path";
import { describeError, Failure } from "../../base/errors.js";
import { isRecord } from "../../base/json.js";
import { type FieldPath, listAt, textAt, valueAt } from "../../base/path.js";
import { decodeText } from "../../base/text.js";
import { shownUrl } from "../../base/urls.js";
import { syntaxResult } from "../../check/findings.js";
import { type Item, type Place, unrendered, unseen } from "../../inputs/manifest.js";
import type { Release } from "../helm/release.js";
import { renderChart } from "../helm/render.js";
import { NEEDS_REMOTE, type Rendered, type RenderSettings } from "../rendering.js";
import { isFolder, type SourceFile, type Traced } from "../repository.js";
import { foreignFile, type Ground, resolveLocation } from "./ground.js";
import { downloadFile, isRemote } from "./remote.js";

// Kustomize never starts Helm. What its HelmChartInflationGenerator would do is done here, and it gets the resources.

/** An entry of `helmCharts`, with `chartHome` among its fields. */
export type ChartEntry = Traced;

const OLD_NAMES: Record<string, string> = {
  name: "chartName",
  version: "chartVersion",
  repo: "chartRepoUrl",
  namespace: "releaseNamespace",
  valuesFile: "values",
  valuesInline: "valuesLocal",
};

export const CHART_FIELDS = ["helmCharts", "helmChartInflationGenerator", "helmGlobals"];

export function chartEntriesOf(kustomization: Traced): ChartEntry[] {
  const shared = {
    chartHome: textAt(kustomization.value, "helmGlobals", "chartHome"),
    namespace: textAt(kustomization.value, "namespace"),
  };
  const entriesAt = (field: string, names: Record<string, string>): ChartEntry[] =>
    listAt(kustomization.value, field).flatMap((entry, index) => {
      if (!isRecord(entry)) return [];
      const renamed = Object.entries(names).flatMap(([name, old]) => (old in entry ? [[name, entry[old]]] : []));
      const locate = (path: FieldPath): Place =>
        kustomization.locate([field, index, ...path.map((step, at) => (at === 0 && names[step]) || step)]);
      return { ...kustomization, value: { ...shared, ...entry, ...Object.fromEntries(renamed) }, locate };
    });
  return [...entriesAt("helmCharts", {}), ...entriesAt("helmChartInflationGenerator", OLD_NAMES)];
}

/** Kustomize keeps a chart that it has pulled under its version, and pulls it only if it is not there. */
export function localChartOf({ value }: ChartEntry, folder: string): string {
  const [name = "", version, repo, home] = ["name", "version", "repo", "chartHome"].map((key) => textAt(value, key));
  return join(resolve(folder, home || "charts"), repo && version ? `${name}-${version}` : "", name);
}

export function valuesFilesOf({ value }: ChartEntry): { path: FieldPath; location: string }[] {
  const paths = [
    ["valuesFile"],
    ...listAt(value, "additionalValuesFiles").map((_, at) => ["additionalValuesFiles", at]),
  ];
  return paths.map((path) => ({ path, location: textAt(value, ...path) ?? "" })).filter(({ location }) => location);
}

export async function inflate(
  entry: ChartEntry,
  folder: string,
  ground: Ground,
  settings: RenderSettings,
): Promise<Rendered> {
  const failed = (...problems: Item[]): Rendered => ({
    documents: [],
    partial: [],
    problems,
    used: [],
    hasFailed: true,
  });
  const { value } = entry;
  const place = entry.locate([]);
  if (ground.rules.refusesCharts)
    return failed(unrendered(place, "Flux builds without --enable-helm; use a HelmRelease"));
  const chart = chartOf(entry, folder, ground);
  if (typeof chart !== "string" && "type" in chart) return failed(chart);

  const files = valuesFilesOf(entry);
  const read = await Promise.all(
    files.map(({ path, location }) => readValues(location, entry.locate(path), folder, ground, settings)),
  );
  const problems = read.flatMap((each): Item | Item[] =>
    "type" in each ? each : each.faults.map((fault) => syntaxResult(each.name, fault)),
  );
  if (problems.length > 0) return failed(...problems);
  const documents = (read as SourceFile[]).map((file) => file.documents);
  const main = files[0]?.path[0] === "valuesFile" ? documents.shift() : undefined;

  const release: Release = {
    chart,
    place,
    // That is the name which `helm template --generate-name` gives.
    name: textAt(value, "releaseName") || "release-name",
    namespace: textAt(value, "namespace"),
    ...withInlineValues(entry, main, documents.flat()),
    skipsCrds: valueAt(value, ["includeCRDs"]) !== true,
    skipsTests: valueAt(value, ["skipTests"]) === true,
    skipsHooks: valueAt(value, ["skipHooks"]) === true,
    secrets: ground.rules.secrets,
  };
  const apiVersions = [...settings.apiVersions, ...listAt(value, "apiVersions").map(String)];
  const kubeVersion = /^v?\d[\w.+-]*$/.exec(textAt(value, "kubeVersion") ?? "")?.[0] ?? settings.kubeVersion;
  const rendered = await renderChart(release, { ...settings, apiVersions, kubeVersion });
  return { ...rendered, used: [...rendered.used, ...files.map(({ location }) => resolve(folder, location))] };
}

function chartOf(entry: ChartEntry, folder: string, { boundary, namedAt }: Ground): Release["chart"] | Item {
  const [name = "", version, repository] = ["name", "version", "repo"].map((key) => textAt(entry.value, key));
  const local = localChartOf(entry, folder);
  const isThere = boundary.holds(local) && isFolder(local);
  const isDevelopment = !version && valueAt(entry.value, ["devel"]) === true;
  if (repository && (!isThere || namedAt)) return { repository, name, version: isDevelopment ? ">0.0.0-0" : version };
  if (namedAt) return unseen(namedAt, "unsupported", `the chart ${name} is a folder of a remote base`);
  if (isThere || !boundary.holds(local)) return local;
  return unrendered(entry.locate([]), `the chart ${name} is not in ${textAt(entry.value, "chartHome") || "charts"}`);
}

async function readValues(
  location: string,
  place: Place,
  folder: string,
  ground: Ground,
  { allowRemote }: RenderSettings,
): Promise<SourceFile | Item> {
  try {
    if (isRemote(location, folder))
      return allowRemote
        ? foreignFile(decodeText(await downloadFile(location)), place)
        : unrendered(place, `${shownUrl(location)} ${NEEDS_REMOTE}`);
    const target = resolveLocation(location, folder, ground);
    if (target.type === "file") return ground.read(target.path);
    return unrendered(place, target.type === "refused" ? target.reason : `${location} is a folder`);
  } catch (error) {
    if (error instanceof Failure) return unrendered(place, describeError(error));
    throw error;
  }
}

/** `valuesMerge` says how `valuesInline` meets the main file, which is the chart's own unless `valuesFile` names one. */
function withInlineValues(
  entry: ChartEntry,
  main: Traced[] | undefined,
  more: Traced[],
): Pick<Release, "values" | "fallbacks"> {
  const value = valueAt(entry.value, ["valuesInline"]);
  if (!isRecord(value)) return { values: [...(main ?? []), ...more] };
  const inline: Traced = { ...entry, value, locate: (path) => entry.locate(["valuesInline", ...path]) };
  const way = textAt(entry.value, "valuesMerge");
  if (way === "replace") return { values: [inline, ...more] };
  if (way !== "merge") return { values: [...(main ?? []), inline, ...more] };
  return main ? { values: [inline, ...main, ...more] } : { fallbacks: [inline], values: more };
}
