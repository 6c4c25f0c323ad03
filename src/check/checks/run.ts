import type { Check, ExpressionScope, Report } from "../../facts/checks/check.js";
import { Field } from "../../facts/checks/field.js";
import { CHECKS } from "../../facts/checks/index.js";
import type { RenderedSchema } from "../../model/types.js";
import { memberSchema } from "../defaults.js";
import { dependsOn, formatPath, isWarning, isWithin, type Problem } from "../problem.js";
import type { Mistake } from "../schema/place.js";

/**
 * Runs the checks that a kind's schema names, each on the values at its place. What rests on a value that the schema
 * has found fault with is left out: it would only tell of the same mistake again.
 */
export async function runNamedChecks(
  root: RenderedSchema,
  manifest: unknown,
  mistakes: readonly Mistake[],
): Promise<Problem[]> {
  const problems: Problem[] = [];
  const expressions: [Field, ExpressionScope][] = [];
  visit(root, new Field(manifest), false, (check, field, onlyWarns) => {
    if ("run" in check)
      check.run(field, reporter(onlyWarns ? { warning: "suspect-value", ...check } : check, problems));
    else expressions.push(...check.expressions(field));
  });
  // An expression may use any of the variables around it, so it waits until the manifest passes its schema.
  if (expressions.length > 0 && mistakes.length === 0) {
    const { expressionProblems } = await import("./expressions.js");
    problems.push(...expressionProblems(expressions));
  }
  const own = problems.filter((problem) => !mistakes.some((mistake) => followsFrom(problem, mistake)));
  const refused = own.filter((problem) => !isWarning(problem));
  return own.filter((problem) => !isWarning(problem) || !refused.some(({ path }) => isWithin(path, problem.path)));
}

function followsFrom(problem: Problem, { path, code, movedTo }: Mistake): boolean {
  // A field that is unknown, and like no other, changes nothing that a check reads.
  if (code === "unknown-field") return movedTo !== undefined && dependsOn(problem, movedTo);
  return dependsOn(problem, path);
}

type OnCheck = (check: Check, field: Field, onlyWarns: boolean) => void;

/** A `$ref` is not followed: a kind's file has one only within a CRD's own schema, where no check is placed. */
function visit(schema: RenderedSchema, field: Field, isLenient: boolean, onCheck: OnCheck): void {
  const onlyWarns = isLenient || schema["x-kubeschemas-checks-only-warn"] === true;
  const names = schema["x-kubeschemas-checks"];
  for (const name of Array.isArray(names) ? names : []) {
    // A newer kubeschemas may have made the site.
    const check = CHECKS.get(name);
    if (check) onCheck(check, field, onlyWarns);
  }
  const { value } = field;
  if (typeof value !== "object" || value === null) return;
  const isList = Array.isArray(value);
  for (const key in value) {
    const below = isList ? schema.items : memberSchema(schema, key);
    const member = (value as Record<string, unknown>)[key];
    if (!below || member === null) continue;
    if (typeof member !== "object" && !below["x-kubeschemas-checks"]) continue;
    visit(below, new Field(member, field, isList ? Number(key) : key), onlyWarns, onCheck);
  }
}

export function reporter({ warning }: Check, problems: Problem[]): Report {
  return ({ path }, message, ...others) => {
    const related = others.map((other) => other.path);
    const [first] = related;
    if (first)
      problems.push({ path, code: warning ?? "condition", message: `${message} (${formatPath(first)})`, related });
    else problems.push({ path, code: warning ?? "bad-value", message });
  };
}
