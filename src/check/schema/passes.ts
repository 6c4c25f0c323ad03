import { at } from "../../base/errors.js";
import { LIMITS } from "../../base/limits.js";
import { LONG_TEXT, linearPatterns } from "../../schema/matcher.js";
import { adding, type Pass, type Revision, type Subject } from "../subject.js";
import { findMistakes } from "./check.js";
import type { Mistake } from "./spot.js";

/** Refuses a resource that is too deep to check, and makes ready for one with a very long text. */
export const refuseTooDeep: Pass = ({ value }) => {
  const extent = { isTooDeep: false, hasLongText: false };
  measure(value, LIMITS.nesting, extent);
  if (!extent.isTooDeep) return extent.hasLongText ? linearPatterns().then(() => undefined) : undefined;
  const message = `is nested more than ${LIMITS.nesting} deep, which is too deep to check`;
  return { problems: [{ path: [], code: "bad-value", message }], isFinal: true };
};

function measure(value: unknown, levels: number, extent: { isTooDeep: boolean; hasLongText: boolean }): void {
  if (typeof value === "string") extent.hasLongText ||= value.length > LONG_TEXT;
  if (typeof value !== "object" || value === null) return;
  if (levels === 0) extent.isTooDeep = true;
  else if (Array.isArray(value)) for (const item of value) measure(item, levels - 1, extent);
  else
    for (const key in value) {
      extent.hasLongText ||= key.length > LONG_TEXT;
      measure((value as Record<string, unknown>)[key], levels - 1, extent);
    }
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
