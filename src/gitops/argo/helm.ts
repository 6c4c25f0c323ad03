import { join } from "node:path";
import { isRecord } from "../../base/json.js";
import { textAt, valueAt } from "../../base/path.js";
import { series } from "../../base/text.js";
import { type Item, unrendered, unseen } from "../../inputs/manifest.js";
import type { RemoteChart } from "../../sources/charts/remote.js";
import { unbuilt } from "../controller.js";
import { CHART_FILE } from "../helm/chart.js";
import { assigned } from "../helm/parameters.js";
import type { ChartValuesFile, Release } from "../helm/release.js";
import { inlineDocuments } from "../kustomize/patches.js";
import type { Found } from "../origins.js";
import type { Rendered } from "../rendering.js";
import { partAt, partsAt, sourceFile, syntaxResults, type Traced } from "../repository.js";
import { unknownValues } from "../variables.js";
import { capabilities } from "./kustomize.js";
import { type SourceJob, withBuildEnvironment } from "./source.js";
import { namedFiles } from "./value-files.js";

/** A source with `chart`, or one whose URL is a chart in a registry. */
export function remoteChart({ value }: Traced): RemoteChart | undefined {
  const url = textAt(value, "repoURL") ?? "";
  const name = textAt(value, "chart") || undefined;
  const revision = textAt(value, "targetRevision") || undefined;
  const version = revision?.startsWith("sha256:") ? { digest: revision } : { version: revision };
  // An artifact may as well hold plain manifests.
  const isChartArtifact =
    url.startsWith("oci://") && (valueAt(value, ["helm"]) !== undefined || /charts?\b|helm/.test(url));
  if (isChartArtifact)
    return { repository: url, name: name && !url.endsWith(`/${name}`) ? name : undefined, ...version };
  return name && url ? { repository: url.includes("://") ? url : `oci://${url}`, name, ...version } : undefined;
}

export async function renderSource(chart: Found | RemoteChart, job: SourceJob): Promise<Rendered> {
  const { application, source, cluster, checkout } = job;
  const options = partAt(source, ["helm"]);
  const local = "root" in chart ? chart : undefined;
  const place = source.locate([local || !textAt(source.value, "chart") ? "path" : "chart"]);
  if (!local && JSON.stringify(chart).includes("${"))
    return unbuilt(unseen(place, "variable", "its chart's address or version has a variable with no value"));
  const { problems, used, ...values } = sourceValues(options, local, job);
  const unset = application.unsetWithin("spec");
  // A chart that fails for want of its values is accounted for all the same.
  if (problems.length > 0)
    return { ...unbuilt(...problems), used: local ? [...used, join(local.path, CHART_FILE)] : used };
  const isOn = (field: string): boolean => valueAt(options.value, [field]) === true;
  const release: Release = {
    chart: "root" in chart ? chart.path : chart,
    place,
    ...values,
    name: textAt(options.value, "releaseName") || application.name,
    namespace: textAt(options.value, "namespace") || application.text("spec", "destination", "namespace"),
    skipsCrds: isOn("skipCrds"),
    skipsSchema: isOn("skipSchemaValidation"),
    // Argo CD has no such hook, and so leaves them out.
    skipsTests: true,
    secrets: application.chain.secrets,
    unknown: unknownValues(values.values, unset),
    lacks:
      unset.length > 0
        ? { reason: "variable", message: `its chart needs a value for ${series(unset, "and")}` }
        : undefined,
  };
  const rendered = await checkout.renderer.chart(release, cluster, capabilities(options));
  return { ...rendered, used: [...rendered.used, ...used] };
}

interface Values {
  values: Traced[];
  chartValues: ChartValuesFile[];
  problems: Item[];
  used: string[];
}

/** Weakest first: `valueFiles`, `valuesObject` or else `values`, and the parameters. */
function sourceValues(options: Traced, chart: Found | undefined, job: SourceJob): Values {
  const { repository } = job.checkout;
  const all: Values = { values: [], chartValues: [], problems: [], used: [] };
  const isOptional = valueAt(options.value, ["ignoreMissingValueFiles"]) === true;
  for (const entry of partsAt(options, ["valueFiles"])) {
    const named = namedFiles(entry, chart, job);
    if ("problem" in named) all.problems.push(named.problem);
    else if ("inChart" in named) all.chartValues.push({ path: named.inChart, place: entry.locate([]), isOptional });
    else {
      const files = named.paths.map((path) => repository.read(path));
      all.used.push(...named.paths);
      all.values.push(...files.flatMap(({ documents }) => documents));
      all.problems.push(...files.flatMap(syntaxResults));
    }
  }
  const object = partAt(options, ["valuesObject"]);
  const [fault] = sourceFile("", textAt(options.value, "values") ?? "").faults;
  if (isRecord(object.value)) all.values.push(object);
  else if (fault) all.problems.push(unrendered(options.locate(["values"]), `is no valid YAML: ${fault.reason}`));
  else all.values.push(...inlineDocuments(options, ["values"], repository));
  addParameters(all, options, job);
  addFileParameters(all, options, chart, job);
  return all;
}

/** Helm takes every `--set` before any `--set-string`. */
function addParameters(all: Values, options: Traced, job: SourceJob): void {
  const isString = ({ value }: Traced): boolean => valueAt(value, ["forceString"]) === true;
  for (const parameter of partsAt(options, ["parameters"]).sort((a, b) => Number(isString(a)) - Number(isString(b)))) {
    const text = withBuildEnvironment(String(valueAt(parameter.value, ["value"]) ?? ""), job);
    // As util/helm/cmd.go: only a list in braces keeps its commas as separators.
    const value = /^\{.*\}$/s.test(text) ? text : text.replace(/(?<!\\),/g, "\\,");
    const assignment = `${textAt(parameter.value, "name") ?? ""}=${value}`;
    add(all, assigned(all.values, assignment, isString(parameter) ? "string" : "typed", parameter.locate(["value"])));
  }
}

function addFileParameters(all: Values, options: Traced, chart: Found | undefined, job: SourceJob): void {
  const { repository } = job.checkout;
  for (const parameter of partsAt(options, ["fileParameters"])) {
    const named = namedFiles(partAt(parameter, ["path"]), chart, job);
    const place = parameter.locate(["path"]);
    if ("problem" in named) all.problems.push(named.problem);
    if ("inChart" in named)
      all.problems.push(unseen(place, "unsupported", "a file of a downloaded chart is not read as a parameter"));
    for (const path of "paths" in named ? named.paths : []) {
      const text = repository.text(path).replace(/[\\,{]/g, "\\$&");
      all.used.push(path);
      add(all, assigned(all.values, `${textAt(parameter.value, "name") ?? ""}=${text}`, "string", place));
    }
  }
}

function add(all: Values, assignment: ReturnType<typeof assigned>): void {
  if ("type" in assignment) all.problems.push(assignment);
  else all.values.push(assignment);
}
