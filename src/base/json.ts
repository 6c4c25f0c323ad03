import { isInteger, parse as parseLosslessly, stringify as stringifyLosslessly } from "lossless-json";
import { Failure, reasonOf } from "./errors.js";
import { decodeText } from "./text.js";

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** Maps a record's values. Safe for any key, `__proto__` included. */
export function mapValues<A, B>(record: Record<string, A>, map: (value: A, key: string) => B): Record<string, B> {
  return Object.fromEntries(Object.entries(record).map(([key, value]) => [key, map(value, key)]));
}

export function parseJson(bytes: Uint8Array, origin: string): unknown {
  return parseJsonText(decodeText(bytes), origin);
}

function parseJsonText(text: string, origin: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new Failure(origin, whyNotJson(text.trim(), error), { cause: error });
  }
}

function whyNotJson(text: string, error: unknown): string {
  if (text === "") return "is empty, where JSON was expected";
  if (text.startsWith("<")) return "is an HTML page, not JSON";
  const reason = reasonOf(error);
  const position = Number(/position (\d+)/.exec(reason)?.[1] ?? 0);
  if (/end of JSON/.test(reason) || position >= text.length)
    return `the JSON is cut short after ${text.length} characters`;
  return `is not valid JSON: ${reason}`;
}

/** Parses JSON with every integer exact. Only a text that may have a large one takes the slow way. */
export function parseExactJson({ origin, bytes }: { origin: string; bytes: Uint8Array }): unknown {
  const text = decodeText(bytes);
  const value = parseJsonText(text, origin);
  if (!MAY_HAVE_LARGE_INTEGER.test(text)) return value;
  return parseLosslessly(text, null, { parseNumber, onDuplicateKey: ({ newValue }) => newValue });
}

const MAY_HAVE_LARGE_INTEGER = /[:,[]\s*-?\d{16}/;

function parseNumber(text: string): number | bigint {
  return isInteger(text) ? exactInteger(BigInt(text)) : Number(text);
}

/** An integer as Go holds it: exact within 64 bits, and a double beyond. It is a bigint only where a double is not exact. */
export function exactInteger(value: bigint): number | bigint {
  const fits64Bits = value >= -(2n ** 63n) && value < 2n ** 64n;
  return fits64Bits && !Number.isSafeInteger(Number(value)) ? value : Number(value);
}

/** `JSON.stringify` that also writes a bigint, digit for digit. */
export function stringifyJson(value: unknown): string {
  try {
    return JSON.stringify(value);
  } catch (error) {
    if (error instanceof TypeError) return stringifyLosslessly(value) ?? "null";
    throw error;
  }
}

/** The characters of a value's keys and texts, and one for each value. Infinity if it is deeper than `levels`. */
export function leastJsonSize(value: unknown, levels = Number.POSITIVE_INFINITY): number {
  if (typeof value !== "object" || value === null) return typeof value === "string" ? value.length + 1 : 1;
  if (levels === 0) return Number.POSITIVE_INFINITY;
  let size = 1;
  if (Array.isArray(value)) for (const item of value) size += leastJsonSize(item, levels - 1);
  else for (const key in value) size += key.length + leastJsonSize((value as Record<string, unknown>)[key], levels - 1);
  return size;
}
