import { Field } from "../../facts/checks/field.js";
import { CHECKS } from "../../facts/checks/index.js";
import type { FieldPath, Problem } from "../problem.js";
import { expressionProblems } from "./expressions.js";
import { reporter } from "./run.js";

/** Runs one named check on the value at `path`, without a schema: for those who hold a check against a server. */
export function runCheck(name: string, manifest: unknown, path: FieldPath): Problem[] {
  const check = CHECKS.get(name);
  const step = (parent: Field, key: string | number): Field | undefined =>
    typeof key === "number" ? parent.items[key] : parent.get(key);
  const field = path.reduce<Field | undefined>((parent, key) => parent && step(parent, key), new Field(manifest));
  if (!check || !field?.isSet) return [];
  if ("expressions" in check) return expressionProblems(check.expressions(field));
  const problems: Problem[] = [];
  check.run(field, reporter(check, problems));
  return problems;
}
