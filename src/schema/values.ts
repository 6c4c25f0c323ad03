import { isRecord } from "../base/json.js";
import { member } from "../base/path.js";
import { compareText } from "../base/text.js";
import { withDefaults } from "./defaults.js";
import type { JsonType, RenderedSchema } from "./types.js";

export const isNumber = (value: unknown): value is number | bigint =>
  typeof value === "number" || typeof value === "bigint";

/** The narrowest type: 1.0 is an integer. */
export function typeOf(value: unknown): JsonType {
  if (typeof value === "string") return "string";
  if (typeof value === "boolean") return "boolean";
  if (isNumber(value)) return typeof value === "bigint" || Number.isInteger(value) ? "integer" : "number";
  if (Array.isArray(value)) return "array";
  return isRecord(value) ? "object" : "null";
}

/** What a `maximum` stands for: the largest int64 is no double, and is stored rounded up. */
export function greatest(maximum: number | bigint, type: RenderedSchema["type"]): number | bigint {
  return Number(maximum) === 2 ** 63 && [type].flat().includes("integer") ? 2n ** 63n - 1n : Number(maximum);
}

/** A text that is the same for equal values, whatever the order of their keys. */
export function identityOf(value: unknown): string {
  if (isNumber(value)) return String(Number.isInteger(value) ? BigInt(value) : value);
  if (Array.isArray(value)) return `[${value.map(identityOf)}]`;
  if (!isRecord(value)) return JSON.stringify(value ?? null);
  const keys = Object.keys(value).sort(compareText);
  return `{${keys.map((key) => `${JSON.stringify(key)}:${identityOf(value[key])}`)}}`;
}

/** In code points, as JSON Schema and the server count. */
export const lengthOf = (text: string): number => (/[\ud800-\udbff]/.test(text) ? [...text].length : text.length);

export interface Repeat {
  position: number;
  first: number;
}

/** The items that have the identity of an earlier one. An item without an identity repeats nothing. */
export function repeatsIn(identities: readonly (string | undefined)[]): Repeat[] {
  const seen = new Map<string | undefined, number>();
  return identities.flatMap((identity, position) => {
    const first = seen.get(identity);
    if (first === undefined && identity !== undefined) seen.set(identity, position);
    return first === undefined ? [] : [{ position, first }];
  });
}

/** Whether one field tells all the items apart, as a name or a port mostly does. That is quick to see. */
function differIn(items: readonly unknown[], field: string | undefined): boolean {
  const values = new Set<unknown>();
  for (const item of items) {
    const value = isRecord(item) && field !== undefined ? member(item, field) : item;
    if (typeof value === "string" || Number.isSafeInteger(value)) values.add(value);
  }
  return values.size === items.length;
}

export function hasRepeat(items: readonly unknown[]): boolean {
  if (items.length < 2) return false;
  const [first] = items;
  const fields = isRecord(first) ? Object.keys(first) : [undefined];
  return !fields.some((field) => differIn(items, field)) && repeatsIn(items.map(identityOf)).length > 0;
}

export const UNIQUE_KEYS = "x-kubeschemas-unique-keys";

/** The fields that tell an item of a keyed list from the others, after defaults; undefined if it has none. */
export function keyOfItem(item: unknown, list: RenderedSchema): Record<string, unknown> | undefined {
  if (!isRecord(item)) return undefined;
  const fields = (list[UNIQUE_KEYS] as string[])
    .map((name) => [name, withDefaults(member(item, name), member(list.items?.properties, name))])
    .filter(([, value]) => value !== undefined && value !== null);
  return fields.length > 0 ? Object.fromEntries(fields) : undefined;
}

export function repeatedKeysIn(items: readonly unknown[], list: RenderedSchema): Repeat[] {
  const keys = items.length > 1 ? items.map((item) => keyOfItem(item, list)) : [];
  return repeatsIn(keys.map((key) => key && identityOf(key)));
}

export function hasRepeatedKeys(items: readonly unknown[], list: RenderedSchema): boolean {
  if (items.length < 2) return false;
  return (
    !(list[UNIQUE_KEYS] as string[]).some((field) => differIn(items, field)) && repeatedKeysIn(items, list).length > 0
  );
}
