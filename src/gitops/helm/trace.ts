import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { type FieldPath, textAt, valueAt, valuesIn } from "../../base/path.js";
import { linesOf, type Place } from "../../inputs/manifest.js";
import type { Repository, Traced } from "../repository.js";
import { dependenciesOf } from "./chart.js";

/** The file that Helm calls `shop/templates/web.yaml`, or `shop/charts/db/templates/db.yaml`. */
export function templateFileOf(template: string, chart: string, repository: Repository): string {
  const [, first, name, ...rest] = template.split("/");
  const dependencies = first === "charts" ? dependenciesOf(chart, repository) : [];
  const folder = dependencies.find(({ alias }) => alias === name)?.folder;
  if (folder) return templateFileOf([name, ...rest].join("/"), folder, repository);
  return join(chart, ...template.split("/").slice(1));
}

/** A line of a template that starts with a key. */
interface KeyLine extends Place {
  text: string;
  /** The keys that it is indented under, and last its own. */
  keys: string[];
  /** The `kind` that was written last before it. */
  kind: string | undefined;
}

/** Helm keeps no record of lines, so a rendered field is looked for by its keys: in its template, then in the values. */
export function traceTemplate(rendered: Traced, text: string, values: Traced[], repository: Repository): Traced {
  const file = rendered.origin;

  function inTemplate(path: FieldPath): Place | undefined {
    const keys = path.filter((step) => typeof step === "string");
    const written = linesOf(text)[rendered.locate(path).line - 1]?.trim();
    const likeness = (line: KeyLine): number =>
      4 * commonEnd(line.keys, keys) +
      2 * Number(line.text === written) +
      Number(line.kind === textAt(rendered.value, "kind"));
    const isCandidate = (line: KeyLine): boolean =>
      commonEnd(line.keys, keys) >= Math.min(2, keys.length, line.keys.length);
    const [best] = keyLinesOf(file, repository)
      .filter(isCandidate)
      .sort((a, b) => likeness(b) - likeness(a));
    return best && { file, line: best.line, column: best.column };
  }

  function locate(path: FieldPath): Place {
    if (path.length === 0) return inTemplate(["apiVersion"]) ?? { file, line: 1, column: 1 };
    const value = valueAt(rendered.value, path);
    const place = value === undefined ? undefined : (inTemplate(path) ?? inValues(value, path, values));
    return place ?? locate(path.slice(0, -1));
  }
  const duplicateKeys = rendered.duplicateKeys.map(({ path }) => ({ path, ...locate(path) }));
  return { ...rendered, locate, duplicateKeys };
}

/** Where `toYaml` may have taken a field from: the same value under the same key. */
function inValues(value: unknown, path: FieldPath, values: Traced[]): Place | undefined {
  const matches = values
    .toReversed()
    .flatMap((document) =>
      [...valuesIn(document.value)]
        .filter(([at, each]) => at.at(-1) === path.at(-1) && isDeepStrictEqual(each, value))
        .map(([at]) => ({ document, at })),
    );
  const [best] = matches.sort((a, b) => commonEnd(b.at, path) - commonEnd(a.at, path));
  return best?.document.locate(best.at);
}

function commonEnd(a: FieldPath, b: FieldPath): number {
  let count = 0;
  while (count < a.length && count < b.length && a.at(-1 - count) === b.at(-1 - count)) count++;
  return count;
}

export function keyLinesOf(file: string, repository: Repository): KeyLine[] {
  const found: KeyLine[] = [];
  let parents: KeyLine[] = [];
  let kind: string | undefined;
  for (const [index, text] of repository.linesOf(file).entries()) {
    const [, indent = "", key] = /^( *(?:- +)?)["']?([\w./-]+)["']?:(?:\s|$)/.exec(text) ?? [];
    if (key === undefined) continue;
    const column = indent.length + 1;
    if (column === 1 && key === "kind") kind = text.slice("kind:".length).trim();
    parents = parents.filter((parent) => parent.column < column);
    const keys = [...(parents.at(-1)?.keys ?? []), key];
    const line = { file, line: index + 1, column, text: text.trim(), keys, kind };
    parents.push(line);
    found.push(line);
  }
  return found;
}
