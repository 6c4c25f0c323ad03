import { join } from "node:path";
import { remembered } from "../../base/sharing.js";
import { decodeText } from "../../base/text.js";
import { syntaxResult } from "../../check/findings.js";
import { type Item, unrendered } from "../../inputs/manifest.js";
import { readDocuments, type YamlDocument, YamlFailure } from "../../yaml/documents.js";
import type { RenderSettings } from "../rendering.js";
import { type Traced, traced } from "../repository.js";
import type { Chart } from "./chart.js";

/** One of a chart's YAML files cannot be read, so Helm does not get the chart. */
export class ChartSyntax extends Error {
  constructor(readonly problem: Item) {
    super("a file of the chart cannot be read");
  }
}

type ChartFiles = Pick<Chart, "files" | "folder" | "place">;

/** None if the chart has no such file. Those of a packed chart point at where the chart is named. */
export function documentsOfChart(chart: ChartFiles, path: string, { repository }: RenderSettings): Traced[] {
  const { files, folder, place } = chart;
  const bytes = files.get(path);
  const parsed = bytes ? parse(bytes) : [];
  const file = folder === undefined ? undefined : repository.shown(join(folder, path));
  if (parsed instanceof YamlFailure) {
    const inPacked = `line ${parsed.position.line} of the chart's ${path} ${parsed.reason}`;
    throw new ChartSyntax(file ? syntaxResult(file, parsed) : unrendered(place, inPacked));
  }
  return parsed.map((each) =>
    file ? traced({ ...each, origin: file }) : { ...each, origin: place.file, locate: () => place },
  );
}

/** Many releases share a downloaded chart. */
const parse = remembered((bytes: Uint8Array): YamlDocument[] | YamlFailure => {
  try {
    // Helm takes a directive, as kubectl does not.
    return readDocuments({ origin: "", bytes: Buffer.from(decodeText(bytes).replace(/^%YAML /m, "#")) });
  } catch (error) {
    if (error instanceof YamlFailure) return error;
    throw error;
  }
});
