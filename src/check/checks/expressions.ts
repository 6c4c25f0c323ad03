import type { ExpressionScope } from "../../facts/checks/check.js";
import type { Field } from "../../facts/checks/field.js";
import type { Problem } from "../problem.js";

export function expressionProblems(_: readonly [Field, ExpressionScope][]): Problem[] {
  return [];
}
