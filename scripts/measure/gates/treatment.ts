// Tells what a stock server does with one field, by sending the same manifests to it and to one with every gate on.
import { isRecord } from "../../../src/base/json.js";
import type { Treatment } from "../../../src/facts/gates/data.js";
import type { Schema } from "../../../src/schema/types.js";
import { type Caller, dryRun, type Resource, readVerdict, type Verdict } from "../../agreement/judge.js";
import { type Path, pathText, valueAt, withValue } from "../../agreement/values.js";
import type { Context } from "../contexts.js";

/** Two servers of one release. */
export interface Pair {
  stock: Caller;
  /** It has every gate and API on. */
  open: Caller;
}

export interface Reply extends Verdict {
  /** The object as the server would store it. */
  stored?: unknown;
}

export async function send(server: Caller, resource: Resource, manifest: unknown): Promise<Reply> {
  const answer = await dryRun(server, resource, manifest);
  const verdict = readVerdict(answer);
  return verdict.verdict === "accept" ? { ...verdict, stored: JSON.parse(answer?.text ?? "") } : verdict;
}

/** A field of the object at a context's path, which both servers accept as it is. */
export interface Probe {
  context: Context;
  key: string;
  /** The type of the object. */
  owner: Schema;
  /** The first stands for all that are not listed. */
  values: readonly unknown[];
}

/** The values to try in a field. `words` are those of its enum, and `example` is a valid value. */
export function valuesToTry({ type }: Schema, example: unknown, words: readonly unknown[] = []): unknown[] {
  if (words.length > 0) return type === "array" ? [example, ...words.map((word) => [word])] : ["Bogus", ...words];
  if (typeof example === "boolean") return [true, false];
  return typeof example === "number" && example !== 0 ? [example, 0] : [example];
}

/** Undefined if both servers treat the field alike. */
export async function treatmentOf(pair: Pair, probe: Probe): Promise<Treatment | undefined> {
  const { values } = probe;
  const effects: (Treatment["effect"] | undefined)[] = [];
  for (const value of values) effects.push(await effectOn(value, pair, probe));
  const effect = effects.includes("dropped") ? "dropped" : effects.find(Boolean);
  if (!effect) return undefined;

  const affected = values.filter((_, position) => effects[position] === effect);
  const spared = values.filter((value) => !affected.includes(value));
  const isSome = effects[0] !== effect || (effect === "refused" && spared.some(Array.isArray));
  if (isSome) return { effect, values: [...new Set(affected.flat())] };
  if (effect === "refused") return { effect };
  const takesParent = await lossOfParent(pair.stock, probe, affected.at(-1));
  return { effect, ...(spared.length > 0 && { except: spared }), ...(takesParent && { takesParent }) };
}

async function effectOn(value: unknown, pair: Pair, probe: Probe): Promise<Treatment["effect"] | undefined> {
  const { resource, manifest } = probe.context;
  const path = [...probe.context.path, probe.key];
  const edited = withValue(manifest, path, value);
  const stock = await send(pair.stock, resource, edited);
  const keeps = ({ stored }: Reply): boolean => {
    const kept = valueAt(stored, path) ?? undefined;
    // The server adds defaults to an object, and writes a quantity as a string.
    return kept !== undefined && (typeof value === "object" || String(kept) === String(value));
  };
  if (stock.verdict === "unknown" || keeps(stock)) return undefined;

  const open = await send(pair.open, resource, edited);
  if (stock.verdict === "accept") return open.verdict === "reject" || keeps(open) ? "dropped" : undefined;
  // An object may be refused for what is left of it, once one of its own fields is dropped.
  if ([value].flat().some(isRecord)) return undefined;
  // With its gate on, the value may still need something that this manifest lacks.
  const blames = ({ causes }: Reply): boolean => causes.some((cause) => cause.startsWith(pathText(path)));
  const isRefusedAlone = open.verdict === "accept" || (open.verdict === "reject" && blames(stock) && !blames(open));
  return isRefusedAlone ? "refused" : undefined;
}

async function lossOfParent(stock: Caller, probe: Probe, value: unknown): Promise<Treatment["takesParent"]> {
  const { context, key, owner } = probe;
  const { resource, manifest, path } = context;
  const isLost = async (parent: object): Promise<boolean> => {
    const edited = withValue(manifest, path, parent);
    const { stored } = await send(stock, resource, edited);
    return stored !== undefined && lacks(stored, edited, path);
  };
  const { [key]: _own, ...others } = valueAt(manifest, path) as Record<string, unknown>;
  if (Object.keys(others).length > 0 && (await isLost({ ...others, [key]: value }))) return "always";
  return !owner.required?.length && (await isLost({ [key]: value })) ? "if empty" : undefined;
}

/** When an item is dropped, the next takes its place. */
export function lacks(stored: unknown, sent: unknown, path: Path): boolean {
  const lengthIn = (manifest: unknown): number => (valueAt(manifest, path.slice(0, -1)) as unknown[])?.length ?? 0;
  return typeof path.at(-1) === "number" ? lengthIn(stored) < lengthIn(sent) : valueAt(stored, path) === undefined;
}
