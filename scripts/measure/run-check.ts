import type { FieldPath } from "../../src/base/path.js";
import { expressionProblems } from "../../src/check/named/expressions.js";
import { reporter } from "../../src/check/named/run.js";
import type { Problem } from "../../src/check/problem.js";
import { CHECKS } from "../../src/facts/checks.js";
import { Field } from "../../src/facts/field.js";

/** Runs one named check on the value at `path`, without a schema: for those who hold a check against a server. */
export function runCheck(name: string, manifest: unknown, path: FieldPath): Problem[] {
  const check = CHECKS.get(name);
  const field = new Field(manifest).at(path);
  if (!check || !field.isSet) return [];
  if ("expressions" in check) return expressionProblems(check.expressions(field));
  const problems: Problem[] = [];
  check.run(field, reporter(check, problems));
  return problems;
}
