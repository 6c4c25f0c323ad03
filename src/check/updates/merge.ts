import { isRecord } from "../../base/json.js";
import { member } from "../../base/path.js";
import { memberSchema } from "../../schema/defaults.js";
import type { RenderedSchema } from "../../schema/types.js";
import { pairWith } from "./lists.js";

/** One value in three objects. */
interface Sides {
  /** In the previous manifest. */
  written: unknown;
  /** On the server, with its defaults. */
  stored: unknown;
  /** In the new manifest. */
  wanted: unknown;
}

/**
 * What an apply makes of a stored value. It removes only what the previous manifest wrote, so the defaults that the
 * server once filled in stay, even where the new manifest would get others.
 */
export function merge(sides: Sides, schema: RenderedSchema | undefined, isServerSide: boolean): unknown {
  const { written, stored, wanted } = sides;
  if (wanted === undefined) return written === undefined ? stored : undefined;
  if (Array.isArray(wanted)) return mergeList(sides, wanted, schema, isServerSide);
  // A client takes a null to mean "remove". The server takes it for an object that names no field.
  const fields = wanted === null && isServerSide ? {} : wanted;
  if (!isRecord(fields) || !isRecord(stored) || !schema || isReplacedWhole(schema, isServerSide)) return wanted;

  const members = Object.keys({ ...stored, ...fields }).map((key) => {
    const below = { written: memberOf(written, key), stored: stored[key], wanted: member(fields, key) };
    return [key, merge(below, memberSchema(schema, key), isServerSide)];
  });
  const kept = members.filter(([, value]) => value !== undefined);
  return wanted === null && kept.length === 0 ? null : Object.fromEntries(kept);
}

const memberOf = (value: unknown, key: string): unknown => (isRecord(value) ? member(value, key) : undefined);

/** kubectl clears the other fields of such a union, where the server's apply leaves them. */
const retainsKeys = (schema: RenderedSchema | undefined): boolean =>
  String(schema?.["x-kubernetes-patch-strategy"]).includes("retainKeys");

const isReplacedWhole = (schema: RenderedSchema, isServerSide: boolean): boolean =>
  isServerSide ? schema["x-kubernetes-map-type"] === "atomic" : retainsKeys(schema);

function mergeList(sides: Sides, items: unknown[], list: RenderedSchema | undefined, isServerSide: boolean): unknown[] {
  if (!isServerSide && retainsKeys(list)) return items;
  const [writtenAs, storedAs] = [pairWith(sides.written, list), pairWith(sides.stored, list)];
  return items.map((item) =>
    merge({ written: writtenAs(item), stored: storedAs(item), wanted: item }, list?.items, isServerSide),
  );
}
