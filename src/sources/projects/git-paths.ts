import { posix } from "node:path";
import picomatch from "picomatch";
import type { Log } from "../../base/log.js";
import { decodeText, series } from "../../base/text.js";
import type { SourceDocument } from "../../schema/types.js";
import {
  CHART_FILE,
  type Chart,
  dependenciesOf,
  isTemplate,
  mayRenderCrd,
  renderCrds,
  type Values,
} from "../charts/chart.js";
import { isManifestName, mentionsCrd, NoCrds } from "./crd-files.js";
import type { GitTree } from "./git.js";

export interface PathSettings {
  /** The repository and the tag, to name in a message. */
  origin: string;
  /** Files, folders and globs. One that starts with ! leaves files out. */
  patterns: readonly string[];
  values?: Values | undefined;
  log: Log;
}

/** The files of a tree that hold CRDs. Those among a chart's templates are rendered. */
export async function crdsOfTree(tree: GitTree, settings: PathSettings): Promise<SourceDocument[]> {
  const { origin, patterns, values } = settings;
  const charts = chartFolders(tree.paths);
  const documents: SourceDocument[] = [];
  const templates = new Map<string, string[]>();
  for (const [path, bytes] of await tree.read(choosePaths(tree.paths, settings))) {
    const chart = charts.find((folder) => path.startsWith(folder) && isTemplate(path.slice(folder.length)));
    if (chart === undefined || !decodeText(bytes).includes("{{")) {
      if (mentionsCrd(bytes)) documents.push({ origin: `${origin}/${path}`, bytes });
    } else if (mayRenderCrd(bytes)) templates.set(chart, [...(templates.get(chart) ?? []), path.slice(chart.length)]);
  }

  for (const [folder, chosen] of templates) {
    const chart = await readChart(tree, folder, `${origin}/${folder}`.slice(0, -1));
    documents.push(...(await renderCrds({ ...chart, values }, chosen, true)));
  }
  if (documents.length > 0) return documents;
  const hint = templates.size > 0 ? ": its templates render none, so `values` must turn them on" : "";
  throw new NoCrds(origin, `has no CustomResourceDefinition in ${series(patterns, "or")}${hint}`);
}

/** A chart's files, and as its subcharts the folders that it depends on through `file://`. */
async function readChart(tree: GitTree, folder: string, origin: string): Promise<Chart> {
  const files = await readFolder(tree, folder);
  for (const { name, repository } of dependenciesOf({ origin, files })) {
    const isVendored = [...files.keys()].some((path) => path.startsWith(`charts/${name}/`));
    if (isVendored || !repository?.startsWith("file://")) continue;
    const subchart = await readFolder(tree, posix.join(folder, repository.slice("file://".length), "/"));
    for (const [path, bytes] of subchart) files.set(`charts/${name}/${path}`, bytes);
  }
  return { origin, files };
}

async function readFolder(tree: GitTree, folder: string): Promise<Map<string, Uint8Array>> {
  const files = await tree.read(tree.paths.filter((path) => path.startsWith(folder)));
  return new Map([...files].map(([path, bytes]) => [path.slice(folder.length), bytes]));
}

/** Each with its last slash, and a chart before its subcharts, which take their values and helpers from it. */
function chartFolders(paths: readonly string[]): string[] {
  return paths
    .filter((path) => path === CHART_FILE || path.endsWith(`/${CHART_FILE}`))
    .map((path) => path.slice(0, -CHART_FILE.length))
    .sort((a, b) => a.length - b.length);
}

/** One pattern that matches nothing is no failure: an entry may name a folder both before and after it moved. */
function choosePaths(paths: readonly string[], { origin, patterns, log }: PathSettings): string[] {
  const wanted = patterns.filter((pattern) => !pattern.startsWith("!"));
  const excluded = patterns.filter((pattern) => pattern.startsWith("!")).map((pattern) => matcher(pattern.slice(1)));
  const matches = wanted.map((pattern) => {
    const isMatch = matcher(pattern);
    return paths.filter((path) => path === plainPath(pattern) || (isManifestName(path) && isMatch(path)));
  });
  const unmatched = wanted.filter((_, position) => matches[position]?.length === 0);
  const complaint = `has no YAML or JSON file at ${series(unmatched, "or")}`;
  if (unmatched.length === wanted.length) throw new NoCrds(origin, complaint);
  if (unmatched.length > 0) log.warn(`${origin}: ${complaint}`);
  return [...new Set(matches.flat())].filter((path) => !excluded.some((isExcluded) => isExcluded(path)));
}

const plainPath = (pattern: string): string => pattern.replace(/^\.?\/+|^\.$|\/+$/g, "");

/** Matches the files that a pattern names, and all those below the folders that it names. */
function matcher(pattern: string): (path: string) => boolean {
  const plain = plainPath(pattern);
  if (plain === "") return () => true;
  const isGlobMatch = picomatch([plain, `${plain}/**`], { dot: true });
  return (path) => path.startsWith(`${plain}/`) || isGlobMatch(path);
}
