import { readdirSync } from "node:fs";
import { join } from "node:path";
import { syntaxResult } from "../../check/findings.js";
import { unrendered } from "../../inputs/manifest.js";
import { OUTSIDE } from "../../io/boundary.js";
import type { Rendered, RenderSettings } from "../rendering.js";
import { isFile } from "../repository.js";
import { CHART_FILE } from "./chart.js";
import { renderChart } from "./render.js";

/** A chart that nothing installs: with its own values, and with each ci/*-values.yaml, as chart-testing names them. */
export async function renderChartAlone(chart: string, settings: RenderSettings): Promise<Rendered[]> {
  const files = testValues(chart, settings);
  // Such files often exist because the chart has values that a user must give.
  const bare = renderChart({ chart, values: [], mayLackValues: files.length > 0 }, settings);
  return Promise.all([bare, ...files.filter(isFile).map((file) => renderWith(file, chart, settings))]);
}

/** Whether it seems to be installed only with files such as values-prod.yaml. Nothing tells which of them go together. */
export function needsFurtherValues(chart: string, settings: RenderSettings): boolean {
  const further = namesIn(chart, settings).filter((name) =>
    /^(values|(values[-_.].+|.+[-_.]values)\.ya?ml)$/.test(name),
  );
  return further.length > 0 && testValues(chart, settings).length === 0;
}

function testValues(chart: string, settings: RenderSettings): string[] {
  const names = namesIn(join(chart, "ci"), settings).filter((name) => /-values\.ya?ml$/.test(name));
  return names.map((name) => join(chart, "ci", name));
}

const namesIn = (folder: string, { repository }: RenderSettings): string[] =>
  repository.hasFolder(folder) ? readdirSync(folder).sort() : [];

async function renderWith(file: string, chart: string, settings: RenderSettings): Promise<Rendered> {
  const { repository, boundary } = settings;
  const nothing: Rendered = { documents: [], partial: [], problems: [], used: [file], hasFailed: true };
  if (!boundary.holds(file)) {
    const reason = `${repository.shown(file)} is a link that ${OUTSIDE}`;
    return { ...nothing, problems: [unrendered(repository.startOf(join(chart, CHART_FILE)), reason)] };
  }
  const { name, documents, faults } = repository.read(file);
  if (faults.length > 0) return { ...nothing, problems: faults.map((fault) => syntaxResult(name, fault)) };
  const rendered = await renderChart({ chart, values: documents, place: repository.startOf(file) }, settings);
  return { ...rendered, used: [...rendered.used, file] };
}
