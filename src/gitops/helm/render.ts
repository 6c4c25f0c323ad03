import { join, posix } from "node:path";
import { isRecord } from "../../base/json.js";
import { textAt, valueAt } from "../../base/path.js";
import { syntaxResult } from "../../check/findings.js";
import { templatesIn } from "../../inputs/helm-output.js";
import { type Item, unrendered, unseen } from "../../inputs/manifest.js";
import { commonWords } from "../../inputs/scrambling.js";
import type { Job } from "../../io/confined.js";
import { scanDocuments, YamlFailure } from "../../yaml/documents.js";
import { holdsSecret } from "../masking.js";
import { type Run, runHelm } from "../programs.js";
import type { Rendered, RenderedChart, RenderSettings } from "../rendering.js";
import { askedApis } from "./capabilities.js";
import { CHART_FILE, type Chart, chartFilesOf, chartName, findTemplate, startOfFile, withSubcharts } from "./chart.js";
import { ChartSyntax, documentsOfChart } from "./documents.js";
import {
  asksForValues,
  failureProblem,
  isUncertain,
  mayComeOfAbsence,
  violationProblems,
  violationsIn,
} from "./failures.js";
import { jobFor, namingFault } from "./job.js";
import { type Absence, ChartLoader } from "./load.js";
import type { Release } from "./release.js";
import { differingTexts, withOtherSecrets } from "./secrets.js";
import { traceTemplate } from "./trace.js";
import { type ValuesLayer, valuesLayers } from "./values.js";

export type { Release };

/** What a release installs, with each field traced to its template or its values. */
export async function renderChart(release: Release, settings: RenderSettings): Promise<Rendered> {
  const { chart: location } = release;
  const folder = typeof location === "string" && settings.boundary.holds(location) ? location : undefined;
  const place = release.place ?? settings.repository.startOf(join(folder ?? "", CHART_FILE));
  const nothing: Rendered = {
    documents: [],
    partial: [],
    problems: [],
    used: folder ? chartFilesOf(folder, settings) : [],
  };
  const failed = (...problems: Item[]): Rendered => ({ ...nothing, problems, hasFailed: true });

  const fault = namingFault(release);
  const { lacks } = release;
  if (fault)
    return failed(
      lacks && fault.includes("${") ? unseen(place, lacks.reason, lacks.message) : unrendered(place, fault),
    );
  const loader = new ChartLoader(settings);
  const loaded = await loader.load(location, place);
  if ("type" in loaded) return failed(...loader.problems, loaded);
  if (textAt(loaded.description, "type") === "library") return { ...nothing, problems: loader.problems };
  const valued = withChartValues(loaded, release, settings);
  if ("type" in valued) return failed(...loader.problems, valued);

  const layers = valuesLayers(valued.chart, valued.release);
  const absences = loader.absences.filter((each) => isEnabled(each, layers)).map(({ problem }) => problem);
  const known = [...loader.problems, ...absences];
  const result = await install(valued.chart, valued.release, known.length > 0, settings);
  const charts = withSubcharts(loaded).map(renderedChart);
  return { ...nothing, ...result, problems: [...known, ...result.problems], charts, askedApis: askedApis(loaded) };
}

/** Takes in the files of values that the chart itself holds. */
function withChartValues(
  chart: Chart,
  release: Release,
  settings: RenderSettings,
): { chart: Chart; release: Release } | Item {
  const files = (release.chartValues ?? []).map((file) => ({ ...file, path: posix.join(".", file.path) }));
  const missing = files.find(({ path, isOptional }) => !isOptional && !chart.files.has(path));
  if (missing) return unrendered(missing.place, `the chart has no file ${missing.path}`);
  const read = (some: typeof files): Release["values"] =>
    some.flatMap(({ path, place }) => documentsOfChart({ ...chart, place }, path, settings));
  try {
    const replacing = files.filter(({ replacesDefaults }) => replacesDefaults);
    const isReplaced = release.defaults !== undefined || replacing.length > 0;
    const defaults = isReplaced ? [...read(replacing), ...(release.defaults ?? [])] : chart.defaults;
    const values = [...read(files.filter((file) => !replacing.includes(file))), ...release.values];
    const misshapen = [...defaults, ...values].find(({ value }) => !isRecord(value));
    if (misshapen) return unrendered(misshapen.locate([]), "a chart's values must be a map");
    return {
      chart: { ...chart, defaults: [...(release.fallbacks ?? []), ...defaults] },
      release: { ...release, values },
    };
  } catch (error) {
    if (error instanceof ChartSyntax) return error.problem;
    throw error;
  }
}

/** The first of its conditions that the values set decides. */
function isEnabled({ conditions }: Absence, layers: ValuesLayer[]): boolean {
  const switches = conditions.flatMap((path) => layers.map((layer) => layer.valueAt(path)));
  return switches.find((each) => typeof each === "boolean") !== false;
}

type Installed = Pick<Rendered, "documents" | "problems" | "hasFailed" | "secrets">;

/** With `isIncomplete`, Helm may fail for what the chart had to do without, which is said already. */
async function install(
  chart: Chart,
  release: Release,
  isIncomplete: boolean,
  settings: RenderSettings,
): Promise<Installed> {
  const { problems, ...job } = await jobFor(chart, release, settings);
  const name = chart.folder ? settings.repository.shown(chart.folder) : chartName(chart);
  const { secrets = [] } = release;
  // A weak secret could be guessed from the digest, where all else about a release is public.
  const isKept = !holdsSecret([release.name, release.namespace, release.values.map(({ value }) => value)], secrets);
  const helm = (job: Job): Promise<Run> => runHelm({ ...job, name, secrets, isKept }, settings);
  const [run, other] = await Promise.all([
    helm(job),
    isKept ? undefined : jobFor(chart, withOtherSecrets(release), settings).then(helm),
  ]);
  if (run.error === undefined) {
    const read = readOutput(run.output, chart, release, settings);
    const others = readOutput(other?.output ?? "", chart, release, settings).documents;
    const derived = others.length > 0 ? differingTexts(read.documents, others) : [];
    return { ...read, problems: [...problems, ...read.problems], secrets: derived };
  }
  if (other?.error !== undefined && asksForValues(run) && asksForValues(other))
    run.error = commonWords(run.error, other.error);

  const violations = violationsIn(run.errors, chart);
  if (release.mayLackValues && (violations.length > 0 || asksForValues(run))) return { documents: [], problems };
  const certain = violations.filter((each) => !isUncertain(each, release) && !(isIncomplete && each.isMissing));
  if (certain.length > 0) problems.push(...violationProblems(certain, chart, release));
  else if (violations.length > 0 && !release.skipsSchema)
    return install(chart, { ...release, skipsSchema: true }, isIncomplete, settings);
  else if (!isIncomplete || !mayComeOfAbsence(run)) problems.push(failureProblem(run, chart, release, settings));
  return { documents: [], problems, hasFailed: true };
}

function readOutput(output: string, chart: Chart, release: Release, settings: RenderSettings): Installed {
  const installed: Installed = { documents: [], problems: [] };
  const values = valuesLayers(chart, release);
  for (const { template: name = "", text } of templatesIn(output)) {
    const found = findTemplate(name, chart);
    const start = found ? startOfFile(found.chart, found.path, settings) : chart.place;
    const template = found?.chart.files.get(found.path);
    const origin = { template, start, isEditable: found?.chart.folder !== undefined, keys: found?.keys ?? [], values };
    for (const each of scanDocuments(start.file, text)) {
      if (!(each instanceof YamlFailure)) installed.documents.push(traceTemplate(each, text, origin));
      else installed.problems.push(syntaxResult(start.file, new YamlFailure(start.file, start, each.reason)));
    }
  }
  return installed;
}

function renderedChart(chart: Chart): RenderedChart {
  const [version = "", appVersion] = ["version", "appVersion"].map((key) =>
    valueAt(chart.description, [key])?.toString(),
  );
  return { name: chartName(chart), version, appVersion, repository: chart.repository };
}
