import { readdirSync } from "node:fs";
import { join } from "node:path";
import { textAt, valuesIn } from "../../base/path.js";
import { keyLinesOf, traceTemplate } from "../helm/trace.js";
import { isFile, isFolder, type Repository, type Traced } from "../repository.js";
import type { Sources } from "./sources.js";

/**
 * The template that a resource of `helmCharts` most likely came from. Kustomize drops Helm's comments, so it is the one
 * of that kind whose keys are most like the resource's.
 */
export function inflatedFrom(built: unknown, sources: Sources, repository: Repository): Traced | undefined {
  const keys = new Set([...valuesIn(built)].map(([path]) => path.at(-1)));
  const candidates = [...sources.folders].flatMap(templatesOf).flatMap((path) => {
    const file = repository.shown(path);
    const lines = keyLinesOf(file, repository).filter(({ kind }) => kind === textAt(built, "kind"));
    const shared = new Set(lines.map((line) => line.keys.at(-1)).filter((key) => keys.has(key)));
    return lines.length > 0 ? [{ file, shared: shared.size, length: lines.length }] : [];
  });
  const [best] = candidates.sort((a, b) => b.shared - a.shared || a.length - b.length);
  if (!best) return undefined;
  const start = { file: best.file, line: 1, column: 1 };
  const resource: Traced = { origin: best.file, value: built, locate: () => start, duplicateKeys: [] };
  return traceTemplate(resource, "", valuesOf(sources, repository), repository);
}

function templatesOf(chart: string): string[] {
  const folder = join(chart, "templates");
  return isFolder(folder)
    ? readdirSync(folder, { recursive: true, encoding: "utf8" }).map((name) => join(folder, name))
    : [];
}

/** A kustomization may hold values itself, under `valuesInline`. */
function valuesOf({ folders, files, layers }: Sources, repository: Repository): Traced[] {
  const defaults = [...folders].map((chart) => join(chart, "values.yaml")).filter(isFile);
  const given = [...files].flatMap(([path, role]) => (role === "data" && /\.ya?ml$/.test(path) ? path : []));
  const written = [...defaults, ...given].flatMap((path) => repository.read(path).documents);
  return [...written, ...layers.map(({ document }) => document)];
}
