import { isRecord } from "../../base/json.js";
import { type FieldPath, member, valueAt } from "../../base/path.js";
import type { Unrendered } from "../../check/results.js";
import { type Place, unrendered } from "../../inputs/manifest.js";
import type { Traced } from "../repository.js";

// Helm's `--set`, after its pkg/strvals. It is read here, so that Helm gets values in a file and never as an argument.

/** As `--set`, `--set-string` and `--set-literal`. */
export type Way = "typed" | "string" | "literal";

type Values = Record<string, unknown>;

/** Helm's own limits. */
const LARGEST_INDEX = 65_536;
const DEEPEST_KEY = 30;

/** Documents of values as Helm joins them: maps merge, and all else replaces. */
export function mergedValues(documents: readonly { value: unknown }[]): Values {
  return documents
    .map(({ value }) => value)
    .filter(isRecord)
    .reduce(merged, {});
}

function merged(weak: Values, strong: Values): Values {
  const joined = Object.entries(strong).map(([key, value]) => {
    const other = member(weak, key);
    return [key, isRecord(value) && isRecord(other) ? merged(other, value) : value];
  });
  return { ...weak, ...Object.fromEntries(joined) };
}

/** The document of values that has the effect of `text`, such as `a.b[0]=x,c={1,2}`, when it follows `earlier`. */
export function assigned(earlier: readonly Traced[], text: string, way: Way, place: Place): Traced | Unrendered {
  const assignments = way === "literal" ? literalAssignment(text) : parseAssignments(text, way);
  if (!assignments) return unrendered(place, "is not of the form key=value, as Helm's --set takes it");
  const before = mergedValues(earlier);
  let value: unknown = {};
  for (const [path, given] of assignments) {
    // A list replaces the earlier one whole, so it starts as a copy of that.
    const list = path.slice(0, path.findIndex(isIndex));
    if (path.some(isIndex) && valueAt(value, list) === undefined) value = withValue(value, list, valueAt(before, list));
    value = withValue(value, path, given);
  }
  function locate(path: FieldPath): Place {
    const isAssigned = assignments?.some(([own]) => own.slice(0, path.length).every((step, at) => step === path[at]));
    const source = isAssigned ? undefined : earlier.findLast((each) => valueAt(each.value, path) !== undefined);
    return source?.locate(path) ?? place;
  }
  return { origin: place.file, value, locate, duplicateKeys: [] };
}

const isIndex = (step: string | number): step is number => typeof step === "number";

function withValue(holder: unknown, [step, ...rest]: FieldPath, value: unknown): unknown {
  if (step === undefined) return value;
  const inner = withValue(valueAt(holder, [step]), rest, value);
  if (!isIndex(step)) return { ...(isRecord(holder) ? holder : {}), [step]: inner };
  const items = Array.isArray(holder) ? holder : [];
  const length = Math.max(items.length, step + 1);
  return Array.from({ length }, (_, index) => (index === step ? inner : (items[index] ?? null)));
}

type Assignment = [FieldPath, unknown];

const ASSIGNMENT = /((?:\\.|[^\\=,])+)=(?:\{((?:\\.|[^\\}])*)\},?|(?!\{)((?:\\.|[^\\,])*)\\?(?:,|$))/gsy;

function parseAssignments(text: string, way: Way): Assignment[] | undefined {
  const matches = [...text.matchAll(ASSIGNMENT)];
  if (matches.map(([whole]) => whole).join("") !== text) return undefined;
  const scalar = (written: string): unknown => (way === "typed" ? typed(unescaped(written)) : unescaped(written));
  const assignments: Assignment[] = [];
  for (const [, key = "", list, single = ""] of matches) {
    const path = parseKey(splitAt(key, "."), unescaped);
    if (!path) return undefined;
    assignments.push([path, list === undefined ? scalar(single) : splitAt(list, ",").map(scalar)]);
  }
  return assignments;
}

function literalAssignment(text: string): Assignment[] | undefined {
  const end = text.indexOf("=");
  const path = end > 0 ? parseKey(text.slice(0, end).split("."), String) : undefined;
  return path && [[path, text.slice(end + 1)]];
}

/** Each of `parts` is a name, with any number of `[index]` after it. */
function parseKey(parts: string[], nameIn: (written: string) => string): FieldPath | undefined {
  const path: (string | number)[] = [];
  for (const part of parts) {
    const [, name, indexes = ""] = /^((?:\\.|[^\\[])+)((?:\[\d+\])*)$/s.exec(part) ?? [];
    if (name === undefined) return undefined;
    path.push(nameIn(name), ...(indexes.match(/\d+/g) ?? []).map(Number));
  }
  const isTooLarge = path.length > 2 * DEEPEST_KEY || path.some((step) => isIndex(step) && step > LARGEST_INDEX);
  return isTooLarge ? undefined : path;
}

/** At each `separator` that no backslash escapes. */
function splitAt(text: string, separator: string): string[] {
  const parts = [""];
  for (const token of text.match(/\\?./gs) ?? []) {
    if (token === separator) parts.push("");
    else parts[parts.length - 1] += token;
  }
  return parts;
}

const unescaped = (text: string): string => text.replace(/\\(.)/gs, "$1");

const WORDS = new Map<string, unknown>([
  ["true", true],
  ["false", false],
  ["null", null],
]);

/** A fraction, and a number with a leading zero, stay text. */
function typed(text: string): unknown {
  if (WORDS.has(text.toLowerCase())) return WORDS.get(text.toLowerCase());
  const isInteger = /^(0|[1-9]\d*|[-+]\d+)$/.test(text) && BigInt.asIntN(64, BigInt(text)) === BigInt(text);
  return isInteger ? BigInt(text) : text;
}
