import { isRecord } from "../../base/json.js";
import { formatPath, isWithin } from "../../base/path.js";
import { remembered } from "../../base/sharing.js";
import type { Check, ExpressionScope, Report } from "../../facts/check.js";
import { CHECKS } from "../../facts/checks.js";
import { Field } from "../../facts/field.js";
import type { RenderedSchema } from "../../schema/types.js";
import { dependsOn, isWarning, type Problem } from "../problem.js";
import type { Mistake } from "../schema/spot.js";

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
  const route = routeFrom(root);
  if (!route) return problems;
  visit(route, new Field(manifest), false, (check, field, onlyWarns) => {
    if ("run" in check) check.run(field, reporter(check, problems, onlyWarns));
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

/** The checks at a place, and the ways from there to further ones. Most of a manifest has none, and is not walked. */
interface Route {
  checks: Check[];
  onlyWarns: boolean;
  fields: Map<string, Route | undefined>;
  others: Route | undefined;
  items: Route | undefined;
}

const routeFrom = remembered((root: RenderedSchema) => routeOf(root) ?? false);

/** A `$ref` is not followed: a kind's file has one only within a CRD's own schema, where no check is placed. */
function routeOf(schema: RenderedSchema | boolean | undefined): Route | undefined {
  if (typeof schema !== "object") return undefined;
  const names = schema["x-kubeschemas-checks"];
  // A newer kubeschemas may have made the site.
  const checks = Array.isArray(names) ? names.flatMap((name) => CHECKS.get(name) ?? []) : [];
  const fields: Route["fields"] = new Map();
  const [others, items] = [routeOf(schema.additionalProperties), routeOf(schema.items)];
  for (const name in schema.properties) {
    const route = routeOf(schema.properties[name]);
    if (route || others) fields.set(name, route);
  }
  if (checks.length === 0 && fields.size === 0 && !others && !items) return undefined;
  return { checks, onlyWarns: schema["x-kubeschemas-checks-only-warn"] === true, fields, others, items };
}

function visit(route: Route, field: Field, isLenient: boolean, onCheck: OnCheck): void {
  const { checks, fields, others, items } = route;
  const onlyWarns = isLenient || route.onlyWarns;
  for (const check of checks) onCheck(check, field, onlyWarns);
  const { value } = field;
  if (Array.isArray(value)) {
    if (items) for (const item of field.items) if (item.isSet) visit(items, item, onlyWarns, onCheck);
  } else if (isRecord(value) && (fields.size > 0 || others)) {
    for (const key in value) {
      const below = fields.has(key) ? fields.get(key) : others;
      if (below && value[key] !== null) visit(below, new Field(value[key], field, key), onlyWarns, onCheck);
    }
  }
}

export function reporter(check: Check, problems: Problem[], onlyWarns = false): Report {
  return ({ path }, message, ...others) => {
    const warning = check.warning ?? (onlyWarns ? "suspect-value" : undefined);
    const related = others.map((other) => other.path);
    const [first] = related;
    if (first)
      problems.push({ path, code: warning ?? "condition", message: `${message} (${formatPath(first)})`, related });
    else problems.push({ path, code: warning ?? "bad-value", message });
  };
}
