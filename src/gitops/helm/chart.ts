import { existsSync, readdirSync, realpathSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { listAt, textAt } from "../../base/path.js";
import { isFile, isFolder, type Repository, readText, type Traced } from "../repository.js";

export const CHART_FILE = "Chart.yaml";

export const isChart = (folder: string): boolean => isFile(join(folder, CHART_FILE));

export interface Dependency {
  name: string;
  alias: string;
  /** The file that lists it, and its position there. */
  list: Traced;
  index: number;
  /** Its folder, if that is in the repository. */
  folder: string | undefined;
  /** Whether it is under charts/, as a folder or packed. */
  isVendored: boolean;
}

/** A chart of apiVersion v1 lists its dependencies in a file of their own. */
export const dependencyFileOf = (chart: string): string =>
  [join(chart, "requirements.yaml")].find(isFile) ?? join(chart, CHART_FILE);

export function dependenciesOf(chart: string, repository: Repository): Dependency[] {
  const [list] = repository.read(dependencyFileOf(chart)).documents;
  const vendored = isFolder(join(chart, "charts")) ? readdirSync(join(chart, "charts")) : [];
  return listAt(list?.value, "dependencies").map((entry, index) => {
    const name = textAt(entry, "name") ?? "";
    const location = /^file:\/\/(.+)/.exec(textAt(entry, "repository") ?? "")?.[1];
    const isPacked = vendored.some((file) => file.startsWith(name) && /^-v?\d.*\.tgz$/.test(file.slice(name.length)));
    const unpacked = join(chart, "charts", name);
    const folder = [unpacked, ...(location ? [resolve(chart, location)] : [])].find(isChart);
    return {
      name,
      alias: textAt(entry, "alias") ?? name,
      list: list as Traced,
      index,
      folder: folder && realpathSync(folder),
      isVendored: isPacked || isChart(unpacked),
    };
  });
}

/** Helm downloads what a values.schema.json refers to. A packed subchart may hold such a schema too. */
export function hasRemoteSchema(chart: string): boolean {
  if (!existsSync(chart)) return false;
  return readdirSync(chart, { recursive: true, encoding: "utf8" }).some((path) => {
    if (path.endsWith(".tgz")) return true;
    return basename(path) === "values.schema.json" && REMOTE_REFERENCE.test(readText(join(chart, path)));
  });
}

/** Any reference that leaves the file, and a dialect other than those that Helm has built in. */
const REMOTE_REFERENCE =
  /"\$(ref|dynamicRef|recursiveRef)"\s*:\s*"[^#]|"\$schema"\s*:\s*"(?!https?:\/\/json-schema\.org\/(draft|schema))/;

/** The Chart.yaml of a chart, and those of the local charts that it needs. */
export function chartFilesOf(chart: string, repository: Repository): string[] {
  const charts = new Set([chart]);
  for (const each of charts) {
    for (const { folder } of dependenciesOf(each, repository)) if (folder) charts.add(folder);
  }
  return [...charts].map((folder) => join(folder, CHART_FILE));
}
