import { type FieldPath, isWithin, overlapsAny } from "../base/path.js";
import type { JsonType } from "../schema/types.js";
import { type ProblemCode, WARNINGS } from "./codes.js";

export type { ProblemCode };

/** The server accepts a resource in spite of these. */
export const isWarning = ({ code }: { code: ProblemCode }): boolean => Object.hasOwn(WARNINGS, code);

/** The deploy fails for these. */
export const isRefusal = (problem: { code: ProblemCode }): boolean =>
  problem.code !== "unchecked" && !isWarning(problem);

/** One mistake in a value, before it has a place in a file. */
export interface Problem {
  path: FieldPath;
  code: ProblemCode;
  message: string;
  /** The other values that this one was compared with. */
  related?: readonly FieldPath[];
  /** For `wrong-type`, the types that are taken. */
  expected?: readonly JsonType[] | undefined;
}

/** The problems of a resource at one step, or that its kind has no schema there and is waived. */
export type Verdict = Problem[] | "waived";

/** Whether another value at `changed` might make the problem go away. */
export function dependsOn({ path, code, related }: Problem, changed: FieldPath): boolean {
  // A field is unknown whatever it holds.
  if (code === "unknown-field") return isWithin(path, changed) && path.length > changed.length;
  const readsBelow = code === "condition" || code === "repeated-item" || related !== undefined;
  return readsBelow ? overlapsAny(changed, [path, ...(related ?? [])]) : isWithin(path, changed);
}
