import { readdirSync } from "node:fs";
import { join } from "node:path";
import { syntaxResult } from "../../check/findings.js";
import { unrendered } from "../../inputs/manifest.js";
import { OUTSIDE } from "../../io/boundary.js";
import type { Rendered, RenderSettings } from "../rendering.js";
import { isFile, isFolder } from "../repository.js";
import { CHART_FILE } from "./chart.js";
import { renderChart } from "./render.js";

/** A chart that nothing installs: with its own values, and with each ci/*-values.yaml, as chart-testing names them. */
export async function renderChartAlone(chart: string, settings: RenderSettings): Promise<Rendered[]> {
  const folder = join(chart, "ci");
  const names = settings.boundary.holds(folder) && isFolder(folder) ? readdirSync(folder).sort() : [];
  const files = names.filter((name) => /-values\.ya?ml$/.test(name)).map((name) => join(folder, name));
  // Such files often exist because the chart has values that a user must give.
  const bare = renderChart({ chart, values: [], mayLackValues: files.length > 0 }, settings);
  return Promise.all([bare, ...files.filter(isFile).map((file) => renderWith(file, chart, settings))]);
}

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
