import { isRecord, mapValues } from "../base/json.js";
import { type FieldPath, isWithin } from "../base/path.js";

// Doing the same work again with other secrets shows what depends on them, whatever that work does to a value.

export const MASK = "***";

/** A copy in which each secret value is another of the same length and form. */
export function scrambled(value: unknown, secret: readonly FieldPath[], path: FieldPath = []): unknown {
  const inner = (member: unknown, step: string | number): unknown => scrambled(member, secret, [...path, step]);
  if (Array.isArray(value)) return value.map(inner);
  if (isRecord(value)) return mapValues(value, inner);
  if (!secret.some((each) => isWithin(path, each))) return value;
  if (typeof value === "number") return value + 1;
  if (typeof value === "bigint") return value + 1n;
  if (typeof value !== "string" || value === "") return value;
  const changed = value.replace(/[\p{L}\p{N}]/gu, (character) => WRAPPED[character] ?? following(character));
  return changed === value ? "x".repeat(value.length) : changed;
}

const WRAPPED: Record<string, string> = { z: "a", Z: "A", 9: "0" };
const following = (character: string): string => String.fromCodePoint((character.codePointAt(0) ?? 0) + 1);

/** A message without the words in which it differs from `other`, which came of scrambled secrets. */
export function commonWords(message: string, other: string): string {
  const [words, others] = [message.split(" "), other.split(" ")];
  if (words.length === others.length) return words.map((word, at) => (word === others[at] ? word : MASK)).join(" ");
  const end = words.findIndex((word, at) => word !== others[at]);
  if (end < 0) return message;
  return [...words.slice(0, end), MASK].join(" ");
}
