import { isRecord } from "../../base/json.js";
import { type FieldPath, member, valueAt } from "../../base/path.js";
import { memberSchema } from "../../schema/defaults.js";
import type { RenderedSchema } from "../../schema/types.js";
import { identityOf } from "../../schema/values.js";
import { listKeys, pairWith } from "./lists.js";

/** A value of a custom resource, and the one that it replaces. */
export interface Pair {
  schema: RenderedSchema | undefined;
  now: unknown;
  /** Undefined if there was none, or if none can be named, as for an item of a list without keys. */
  old: unknown;
}

function pairBelow({ schema, now, old }: Pair, step: string | number): Pair {
  const value = valueAt(now, [step]);
  if (typeof step === "number") return { schema: schema?.items, now: value, old: pairWith(old, schema)(value) };
  return {
    schema: schema && memberSchema(schema, step),
    now: value,
    old: isRecord(old) ? member(old, step) : undefined,
  };
}

export const pairAt = (top: Pair, path: FieldPath): Pair => path.reduce(pairBelow, top);

/** The items of a keyed list may have moved. */
function isSame(pair: Pair): boolean {
  const { schema, now, old } = pair;
  if (Array.isArray(now) && Array.isArray(old) && listKeys(schema)?.length) {
    const oldItem = pairWith(old, schema);
    return (
      now.length === old.length && now.every((item) => isSame({ schema: schema?.items, now: item, old: oldItem(item) }))
    );
  }
  if (!isRecord(now) || !isRecord(old)) return old !== undefined && identityOf(now) === identityOf(old);
  const keys = Object.keys(now);
  return keys.length === Object.keys(old).length && keys.every((key) => isSame(pairBelow(pair, key)));
}

/** Whether the value at `path`, or any that holds it, is as it was. */
export function isUnchanged(top: Pair, [step, ...rest]: FieldPath): boolean {
  if (top.now === undefined || top.old === undefined) return false;
  return (step !== undefined && isUnchanged(pairBelow(top, step), rest)) || isSame(top);
}
