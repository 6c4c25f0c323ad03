import { textAt } from "../../base/path.js";
import { decodeText } from "../../base/text.js";
import { runConfined, writtenOut } from "../../io/confined.js";
import type { SourceDocument } from "../../schema/types.js";
import { readDocuments } from "../../yaml/documents.js";
import { declaresCrd, type Files, isManifestName, mentionsCrd, NoCrds } from "../projects/crd-files.js";
import { pathWithin, unpack, withoutTopFolder } from "./archive.js";
import { CHART_FILE, type Dependency, describedChart, listedDependencies } from "./description.js";

export type Values = Record<string, unknown>;

export interface Chart {
  origin: string;
  /** By their path from the folder of Chart.yaml. */
  files: Files;
  values?: Values | undefined;
}

export { CHART_FILE };

const CRD_FOLDER = /^(charts\/[^/]+\/)*crds\//;
const TEMPLATE_FOLDER = /^(charts\/[^/]+\/)*templates\//;

/** How charts commonly turn on their CRDs. They are tried one by one, since cert-manager refuses two at once. */
const USUAL_SWITCHES: Values[] = [
  { crds: { enabled: true, install: true, create: true }, crd: { enable: true, enabled: true, create: true } },
  { installCRDs: true },
];

/** The files of a .tgz that hold CRDs: a chart's, as helm would install them, or any other archive's. */
export async function crdsOfArchive(archive: SourceDocument, values?: Values): Promise<SourceDocument[]> {
  const { origin } = archive;
  const packed = await unpack(archive);
  const files = withoutTopFolder(packed);
  if (files.has(CHART_FILE)) return crdsOfChart({ origin, files, values });
  const documents = manifestsAmong(origin, packed, () => true);
  if (documents.length === 0) throw new NoCrds(origin, "has no CustomResourceDefinition");
  return documents;
}

async function crdsOfChart(chart: Chart): Promise<SourceDocument[]> {
  const { origin, files } = chart;
  const plain = manifestsAmong(origin, files, (path) => CRD_FOLDER.test(path));
  const templates = [...files].filter(([path]) => isTemplate(path));
  const likely = templates.filter(([, bytes]) => mayRenderCrd(bytes));
  // A helper may hold the CRDs, and then any template may render them.
  const isInHelper = [...files].some(([path, bytes]) => isHelper(path) && mayRenderCrd(bytes));
  const chosen = (isInHelper ? templates : likely).map(([path]) => path);

  const documents = [...plain, ...(await renderCrds(chart, chosen, plain.length === 0))];
  if (documents.length > 0) return documents;
  const hint = chosen.length > 0 ? ": its templates render none, so a project's `values` must turn them on" : "";
  throw new NoCrds(origin, `has no CustomResourceDefinition${hint}`);
}

function manifestsAmong(origin: string, files: Files, isWanted: (path: string) => boolean): SourceDocument[] {
  return [...files]
    .filter(([path, bytes]) => isWanted(path) && isManifestName(path) && mentionsCrd(bytes))
    .map(([path, bytes]) => ({ origin: `${origin}/${path}`, bytes }));
}

const isHelper = (path: string): boolean => TEMPLATE_FOLDER.test(path) && /\/_[^/]*$/.test(path);
export const isTemplate = (path: string): boolean => TEMPLATE_FOLDER.test(path) && !isHelper(path);

/** Some templates only copy the CRDs out of the chart's other files. */
export const mayRenderCrd = (template: Uint8Array): boolean =>
  declaresCrd(template) || /\.Files\b.*crd/i.test(decodeText(template));

/**
 * Renders `templates` and no others, which may ask for values that have no default. With `triesSwitches`, a chart
 * that was given no values gets the usual ones until it renders a CRD.
 */
export async function renderCrds(
  chart: Chart,
  templates: readonly string[],
  triesSwitches: boolean,
): Promise<SourceDocument[]> {
  if (templates.length === 0) return [];
  const { origin, values } = chart;
  const files = stagedFiles(chart, new Set(templates));
  const args = ["template", "release", "./chart", "--values=values.json"];
  const render = (given: Values): Promise<Buffer> =>
    runConfined("helm", { args, files: new Map([...files, ["values.json", writtenOut(given)]]) }, origin);

  let bytes: Buffer = await render(values ?? {});
  for (const guess of triesSwitches && !values ? USUAL_SWITCHES : []) {
    // A guess that does not fit the chart's values is no fault of the chart.
    if (!declaresCrd(bytes)) bytes = await render(guess).catch(() => bytes);
  }
  return declaresCrd(bytes) ? [{ origin: `${origin} (rendered)`, bytes }] : [];
}

function stagedFiles(chart: Chart, templates: ReadonlySet<string>): Map<string, string | Uint8Array> {
  const staged = new Map<string, string | Uint8Array>();
  for (const [path, bytes] of chart.files) {
    const isOtherTemplate = isTemplate(path) && !templates.has(path) && !/\{\{-?\s*define\b/.test(decodeText(bytes));
    // A schema of the values may require some that only the other templates use.
    if (isOtherTemplate || /(^|\/)(values\.schema\.json|\.helmignore)$/.test(path)) continue;
    staged.set(`chart/${pathWithin(path, chart.origin)}`, path === CHART_FILE ? chartFileFor(chart) : bytes);
  }
  return staged;
}

/** Chart.yaml without what makes helm refuse: a range of releases, and the subcharts that a git folder lacks. */
function chartFileFor(chart: Chart): string {
  const subcharts = [...chart.files.keys()].filter((path) => /^charts\/[^/]+\/Chart\.yaml$/.test(path));
  const present = new Set(subcharts.map((path) => textAt(readChartFile(chart, path), "name")));
  const dependencies = dependenciesOf(chart).filter(({ name }) => present.has(name));
  return writtenOut({ ...describedChart(readChartFile(chart), dependencies), kubeVersion: undefined });
}

export const dependenciesOf = (chart: Chart): Dependency[] => listedDependencies(readChartFile(chart));

function readChartFile({ origin, files }: Chart, path: string = CHART_FILE): unknown {
  return readDocuments({ origin: `${origin}/${path}`, bytes: files.get(path) ?? new Uint8Array() })[0]?.value;
}
