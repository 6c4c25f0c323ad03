import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import * as v from "valibot";
import { at, Failure } from "../../base/errors.js";
import { isRecord, stringifyJson } from "../../base/json.js";
import { decodeText } from "../../base/text.js";
import { runProgram } from "../../io/programs.js";
import { inTemporaryFolder } from "../../io/temporary-folder.js";
import type { SourceDocument } from "../../schema/types.js";
import { readDocuments } from "../../yaml/documents.js";
import { declaresCrd, type Files, isManifestName, mentionsCrd } from "../projects/crd-files.js";
import { pathWithin, unpack, withoutTopFolder } from "./archive.js";

export type Values = Record<string, unknown>;

export interface Chart {
  origin: string;
  /** By their path from the folder of Chart.yaml. */
  files: Files;
  values?: Values | undefined;
}

export const CHART_FILE = "Chart.yaml";
const CRD_FOLDER = /^(charts\/[^/]+\/)*crds\//;
const TEMPLATE_FOLDER = /^(charts\/[^/]+\/)*templates\//;

const DependencySchema = v.looseObject({ name: v.string(), repository: v.nullish(v.string()) });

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
  if (documents.length === 0) throw new Failure(origin, "has no CustomResourceDefinition");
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
  throw new Failure(origin, `has no CustomResourceDefinition${hint}`);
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
  return inTemporaryFolder(async (folder) => {
    writeChart(folder, chart, new Set(templates));
    const render = (given: Values): Promise<Buffer> =>
      runProgram("helm", ["template", "release", folder, "--values", "-"], {
        neededBy: origin,
        input: stringifyJson(given),
      });

    let bytes: Buffer = await render(values ?? {});
    for (const guess of triesSwitches && !values ? USUAL_SWITCHES : []) {
      // A guess that does not fit the chart's values is no fault of the chart.
      if (!declaresCrd(bytes)) bytes = await render(guess).catch(() => bytes);
    }
    return declaresCrd(bytes) ? [{ origin: `${origin} (rendered)`, bytes }] : [];
  });
}

function writeChart(folder: string, { origin, files }: Chart, templates: ReadonlySet<string>): void {
  for (const [path, bytes] of files) {
    const isOtherTemplate = isTemplate(path) && !templates.has(path) && !/\{\{-?\s*define\b/.test(decodeText(bytes));
    // A schema of the values may require some that only the other templates use.
    if (isOtherTemplate || /(^|\/)(values\.schema\.json|\.helmignore)$/.test(path)) continue;
    const target = join(folder, pathWithin(path, origin));
    const content = path === CHART_FILE ? chartFileFor({ origin, files }) : bytes;
    at(`${origin}/${path}`, () => {
      mkdirSync(dirname(target), { recursive: true });
      writeFileSync(target, content);
    });
  }
}

/** Chart.yaml without what makes helm refuse: a range of releases, and the subcharts that a git folder lacks. */
function chartFileFor(chart: Chart): string {
  const subcharts = [...chart.files.keys()].filter((path) => /^charts\/[^/]+\/Chart\.yaml$/.test(path));
  const present = new Set(subcharts.map((path) => readChartFile(chart, path).name));
  const dependencies = dependenciesOf(chart).filter(({ name }) => present.has(name));
  return stringifyJson({ ...readChartFile(chart), kubeVersion: undefined, dependencies });
}

export function dependenciesOf(chart: Chart): v.InferOutput<typeof DependencySchema>[] {
  return [readChartFile(chart).dependencies].flat().filter((each) => v.is(DependencySchema, each));
}

function readChartFile({ origin, files }: Chart, path: string = CHART_FILE): Values {
  const [document] = readDocuments({ origin: `${origin}/${path}`, bytes: files.get(path) ?? new Uint8Array() });
  return isRecord(document?.value) ? document.value : {};
}
