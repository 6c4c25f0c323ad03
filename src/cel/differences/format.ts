import { type CelValue, isCelList, isCelMap, isCelUint } from "@bufbuild/cel";
import { compareText } from "../../base/text.js";
import { spendOnTraversal } from "../budget.js";
import { serverError, unsupported } from "../library/opaque.js";
import { doubleToString } from "./conversions.js";

// Kubernetes keeps to version 2 of CEL's string library, whose `format` writes numbers for an American reader.

const ESCAPES: Record<string, string> = {
  "\x07": "a",
  "\b": "b",
  "\f": "f",
  "\n": "n",
  "\r": "r",
  "\t": "t",
  "\v": "v",
};

export function quote(text: string): string {
  spendOnTraversal(text.length);
  // biome-ignore lint/suspicious/noControlCharactersInRegex: these are the ones to escape
  return `"${text.replace(/[\x07-\r"\\]/g, (character) => `\\${ESCAPES[character] ?? character}`)}"`;
}

function asText(value: CelValue): string {
  if (isCelList(value)) return `[${[...value].map(asLiteral).join(", ")}]`;
  if (isCelMap(value)) {
    const entries = [...value].map(([key, each]) => `${asLiteral(key)}:${asLiteral(each)}`);
    return `{${entries.sort(compareText).join(", ")}}`;
  }
  if (typeof value === "number") return doubleToString(value);
  if (value instanceof Uint8Array) return new TextDecoder().decode(value);
  if (isCelUint(value)) return String(value.value);
  return typeof value === "object" && value !== null ? unsupported("this value in format()") : String(value);
}

function asLiteral(value: CelValue): string {
  if (value instanceof Uint8Array) return `b${quote(asText(value))}`;
  const text = typeof value === "string" ? quote(value) : typeof value === "number" ? value.toFixed(6) : asText(value);
  spendOnTraversal(text.length / 10);
  return text;
}

function inBase(value: CelValue, base: number): string {
  if (typeof value === "bigint") return value.toString(base);
  if (isCelUint(value)) return value.value.toString(base);
  if (typeof value === "boolean" && base === 2) return String(Number(value));
  const bytes = typeof value === "string" ? new TextEncoder().encode(value) : value;
  if (base !== 16 || !(bytes instanceof Uint8Array)) return serverError("a value to format is no integer");
  return [...bytes].map((byte) => byte.toString(16).padStart(2, "0")).join("");
}

function fixed(value: CelValue, digits: number): string {
  if (typeof value !== "number" || digits > 20) return unsupported("this use of %f");
  const options = { minimumFractionDigits: digits, maximumFractionDigits: digits, roundingMode: "halfEven" } as const;
  // From its exact digits: 2.675 is a little less than that, and rounds down.
  return new Intl.NumberFormat("en-US", options).format(value.toFixed(100) as `${number}`);
}

const VERBS: Record<string, (value: CelValue, precision: number) => string> = {
  s: asText,
  d: (value) => inBase(value, 10),
  b: (value) => inBase(value, 2),
  o: (value) => inBase(value, 8),
  x: (value) => inBase(value, 16),
  X: (value) => inBase(value, 16).toUpperCase(),
  f: fixed,
  e: () => unsupported("%e"),
};

export const FORMAT_CLAUSE = /%(?:\.(\d+))?(.?)/gs;

export function format(template: string, values: CelValue[]): string {
  let next = 0;
  return template.replace(FORMAT_CLAUSE, (clause: string, precision: string | undefined, verb: string) => {
    if (clause === "%%") return "%";
    const write = VERBS[verb] ?? serverError(`${clause} is no clause of format()`);
    if (next >= values.length) serverError("format() has too few values");
    const text = write(values[next++] as CelValue, Number(precision ?? 6));
    spendOnTraversal(text.length / 10);
    return text;
  });
}
