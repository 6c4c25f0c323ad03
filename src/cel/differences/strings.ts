import { type CelFunc, type CelInput, type CelList, celFunc, celMethod } from "@bufbuild/cel";
import { spendOnTraversal } from "../budget.js";
import { DYN, INT, LIST, STRING, serverError } from "../library/opaque.js";
import { format, quote } from "./format.js";

// The package's own string functions count UTF-16 units, and split and replace as JavaScript does. These do as Go does.

/** The characters of a text, after a check that `positions` lie within it or at its end. */
function charactersOf(text: string, ...positions: bigint[]): string[] {
  const characters = [...text];
  const outside = positions.find((at) => at < 0n || at > characters.length);
  return outside === undefined ? characters : serverError(`the position ${outside} is out of range`);
}

/** In code points, for an offset in UTF-16 units. */
const positionOf = (text: string, offset: number): bigint =>
  BigInt(offset < 0 ? -1 : [...text.slice(0, offset)].length);

/** Past the end of the text, older servers fail and newer ones find nothing. */
function searchFrom(text: string, part: string, from: bigint, find: "indexOf" | "lastIndexOf"): bigint {
  const characters = charactersOf(text, from < 0n ? from : 0n);
  if (part === "") return BigInt(Math.min(Number(from), characters.length));
  if (from >= characters.length) return -1n;
  return positionOf(text, text[find](part, characters.slice(0, Number(from)).join("").length));
}

function substring(text: string, start: bigint, end: bigint): string {
  if (start > end) serverError(`the substring from ${start} to ${end} is out of range`);
  return charactersOf(text, start, end).slice(Number(start), Number(end)).join("");
}

/** Into at most `limit` parts, of which the last is all the rest. A negative limit is none. */
function split(text: string, separator: string, limit: bigint): string[] {
  const parts = separator === "" ? [...text] : text.split(separator);
  if (limit < 0n || limit >= parts.length) return parts;
  const last = Number(limit) - 1;
  return last < 0 ? [] : [...parts.slice(0, last), parts.slice(last).join(separator)];
}

function replace(text: string, old: string, replacement: string, limit: bigint): string {
  const parts = old === "" ? ["", ...text, ""] : text.split(old);
  const count = limit < 0n ? parts.length - 1 : Math.min(Number(limit), parts.length - 1);
  spendOnTraversal(count * replacement.length);
  const rest = parts.slice(count).join(old);
  return [...parts.slice(0, count), rest].join(replacement);
}

/** Go's white space has U+0085, and lacks the byte-order mark. */
const isSpace = (character: string): boolean => /[^\S\ufeff]|\u0085/.test(character);

function trim(text: string): string {
  const characters = [...text];
  const start = characters.findIndex((each) => !isSpace(each));
  return characters.slice(start, characters.findLastIndex((each) => !isSpace(each)) + 1).join("");
}

function join(list: CelList, separator: string): string {
  const items = [...list].map((item) =>
    typeof item === "string" ? item : serverError("an item to join is no string"),
  );
  spendOnTraversal(items.reduce((size, item) => size + item.length + separator.length, 0));
  return items.join(separator);
}

type Method = [name: string, parameters: (typeof INT | typeof STRING)[], (text: string, ...args: never[]) => CelInput];

const METHODS: Method[] = [
  ["charAt", [INT], (text, at: bigint) => charactersOf(text, at)[Number(at)] ?? ""],
  ["indexOf", [STRING], (text, part: string) => positionOf(text, text.indexOf(part))],
  ["indexOf", [STRING, INT], (text, part, from) => searchFrom(text, part, from, "indexOf")],
  ["lastIndexOf", [STRING], (text, part: string) => positionOf(text, text.lastIndexOf(part))],
  ["lastIndexOf", [STRING, INT], (text, part, from) => searchFrom(text, part, from, "lastIndexOf")],
  ["lowerAscii", [], (text) => text.replace(/[A-Z]+/g, (letters) => letters.toLowerCase())],
  ["upperAscii", [], (text) => text.replace(/[a-z]+/g, (letters) => letters.toUpperCase())],
  ["replace", [STRING, STRING], (text, old, replacement) => replace(text, old, replacement, -1n)],
  ["replace", [STRING, STRING, INT], replace],
  ["split", [STRING], (text, separator) => split(text, separator, -1n)],
  ["split", [STRING, INT], split],
  ["substring", [INT], (text, start) => substring(text, start, positionOf(text, text.length))],
  ["substring", [INT, INT], substring],
  ["trim", [], trim],
];

export const stringFunctions: CelFunc[] = [
  ...METHODS.map(([name, parameters, call]) =>
    celMethod(name, STRING, parameters, DYN, function (...args: unknown[]) {
      spendOnTraversal(this.length);
      return call(this, ...(args as never[]));
    }),
  ),
  celMethod("join", LIST, [], STRING, function () {
    return join(this, "");
  }),
  celMethod("join", LIST, [STRING], STRING, function (separator) {
    return join(this, separator);
  }),
  celMethod("format", STRING, [LIST], STRING, function (values) {
    return format(this, [...values]);
  }),
  celFunc("strings.quote", [STRING], STRING, quote),
];
