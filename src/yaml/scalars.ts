import { exactInteger } from "../base/json.js";
import { decodeText, fromBase64 } from "../base/text.js";

// What an unquoted scalar means to Kubernetes: YAML 1.1 as Go reads it, where dates and 1:30 stay strings.

const spellings = <T>(value: T, words: string): [string, T][] => words.split(" ").map((word) => [word, value]);

const WORDS: ReadonlyMap<string, boolean | number | null> = new Map<string, boolean | number | null>([
  ...spellings(true, "y Y yes Yes YES true True TRUE on On ON"),
  ...spellings(false, "n N no No NO false False FALSE off Off OFF"),
  ...spellings(null, "~ null Null NULL"),
  ...spellings(Number.NaN, ".nan .NaN .NAN"),
  ...spellings(Number.POSITIVE_INFINITY, ".inf .Inf .INF +.inf +.Inf +.INF"),
  ...spellings(Number.NEGATIVE_INFINITY, "-.inf -.Inf -.INF"),
  ["", null],
]);
const LONGEST_WORD = 5;
const FIRST_OF_WORDS = [...new Set([...WORDS.keys()].map((word) => word.charAt(0)))].join("");

const SHORT_DECIMAL = /^[1-9][0-9]{0,14}$/;
const INTEGER = /^([-+]?)(0[xX][0-9a-fA-F]+|0[oO]?[0-7]+|0[bB][01]+|0|[1-9][0-9]*)$/;
const FLOAT = /^[-+]?(\.[0-9]+|[0-9]+(\.[0-9]*)?)([eE][-+]?[0-9]+)?$/;

export type Scalar = string | number | bigint | boolean | null;

export function resolvePlainScalar(text: string): Scalar {
  const first = text.charAt(0);
  const word = text.length <= LONGEST_WORD && FIRST_OF_WORDS.includes(first) ? WORDS.get(text) : undefined;
  if (word !== undefined) return word;
  const mayBeNumber = (first >= "0" && first <= "9") || first === "-" || first === "+" || first === ".";
  return mayBeNumber ? (readNumber(text.replaceAll("_", "")) ?? text) : text;
}

const TAGGED_TYPES = new Map<string, (value: Scalar) => boolean>([
  ["int", (value) => typeof value === "bigint" || Number.isInteger(value)],
  ["float", (value) => typeof value === "bigint" || typeof value === "number"],
  ["bool", (value) => typeof value === "boolean"],
  ["null", (value) => value === null],
]);

const isBase64 = (text: string): boolean => text.length % 4 === 0 && /^[A-Za-z0-9+/]*={0,2}$/.test(text);

/** Undefined if the text is not of the tag's type. Go ignores a tag that it does not know. */
export function resolveTaggedScalar(text: string, tag: string): Scalar | undefined {
  const type = /^!(?:!|<tag:yaml\.org,2002:)(\w+)>?$/.exec(tag)?.[1] ?? "";
  if (type === "binary") return isBase64(text.replaceAll("\n", "")) ? decodeText(fromBase64(text)) : undefined;
  if (type === "timestamp") return /^\d{4}-\d\d?-\d\d?([Tt ][\d:.Z+-]+)?$/.test(text) ? text : undefined;
  const isOfType = TAGGED_TYPES.get(type);
  if (!isOfType) return text;
  const value = resolvePlainScalar(text);
  return isOfType(value) ? value : undefined;
}

function readNumber(text: string): number | bigint | undefined {
  if (SHORT_DECIMAL.test(text)) return Number(text);
  const [, sign, digits] = INTEGER.exec(text) ?? [];
  if (digits !== undefined) {
    const size = BigInt(/^0[0-7]/.test(digits) ? `0o${digits}` : digits);
    const value = exactInteger(sign === "-" ? -size : size);
    if (typeof value === "bigint" || Number.isSafeInteger(value)) return value;
  }
  return FLOAT.test(text) && Number.isFinite(Number(text)) ? Number(text) : undefined;
}
