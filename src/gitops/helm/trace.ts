import { isDeepStrictEqual } from "node:util";
import { type FieldPath, textAt, valueAt } from "../../base/path.js";
import { remembered } from "../../base/sharing.js";
import { decodeText } from "../../base/text.js";
import { linesOf, type Place } from "../../inputs/manifest.js";
import type { YamlDocument } from "../../yaml/documents.js";
import type { Traced } from "../repository.js";
import type { ValuesLayer } from "./values.js";

/** What a resource was rendered from. */
export interface Provenance {
  template: Uint8Array | undefined;
  /** The top of the template, or for a packed chart where the repository names it. */
  start: Place;
  isEditable: boolean;
  /** The way to its chart's values among those of the release. */
  keys: readonly string[];
  values: readonly ValuesLayer[];
}

/** A line of a template that starts with a key. */
interface KeyLine {
  line: number;
  column: number;
  text: string;
  /** The keys that it is indented under, and last its own. */
  keys: string[];
  /** The `kind` that was written last before it. */
  kind: string | undefined;
}

/**
 * Helm keeps no record of lines. So a field is looked for in its template by its keys, and its value among the values.
 * `text` is what the template rendered.
 */
export function traceTemplate(rendered: YamlDocument, text: string, origin: Provenance): Traced {
  const { start, isEditable, values } = origin;

  function lineOf(path: FieldPath): KeyLine | undefined {
    const keys = path.filter((step) => typeof step === "string");
    const candidates = (origin.template ? keyLinesOf(origin.template) : []).filter(
      (line) => commonEnd(line.keys, keys) >= Math.min(2, keys.length, line.keys.length),
    );
    if (candidates.length < 2) return candidates[0];
    const written = linesOf(text)[rendered.locate(path).line - 1]?.trim();
    const likeness = (line: KeyLine): number =>
      4 * commonEnd(line.keys, keys) +
      2 * Number(line.text === written) +
      Number(line.kind === textAt(rendered.value, "kind"));
    return candidates.sort((a, b) => likeness(b) - likeness(a))[0];
  }

  const placeOf = (line: KeyLine | undefined): Place | undefined =>
    line && isEditable ? { file: start.file, line: line.line, column: line.column } : undefined;

  function locateKey(path: FieldPath): Place {
    if (path.length === 0) return placeOf(lineOf(["apiVersion"])) ?? start;
    const value = valueAt(rendered.value, path);
    if (value === undefined) return locateKey(path.slice(0, -1));
    const line = typeof path.at(-1) === "string" ? lineOf(path) : undefined;
    if (line) return placeOf(line) ?? start;
    return copiedFrom(value, path, values) ?? locateKey(path.slice(0, -1));
  }

  function locate(path: FieldPath): Place {
    const value = valueAt(rendered.value, path);
    if (path.length === 0 || value === undefined) return locateKey(path);
    const line = lineOf(path);
    const isWrittenOut = line !== undefined && /^[^{]*: +[^\s{#|>](?!.*\{\{)/.test(line.text);
    if (isWrittenOut) return placeOf(line) ?? start;
    const source = (line && readBy(line, value, origin)) ?? copiedFrom(value, path, values);
    return source ?? placedFrom(value, valueAt(rendered.value, path.slice(0, -1)), origin) ?? locateKey(path);
  }
  const duplicateKeys = rendered.duplicateKeys.map(({ path }) => ({ path, ...locateKey(path) }));
  return { origin: start.file, value: rendered.value, locate, duplicateKeys };
}

/** The value that a line names, as in `{{ .Values.image.tag }}`, if it shows in what the line gave. */
function readBy({ text }: KeyLine, result: unknown, { keys, values }: Provenance): Place | undefined {
  const sources = [...text.matchAll(/\.Values((?:\.\w+)+)/g)].flatMap(([, dotted = ""]) => {
    const own = dotted.slice(1).split(".");
    const paths = [...(own[0] === "global" ? [own] : []), [...keys, ...own]];
    return paths.flatMap((path) => {
      const layer = values.find((each) => each.valueAt(path) !== undefined);
      return layer?.isEditable && showsIn(layer.valueAt(path), result) ? { layer, path } : [];
    });
  });
  const best = sources.findLast(({ layer }) => layer.isGiven) ?? sources.at(-1);
  return best?.layer.locate(best.path);
}

const isScalar = (value: unknown): boolean => typeof value !== "object";

const showsIn = (source: unknown, result: unknown): boolean =>
  isDeepStrictEqual(source, result) ||
  (isScalar(source) && isScalar(result) && source !== "" && String(result).includes(String(source)));

const isSame = (source: unknown, result: unknown): boolean =>
  isScalar(source) && isScalar(result) ? String(source) === String(result) : isDeepStrictEqual(source, result);

/** Where `toYaml` may have taken a field from: the same value under the same key. */
function copiedFrom(value: unknown, path: FieldPath, values: readonly ValuesLayer[]): Place | undefined {
  const matches = entriesOf(values.filter(({ isEditable }) => isEditable)).filter(
    (entry) => entry.path.at(-1) === path.at(-1) && isSame(entry.value, value),
  );
  const [best] = matches.sort((a, b) => commonEnd(b.path, path) - commonEnd(a.path, path));
  return best?.layer.locate(best.path);
}

/** Where the release gives that very value under another key. `holder` may name the key, as an item of `env` does. */
function placedFrom(value: unknown, holder: unknown, { values }: Provenance): Place | undefined {
  if (!isScalar(value) || value === "") return undefined;
  const matches = entriesOf(values.filter(({ isGiven }) => isGiven)).filter((entry) => isSame(entry.value, value));
  const isTelling = matches.length === 1 && !/^(true|false|[01])$/.test(String(value));
  const best =
    matches.find(({ path }) => path.at(-1) === textAt(holder, "name")) ?? (isTelling ? matches[0] : undefined);
  return best?.layer.locate(best.path);
}

const entriesOf = (layers: ValuesLayer[]): { layer: ValuesLayer; path: FieldPath; value: unknown }[] =>
  layers.flatMap((layer) => [...layer.entries()].map(([path, value]) => ({ layer, path, value })));

function commonEnd(a: FieldPath, b: FieldPath): number {
  let count = 0;
  while (count < a.length && count < b.length && a.at(-1 - count) === b.at(-1 - count)) count++;
  return count;
}

const keyLinesOf = remembered((template: Uint8Array): KeyLine[] => {
  const found: KeyLine[] = [];
  let parents: KeyLine[] = [];
  let kind: string | undefined;
  for (const [index, text] of linesOf(decodeText(template)).entries()) {
    const [, indent = "", key] = /^( *(?:- +)?)["']?([\w./-]+)["']?:(?:\s|$)/.exec(text) ?? [];
    if (key === undefined) continue;
    const column = indent.length + 1;
    if (column === 1 && key === "kind") kind = text.slice("kind:".length).trim();
    parents = parents.filter((parent) => parent.column < column);
    const keys = [...(parents.at(-1)?.keys ?? []), key];
    const line = { line: index + 1, column, text: text.trim(), keys, kind };
    parents.push(line);
    found.push(line);
  }
  return found;
});
