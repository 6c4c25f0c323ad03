import { at, failureAt } from "../../base/errors.js";
import { leastJsonSize } from "../../base/json.js";
import { LIMITS, REQUEST_BYTES } from "../../base/limits.js";
import { Matcher } from "../../schema/matcher.js";
import { PatternLimit } from "../../schema/pattern-size.js";
import { adding, type Pass, type Revision, type Subject } from "../subject.js";
import { findMistakes } from "./check.js";
import type { Mistake } from "./spot.js";

/** What is too deep to check, or too large for a request, is looked at no further. */
export const refuseTooDeep: Pass = ({ value, unresolved }) => {
  const size = leastJsonSize(value, LIMITS.nesting);
  if (size === Infinity) return refusal(`is nested more than ${LIMITS.nesting} deep, which is too deep to check`);
  // What is encrypted is longer than what is sent.
  if (size <= REQUEST_BYTES || unresolved.length > 0) return undefined;
  return refusal(`takes over ${size} bytes, but the server takes no request of more than ${REQUEST_BYTES}`);
};

const refusal = (message: string): Revision => ({
  problems: [{ path: [], code: "bad-value", message }],
  isFinal: true,
});

export const checkAgainstSchema: Pass = (subject) => {
  try {
    return adding(subject, findMistakes(subject.schema.matcher, subject.value));
  } catch (error) {
    if (error instanceof PatternLimit) return refusal(`cannot be checked: ${error.message}`);
    // JavaScript's engine keeps a frame for each turn of a group, and runs out of them on some megabytes of text.
    if (error instanceof RangeError) return checkWithLinearPatterns(subject);
    throw failureAt(subject.schema.origin, error);
  }
};

const checkWithLinearPatterns: Pass = async (subject) => {
  const { compileGoPattern } = await import("../../schema/go-patterns.js");
  const { origin, matcher } = subject.schema;
  const linear = new Matcher(matcher.root, (pattern) => ({
    test: (text) => compileGoPattern(pattern).matcher(text).find(),
  }));
  return adding(
    subject,
    at(origin, () => findMistakes(linear, subject.value)),
  );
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
