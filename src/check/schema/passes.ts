import { at } from "../../base/errors.js";
import { LIMITS } from "../../base/limits.js";
import { adding, type Pass, type Revision, type Subject } from "../subject.js";
import { findMistakes } from "./check.js";
import type { Mistake } from "./spot.js";

export const refuseTooDeep: Pass = ({ value }) => {
  if (!isDeeperThan(LIMITS.nesting, value)) return undefined;
  const message = `is nested more than ${LIMITS.nesting} deep, which is too deep to check`;
  return { problems: [{ path: [], code: "bad-value", message }], isFinal: true };
};

function isDeeperThan(levels: number, value: unknown): boolean {
  if (typeof value !== "object" || value === null) return false;
  if (levels === 0) return true;
  for (const each of Object.values(value)) if (typeof each === "object" && isDeeperThan(levels - 1, each)) return true;
  return false;
}

export const checkAgainstSchema: Pass = (subject) => {
  const { origin, matcher } = subject.schema;
  const mistakes = at(origin, () => findMistakes(matcher, subject.value));
  return adding(subject, mistakes);
};

/** A manifest that is sound in another version of its kind has one mistake, however many fields that upsets. */
export const suggestOtherVersion: Pass = (subject) => {
  const unknown = subject.problems.find(({ code }) => code === "unknown-field");
  return unknown && asOtherVersion(subject, unknown);
};

async function asOtherVersion({ value, catalogs }: Subject, unknown: Mistake): Promise<Revision | undefined> {
  for (const other of catalogs.flatMap((catalog) => [...catalog.values()])) {
    if (other.kind !== value.kind || other.apiVersion === value.apiVersion) continue;
    const { matcher } = await other.schema();
    if (!matcher.accepts(matcher.root, { ...value, apiVersion: other.apiVersion })) continue;
    return { problems: [{ ...unknown, message: `${unknown.message} (the manifest is valid as ${other.apiVersion})` }] };
  }
  return undefined;
}
