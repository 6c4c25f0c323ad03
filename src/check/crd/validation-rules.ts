import { REQUEST_BYTES } from "../../base/limits.js";
import type { FieldPath } from "../../base/path.js";
import { compileRule } from "../../cel/compile.js";
import { CompileError } from "../../cel/differences/syntax.js";
import { leastEstimate } from "../../cel/estimate.js";
import { NEWEST_KNOWN } from "../../cel/signatures.js";
import { type TypedExpression, UnknownFunction } from "../../cel/type-check.js";
import { SchemaTypes, showType, type Type } from "../../cel/types.js";
import { ancestorsOf, isResource, mapValueOf, type Rule, type SchemaNode } from "../../facts/crd/props.js";
import type { RenderedSchema } from "../../schema/types.js";
import { schemaAtPath, stepsOf } from "./json-path.js";
import type { ReportFault } from "./report.js";

export { checkRulesOfValue } from "../cel-rules.js";

const REASONS = ["FieldValueInvalid", "FieldValueForbidden", "FieldValueRequired", "FieldValueDuplicate"];
const MIXED_LITERALS_REFUSED_SINCE = 30;

/** The most that the server's estimate for one rule may come to. */
const ESTIMATE_LIMIT = 10_000_000;

const schemaTypes = new SchemaTypes(undefined);

/** What the server asks of a schema's `x-kubernetes-validations`. `minor` is undefined for any release. */
export function checkValidationRules(node: SchemaNode, minor: number | undefined, report: ReportFault): void {
  const path = [...node.path, "x-kubernetes-validations"];
  const self = schemaTypes.of(node.schema as RenderedSchema, isResource(node));
  if (!self) {
    report(path, "needs a `type`, for this value and for its items");
    return;
  }
  for (const [at, rule] of node.schema["x-kubernetes-validations"]?.entries() ?? []) {
    const here: ReportFault = (steps, message, code) => report([...path, at, ...steps], message, code);
    checkMembers(rule, node, here);
    const [typed, message] = (["rule", "messageExpression"] as const).map((member) =>
      compiled(rule, member, self, minor, here),
    );
    if (!typed) continue;
    checkUseOfOldSelf(rule, typed, node, here);
    checkCost(leastEstimate(typed) * mostValues(node, self), ["rule"], here);
    if (message) checkCost(leastEstimate(message), ["messageExpression"], here);
  }
}

const hasLineBreak = (text: string): boolean => /[\n\r]/.test(text.trim());

function checkMembers(rule: Rule, node: SchemaNode, report: ReportFault): void {
  const { message, reason, fieldPath } = rule;
  if (!rule.rule?.trim()) report(["rule"], "is required", "missing-field");
  for (const member of ["message", "messageExpression", "fieldPath"] as const) {
    if (rule[member]?.trim() === "") report([member], "cannot be only white space");
  }
  if (message && hasLineBreak(message)) report(["message"], "cannot have a line break");
  if (!message && hasLineBreak(rule.rule ?? ""))
    report(["message"], "is required, since the rule has a line break", "missing-field");
  if (reason !== undefined && !REASONS.includes(reason)) report(["reason"], `must be one of ${REASONS.join(", ")}`);
  if (!fieldPath?.trim()) return;
  const steps = stepsOf(fieldPath);
  if (!steps) report(["fieldPath"], "must be a path such as `.name` or `.labels['a.b']`, with no index");
  else if (!schemaAtPath(node.schema, steps)) report(["fieldPath"], "names no field of the schema");
}

function compiled(
  rule: Rule,
  member: "rule" | "messageExpression",
  self: Type,
  minor: number | undefined,
  report: ReportFault,
): TypedExpression | undefined {
  const source = rule[member];
  if (!source?.trim()) return undefined;
  const typed = compileRule(source, self, rule.optionalOldSelf === true);
  const mayBeNewer = typed instanceof UnknownFunction && minor !== undefined && minor > NEWEST_KNOWN;
  const fault =
    typed instanceof CompileError ? typed.message : faultOf(typed, member === "rule" ? "bool" : "string", minor);
  if (fault && !mayBeNewer) report([member], `does not compile: ${fault}`);
  if (typed instanceof CompileError) return undefined;
  // A server has each library one minor before it allows it in a new rule, so that a stored CRD survives a rollback.
  if (minor === typed.newest.since - 1)
    report([member], `${needsRelease(typed)}, unless the cluster has this rule already`, "suspect-value");
  return typed;
}

const needsRelease = ({ newest }: TypedExpression): string => `${newest.feature} needs Kubernetes 1.${newest.since}`;

function faultOf(typed: TypedExpression, wanted: string, minor = Infinity): string | undefined {
  const { type, newest, mixedLiteral } = typed;
  if (type.name !== wanted && type.name !== "unknown") return `it gives ${showType(type)}, where ${wanted} is needed`;
  if (minor < newest.since - 1) return needsRelease(typed);
  return minor >= MIXED_LITERALS_REFUSED_SINCE ? mixedLiteral : undefined;
}

function checkUseOfOldSelf(rule: Rule, { usesOldSelf }: TypedExpression, node: SchemaNode, report: ReportFault): void {
  if (!usesOldSelf && rule.optionalOldSelf !== undefined)
    report(["optionalOldSelf"], "can only be set if the rule uses `oldSelf`");
  // The server cannot tell which old item a new one replaces.
  const isInPlainList = ancestorsOf(node).some(
    ({ schema }) => schema.items && schema["x-kubernetes-list-type"] !== "map",
  );
  if (usesOldSelf && isInPlainList)
    report(["rule"], "cannot use `oldSelf` within a list, unless that has `x-kubernetes-list-type: map`");
}

/** How often a rule may run in one resource. Below a list or a map with no limit, as often as its value fits in a request. */
function mostValues(node: SchemaNode, self: Type): number {
  let count = 1;
  for (const { schema } of ancestorsOf(node)) {
    if (schema.items) count *= Number(schema.maxItems ?? Infinity);
    else if (mapValueOf(schema)) count *= Number(schema.maxProperties ?? Infinity);
  }
  return count === Infinity ? Math.floor(REQUEST_BYTES / ((self.minBytes ?? 0) + 1)) : count;
}

function checkCost(estimate: number, path: FieldPath, report: ReportFault): void {
  if (!(estimate > ESTIMATE_LIMIT)) return;
  const advice = "set maxItems, maxProperties and maxLength on what it reads, and on the lists and maps around it";
  const times = estimate > 100 * ESTIMATE_LIMIT ? "over 100" : `at least ${Math.floor(estimate / ESTIMATE_LIMIT)}`;
  // The estimate is at most the server's, but releases reckon a little differently, so a close case only warns.
  if (estimate > 2 * ESTIMATE_LIMIT) report(path, `may cost ${times} times the server's budget; ${advice}`);
  else report(path, `may cost more than the server's budget; ${advice}`, "costly-rule");
}
