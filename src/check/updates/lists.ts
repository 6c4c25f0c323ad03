import { isRecord } from "../../base/json.js";
import { member } from "../../base/path.js";
import type { RenderedSchema } from "../../schema/types.js";
import { identityOf } from "../../schema/values.js";

/**
 * The fields that tell a list's items apart: none for a set, and undefined for a list that is one value. Types that
 * are older than `x-kubernetes-list-type` say it with their patch strategy.
 */
export function listKeys(list: RenderedSchema | undefined): readonly string[] | undefined {
  const type = list?.["x-kubernetes-list-type"];
  if (type === "map") return (list?.["x-kubernetes-list-map-keys"] ?? []) as string[];
  if (type === "set") return [];
  if (type !== undefined || !String(list?.["x-kubernetes-patch-strategy"]).includes("merge")) return undefined;
  const key = list?.["x-kubernetes-patch-merge-key"];
  return typeof key === "string" ? [key] : [];
}

/** A built-in kind's schema has no defaults. These are the only keys of its lists that may be left out. */
const BUILT_IN_DEFAULTS: Record<string, string> = { protocol: "TCP", name: "" };

/** The same text for the same item of a keyed list or a set. */
export function itemIdentity(item: unknown, list: RenderedSchema | undefined): string {
  const keys = listKeys(list) ?? [];
  if (keys.length === 0 || !isRecord(item)) return identityOf(item);
  const fallback = (key: string): unknown =>
    member(list?.items?.properties, key)?.default ?? member(BUILT_IN_DEFAULTS, key);
  return identityOf(keys.map((key) => (member(item, key) === undefined ? fallback(key) : item[key])));
}

/** Finds the item of `others` that has an item's keys. Only the items of a keyed list have such a counterpart. */
export function pairWith(others: unknown, list: RenderedSchema | undefined): (item: unknown) => unknown {
  if (!Array.isArray(others) || !listKeys(list)?.length) return () => undefined;
  const byIdentity = new Map(others.toReversed().map((other) => [itemIdentity(other, list), other]));
  return (item) => byIdentity.get(itemIdentity(item, list));
}
