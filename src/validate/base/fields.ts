import { excerpts } from "../../base/excerpts.js";
import { isRecord, stringifyJson } from "../../base/json.js";
import { type FieldPath, formatPath, member, overlapsAny, textAt } from "../../base/path.js";
import type { ChangedField } from "../../check/results.js";
import { MASK } from "../../inputs/scrambling.js";

/** One side's value, and where that side has it. */
interface Located {
  value: unknown;
  path: FieldPath;
}

/** The fields in which two manifests differ. Nothing is shown of the values at `secret`, on either side. */
export function changedFields(before: unknown, after: unknown, secret: readonly FieldPath[]): ChangedField[] {
  return [...differences({ value: before, path: [] }, { value: after, path: [] })].map(([old, now]) => {
    const isSecret = [old, now].some(({ path }) => overlapsAny(path, secret));
    const textOf = ({ value }: Located): string => (value === undefined ? "" : isSecret ? MASK : stringifyJson(value));
    const [before, after] = excerpts(textOf(old), textOf(now)).map((text) => text || undefined);
    return { path: formatPath(now.value === undefined ? old.path : now.path), before, after };
  });
}

function* differences(old: Located, now: Located): Generator<[Located, Located]> {
  const steps = pairedSteps(old.value, now.value);
  if (!steps && old.value !== now.value) yield [old, now];
  for (const [oldStep, newStep] of steps ?? []) yield* differences(inner(old, oldStep), inner(now, newStep));
}

type Step = FieldPath[number];

const inner = ({ value, path }: Located, step: Step): Located => ({
  value: member(value as Record<string, unknown>, String(step)),
  path: [...path, step],
});

/** Which member of one value goes with which of the other, if both are maps or both lists. -1 is no item. */
function pairedSteps(old: unknown, now: unknown): [Step, Step][] | undefined {
  if (isRecord(old) && isRecord(now)) return Object.keys({ ...now, ...old }).map((key) => [key, key]);
  if (!Array.isArray(old) || !Array.isArray(now)) return undefined;
  const [oldNames, newNames] = [positionsByName(old), positionsByName(now)];
  if (!oldNames || !newNames) return [...(old.length > now.length ? old : now).keys()].map((at) => [at, at]);
  const names = new Set([...newNames.keys(), ...oldNames.keys()]);
  return [...names].map((name) => [oldNames.get(name) ?? -1, newNames.get(name) ?? -1]);
}

/** Items with names are paired by those, so that a new first one does not change all the rest. */
function positionsByName(items: unknown[]): Map<string | undefined, number> | undefined {
  const positions = new Map(items.map((item, position) => [textAt(item, "name"), position]));
  return positions.size === items.length && !positions.has(undefined) ? positions : undefined;
}
