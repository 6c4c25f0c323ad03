import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";

/** The WHATWG "decode" algorithm: UTF-8, unless a byte-order mark says UTF-16, as PowerShell's `>` writes. */
export const decodeText = (bytes: Uint8Array): string => legacyHookDecode(bytes);

/** The bytes of base64 text. What is outside its alphabet, such as a line break, is passed over. */
export function fromBase64(text: string): Uint8Array {
  const digits = text.replace(/[^A-Za-z0-9+/]/g, "");
  // A lone last digit holds no whole byte.
  const whole = digits.length % 4 === 1 ? digits.slice(0, -1) : digits;
  return Uint8Array.from(atob(whole), (byte) => byte.charCodeAt(0));
}

/** Orders by code unit: the same everywhere, unlike `localeCompare`. */
export function compareText(a: string, b: string): number {
  return a < b ? -1 : Number(a > b);
}

/** "1 kind", "2 kinds". */
export function plural(count: number | bigint, noun: string): string {
  return `${count} ${noun}${Number(count) === 1 ? "" : "s"}`;
}

/** "a, b or c". */
export function series(words: readonly string[], conjunction: "and" | "or"): string {
  return words.length > 1 ? `${words.slice(0, -1).join(", ")} ${conjunction} ${words.at(-1)}` : (words[0] ?? "");
}
