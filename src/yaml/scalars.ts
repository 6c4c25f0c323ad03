import { exactInteger } from "../base/json.js";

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

const INTEGER = /^([-+]?)(0[xX][0-9a-fA-F]+|0[oO]?[0-7]+|0[bB][01]+|0|[1-9][0-9]*)$/;
const FLOAT = /^[-+]?(\.[0-9]+|[0-9]+(\.[0-9]*)?)([eE][-+]?[0-9]+)?$/;

export type Scalar = string | number | bigint | boolean | null;

export function resolvePlainScalar(text: string): Scalar {
  const word = text.length <= LONGEST_WORD ? WORDS.get(text) : undefined;
  if (word !== undefined) return word;
  const first = text.charAt(0);
  const mayBeNumber = (first >= "0" && first <= "9") || first === "-" || first === "+" || first === ".";
  return mayBeNumber ? (readNumber(text.replaceAll("_", "")) ?? text) : text;
}

function readNumber(text: string): number | bigint | undefined {
  const [, sign, digits] = INTEGER.exec(text) ?? [];
  if (digits !== undefined) {
    const size = BigInt(/^0[0-7]/.test(digits) ? `0o${digits}` : digits);
    const value = exactInteger(sign === "-" ? -size : size);
    if (typeof value === "bigint" || Number.isSafeInteger(value)) return value;
  }
  return FLOAT.test(text) && Number.isFinite(Number(text)) ? Number(text) : undefined;
}
