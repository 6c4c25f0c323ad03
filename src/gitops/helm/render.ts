import { rmSync } from "node:fs";
import { basename, join } from "node:path";
import { isRecord, stringifyJson } from "../../base/json.js";
import { listAt, textAt, valueAt } from "../../base/path.js";
import { syntaxResult } from "../../check/findings.js";
import { templatesIn } from "../../inputs/helm-output.js";
import { type Item, type Place, unrendered } from "../../inputs/manifest.js";
import { YamlFailure } from "../../yaml/documents.js";
import { runHelm } from "../programs.js";
import {
  copyFolder,
  inScratchFolder,
  NEEDS_REMOTE,
  type Rendered,
  type RenderSettings,
  writeCopy,
} from "../rendering.js";
import { isFile, type Repository, sourceFile, type Traced } from "../repository.js";
import {
  CHART_FILE,
  chartFilesOf,
  type Dependency,
  dependenciesOf,
  dependencyFileOf,
  hasRemoteSchema,
} from "./chart.js";
import { templateFileOf, traceTemplate } from "./trace.js";

/** A chart as something installs it. */
export interface Release {
  chart: string;
  name?: string | undefined;
  namespace?: string | undefined;
  /** Over the chart's own; the last counts most. */
  values: Traced[];
  /** Arguments such as `--set a=b`. */
  flags: string[];
}

export async function renderChart(release: Release, settings: RenderSettings): Promise<Rendered> {
  const { chart } = release;
  const { repository } = settings;
  const rendered: Rendered = { documents: [], partial: [], problems: [], used: chartFilesOf(chart, repository) };
  const [description] = repository.read(join(chart, CHART_FILE)).documents;
  if (textAt(description?.value, "type") === "library") return rendered;
  const defaults = [join(chart, "values.yaml")].filter(isFile).flatMap((path) => repository.read(path).documents);
  const values = [...defaults, ...release.values];

  const { output, error } = await inScratchFolder((scratch) => {
    settings.onRender(repository.shown(chart));
    const copy = join(scratch, "chart");
    const missing = copyChart(chart, copy, settings, []);
    rendered.problems.push(...missing.filter((each) => isEnabled(each, values)).map(missingDependency));
    return runHelm(
      ["template", ...argumentsFor(release, scratch, settings), "--", release.name ?? "release", copy],
      scratch,
    );
  });
  if (error !== undefined) {
    const failure = unrendered(placeOfError(error, chart, repository), error);
    return { ...rendered, problems: [...rendered.problems, failure] };
  }
  for (const { template, text } of templatesIn(output)) {
    const file = repository.shown(templateFileOf(template ?? "", chart, repository));
    const { documents, faults } = sourceFile(file, text);
    rendered.documents.push(...documents.map((document) => traceTemplate(document, text, values, repository)));
    rendered.problems.push(
      ...faults.map(({ reason }) => syntaxResult(file, new YamlFailure(file, { line: 1, column: 1 }, reason))),
    );
  }
  return rendered;
}

function argumentsFor(release: Release, scratch: string, settings: RenderSettings): string[] {
  const { kubeVersion, apiVersions, allowRemote } = settings;
  const valueFiles = release.values.map(({ value }, index) => {
    const path = join(scratch, `values-${index}.json`);
    writeCopy(path, stringifyJson(value));
    return `--values=${path}`;
  });
  return [
    "--include-crds",
    `--namespace=${release.namespace ?? "default"}`,
    ...(kubeVersion ? [`--kube-version=${kubeVersion}`, `--api-versions=${apiVersions.join(",")}`] : []),
    ...(allowRemote ? ["--dependency-update"] : []),
    ...(!allowRemote && hasRemoteSchema(join(scratch, "chart")) ? ["--skip-schema-validation"] : []),
    ...valueFiles,
    ...release.flags,
  ];
}

/** Copies a chart with its local dependencies under charts/. Returns the others, which the copy does without. */
function copyChart(chart: string, copy: string, settings: RenderSettings, parents: string[]): Dependency[] {
  copyFolder(chart, copy);
  const dependencies = dependenciesOf(chart, settings.repository);
  const absent = dependencies.filter(({ isVendored }) => !isVendored);
  const list = absent[0]?.list.value;
  if (!isRecord(list)) return [];

  const local = absent.filter(({ folder }) => folder !== undefined && folder !== chart && !parents.includes(folder));
  const mayFetch = settings.allowRemote && parents.length === 0;
  const missing = mayFetch ? [] : absent.filter((each) => !local.includes(each));
  const missingBelow = local.flatMap(({ folder = "", name }) =>
    copyChart(folder, join(copy, "charts", basename(name)), settings, [...parents, chart]),
  );
  const entries = dependencies
    .filter((each) => !missing.includes(each))
    .map((each) => ({
      ...(listAt(list, "dependencies")[each.index] as object),
      ...(local.includes(each) && { repository: "" }),
    }));
  writeCopy(join(copy, basename(dependencyFileOf(chart))), stringifyJson({ ...list, dependencies: entries }));
  rmSync(join(copy, "Chart.lock"), { force: true });
  return [...missing, ...missingBelow];
}

/** The first of its conditions that the values set decides. */
function isEnabled({ list, index }: Dependency, values: Traced[]): boolean {
  const conditions = textAt(list.value, "dependencies", index, "condition")?.split(",") ?? [];
  const settings = conditions.flatMap((path) =>
    values.toReversed().map(({ value }) => valueAt(value, path.trim().split("."))),
  );
  return settings.find((each) => typeof each === "boolean") !== false;
}

function missingDependency({ name, list, index }: Dependency): Item {
  const location = textAt(list.value, "dependencies", index, "repository") ?? "";
  const reason = /^(file:|$)/.test(location) ? "is missing" : NEEDS_REMOTE;
  return unrendered(list.locate(["dependencies", index]), `the dependency ${name} ${reason}`);
}

/** Helm names a template with its line, or with a line of what it rendered, which is of no use. */
function placeOfError(error: string, chart: string, repository: Repository): Place {
  const [, template, line = 1] = /([\w.-]+\/(?:[\w.-]+\/)*templates\/[^\s:()"]+)(?::(\d+))?/.exec(error) ?? [];
  const file = template ? templateFileOf(template, chart, repository) : join(chart, CHART_FILE);
  return { ...repository.startOf(file), line: Number(line) };
}
