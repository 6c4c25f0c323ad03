import { Failure, reasonOf } from "./errors.js";

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** Maps a record's values. Safe for any key, `__proto__` included. */
export function mapValues<A, B>(record: Record<string, A>, map: (value: A, key: string) => B): Record<string, B> {
  return Object.fromEntries(Object.entries(record).map(([key, value]) => [key, map(value, key)]));
}

/** Orders by code unit: the same everywhere, unlike `localeCompare`. */
export function compareText(a: string, b: string): number {
  return a < b ? -1 : Number(a > b);
}

/** Decodes UTF-8, or the UTF-16 that PowerShell's `>` writes, and drops a byte-order mark. */
export function decodeText(bytes: Uint8Array): string {
  const buffer = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  const [first, second] = buffer;
  const isBigEndian = (first === 0xfe && second === 0xff) || (first === 0 && Boolean(second));
  const isLittleEndian = (first === 0xff && second === 0xfe) || (Boolean(first) && second === 0);
  const text = isBigEndian
    ? Buffer.from(buffer.subarray(0, buffer.length & ~1))
        .swap16()
        .toString("utf16le")
    : buffer.toString(isLittleEndian ? "utf16le" : "utf8");
  return text.charCodeAt(0) === 0xfeff ? text.slice(1) : text;
}

export function parseJson(bytes: Uint8Array, origin: string): unknown {
  const text = decodeText(bytes);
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

/** `JSON.stringify` that also writes a bigint, digit for digit. */
export function stringifyJson(value: unknown): string {
  try {
    return JSON.stringify(value);
  } catch (error) {
    if (error instanceof TypeError) return stringifyWithBigints(value);
    throw error;
  }
}

function stringifyWithBigints(value: unknown): string {
  if (typeof value === "bigint") return value.toString();
  if (Array.isArray(value)) return `[${value.map((item) => stringifyWithBigints(item ?? null)).join(",")}]`;
  if (!isRecord(value)) return JSON.stringify(value);
  const members = Object.entries(value).filter(([, member]) => member !== undefined);
  return `{${members.map(([key, member]) => `${JSON.stringify(key)}:${stringifyWithBigints(member)}`).join(",")}}`;
}
