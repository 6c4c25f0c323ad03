import { type FieldPath, isWithin } from "../base/path.js";

/** What scripts may act on. docs/validate.md lists them. */
export type ProblemCode =
  | "syntax"
  | "duplicate-key"
  | "not-a-manifest"
  | "not-served"
  | "no-schema"
  | "unknown-field"
  | "missing-field"
  | "wrong-type"
  | "bad-value"
  | "bad-key"
  | "repeated-item"
  | "condition"
  | "cel-rule"
  | "bad-crd"
  | "unchecked"
  | "unrendered"
  | WarningCode;

const WARNING_CODES = [
  "deprecated-api",
  "deprecated-field",
  "suspect-value",
  "costly-rule",
  "duplicate-resource",
] as const;
type WarningCode = (typeof WARNING_CODES)[number];

/** The server accepts a resource in spite of these. */
export const isWarning = ({ code }: { code: ProblemCode }): boolean => WARNING_CODES.some((each) => each === code);

/** One mistake in a value, before it has a place in a file. */
export interface Problem {
  path: FieldPath;
  code: ProblemCode;
  message: string;
  /** The other values that this one was compared with. */
  related?: readonly FieldPath[];
}

/** The problems of a resource at one step, or that its kind has no schema there and is waived. */
export type Verdict = Problem[] | "waived";

/** Whether another value at `changed` might make the problem go away. */
export function dependsOn({ path, code, related }: Problem, changed: FieldPath): boolean {
  // A field is unknown whatever it holds.
  if (code === "unknown-field") return isWithin(path, changed) && path.length > changed.length;
  const overlaps = (other: FieldPath): boolean => isWithin(other, changed) || isWithin(changed, other);
  const readsBelow = code === "condition" || code === "repeated-item" || related !== undefined;
  return readsBelow ? [path, ...(related ?? [])].some(overlaps) : isWithin(path, changed);
}
