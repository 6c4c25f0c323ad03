import { excerpts } from "../../base/excerpts.js";
import { stringifyJson } from "../../base/json.js";
import { type FieldPath, overlapsAny, valueAt } from "../../base/path.js";
import type { Problem } from "../problem.js";
import type { Subject } from "../subject.js";

const SECRET_VALUES: readonly FieldPath[] = [["data"], ["stringData"]];

const isSecret = (path: FieldPath, { value, secret }: Subject): boolean =>
  overlapsAny(path, secret) || (value.kind === "Secret" && overlapsAny(path, SECRET_VALUES));

/** `changes from "a" to "b"`, `is added as "b"` or `is removed (it was "a")`. */
export function describeChange(path: FieldPath, from: unknown, to: unknown, subject: Subject): string {
  const [before, after] = excerpts(stringifyJson(from ?? null), stringifyJson(to ?? null));
  const isShown = !isSecret(path, subject);
  if (from === undefined) return isShown ? `is added as ${after}` : "is added";
  if (to === undefined) return isShown ? `is removed (it was ${before})` : "is removed";
  return isShown ? `changes from ${before} to ${after}` : "changes";
}

/** Where a reader sees a difference begin: at the struct that comes or goes, and not at its first field. */
export function outermost(path: FieldPath, from: unknown, to: unknown): FieldPath {
  const isOneSided = (length: number): boolean =>
    [from, to].some((side) => valueAt(side, path.slice(0, length)) === undefined);
  const length = [...path.keys()].find(isOneSided);
  return path.slice(0, length);
}

/** A sentence as the middle of another. */
export const asClause = (sentence: string): string =>
  sentence.replace(/^./, (first) => first.toLowerCase()).replace(/\.$/, "");

export const MAKE_ANEW = "delete it first, or give it a new name";

export const asOldValue = (problem: Problem): Problem => ({
  ...problem,
  code: "old-value",
  message: `${problem.message.replace(/\.$/, "")}; an update lets that stand if the resource is stored already, but a create would not`,
});
