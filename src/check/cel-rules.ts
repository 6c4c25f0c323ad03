import { type CelInput, celList } from "@bufbuild/cel";
import { isRecord } from "../base/json.js";
import { type FieldPath, isWithin } from "../base/path.js";
import { RESOURCE_BUDGET, RULE_BUDGET } from "../cel/budget.js";
import { compileRule } from "../cel/compile.js";
import { CompileError } from "../cel/differences/syntax.js";
import { OPTIONAL } from "../cel/library/optional.js";
import { type Evaluation, type Program, programOf } from "../cel/program.js";
import { DYN, SchemaTypes, type Type } from "../cel/types.js";
import { toCel } from "../cel/values.js";
import type { Rule } from "../facts/crd/props.js";
import { memberSchema, withDefaults } from "../schema/defaults.js";
import type { RenderedSchema } from "../schema/types.js";
import { stepsOf } from "./crd/json-path.js";
import type { Problem } from "./problem.js";

const schemaTypes = new SchemaTypes(DYN);

/** A rule that did not hold, with what an update needs to know of it. */
export interface RuleProblem extends Problem {
  rule: string;
  /** The value that the rule is on. The problem may name one of its fields. */
  rulePath: FieldPath;
  usesOldSelf: boolean;
  /** It gave false, and did not fail with an error. */
  isFalse: boolean;
}

type Known = readonly Pick<Problem, "path">[];

/**
 * Evaluates a custom resource's CEL rules as the server does on a create. A rule is left out where `known` has
 * a problem in its value: it would only tell of the same mistake again.
 */
export function checkRules(root: RenderedSchema, resource: unknown, known: Known): Problem[] {
  const problems = checkRulesOfValue(root, withDefaults(withName(resource), root), known);
  return problems.map(({ path, code, message }) => ({ path, code, message }));
}

/** The same for a value that is taken as it is. On an update, `oldValue` gives what a value replaces, if anything. */
export function checkRulesOfValue(
  root: RenderedSchema,
  top: unknown,
  known: Known,
  oldValue?: (path: FieldPath) => unknown,
): RuleProblem[] {
  const problems: RuleProblem[] = [];
  let spent = 0;

  function checkOwnRules(schema: RenderedSchema, value: unknown, path: FieldPath): void {
    const rules = schema["x-kubernetes-validations"];
    if (!Array.isArray(rules) || known.some((problem) => isWithin(problem.path, path))) return;
    let converted: CelInput | undefined;
    const self = (): CelInput => (converted ??= toCel(value, schema));
    for (const rule of rules) {
      const programs = spent > RESOURCE_BUDGET ? undefined : programsOf(rule, schemaTypes.of(schema) ?? DYN);
      if (!programs) continue;
      const { usesOldSelf } = programs;
      const old = usesOldSelf ? (oldValue?.(path) ?? undefined) : undefined;
      if (usesOldSelf && old === undefined && !rule.optionalOldSelf) continue;
      const oldSelf = old === undefined ? undefined : (): CelInput => asOldSelf(toCel(old, schema), rule);
      const result = programs.rule(self, oldSelf);
      // As on the server, no rule runs after one that went past a limit.
      spent += result.type === "too costly" ? Infinity : result.cost;
      const found =
        spent > RESOURCE_BUDGET
          ? [tooCostly(rule, result, path)]
          : problemsOf(rule, result, () => programs.message?.(self, oldSelf), path);
      const isFalse = result.type === "value" && result.value === false;
      problems.push(...found.map((problem) => ({ ...problem, rule: rule.rule, rulePath: path, usesOldSelf, isFalse })));
    }
  }

  function visit(schema: RenderedSchema | undefined, value: unknown, path: FieldPath): void {
    if (!schema || value === null || schema["x-kubeschemas-unchecked"]) return;
    checkOwnRules(schema, value, path);
    if (Array.isArray(value)) for (const [at, item] of value.entries()) visit(schema.items, item, [...path, at]);
    if (isRecord(value)) for (const key in value) visit(memberSchema(schema, key), value[key], [...path, key]);
  }

  visit(root, top, []);
  return problems;
}

/** The server makes up a name from `generateName` before any rule runs. */
function withName(resource: unknown): unknown {
  if (!isRecord(resource) || !isRecord(resource.metadata)) return resource;
  const { name, generateName } = resource.metadata;
  if (name || typeof generateName !== "string") return resource;
  return { ...resource, metadata: { ...resource.metadata, name: `${generateName.slice(0, 58)}bcdfg` } };
}

const asOldSelf = (old: CelInput, { optionalOldSelf }: Rule): CelInput =>
  optionalOldSelf ? OPTIONAL.wrap([celList([old]).get(0) ?? null]) : old;

interface Programs {
  usesOldSelf: boolean;
  rule: Program;
  message?: Program;
}

const compiledRules = new WeakMap<Rule, Programs>();

function programsOf(rule: Rule, self: Type): Programs | undefined {
  if (typeof rule?.rule !== "string") return undefined;
  if (!compiledRules.has(rule)) compiledRules.set(rule, compilePrograms(rule, self));
  return compiledRules.get(rule);
}

function compilePrograms({ rule = "", messageExpression, optionalOldSelf = false }: Rule, self: Type): Programs {
  const typed = compileRule(rule, self, optionalOldSelf);
  // The fault is the CRD's, and is reported there.
  if (typed instanceof CompileError) {
    const reason = `it does not compile: ${typed.message}`;
    return { usesOldSelf: false, rule: () => ({ type: "unchecked", reason, cost: 0 }) };
  }
  const message =
    typeof messageExpression === "string" ? compileRule(messageExpression, self, optionalOldSelf) : undefined;
  return {
    usesOldSelf: typed.usesOldSelf,
    rule: programOf(typed),
    message: message && !(message instanceof CompileError) ? programOf(message) : undefined,
  };
}

function problemsOf(rule: Rule, result: Evaluation, message: () => Evaluation | undefined, path: FieldPath): Problem[] {
  if (result.type === "value" && result.value === true) return [];
  if (result.type === "value" && result.value === false) {
    const field = typeof rule.fieldPath === "string" ? stepsOf(rule.fieldPath) : [];
    return [{ path: [...path, ...(field ?? [])], code: "cel-rule", message: messageOf(rule, message()) }];
  }
  if (result.type === "error")
    return [{ path, code: "cel-rule", message: `the rule ${nameOf(rule)} fails, because ${result.reason}` }];
  const reason = result.type === "unchecked" ? result.reason : "it gives neither true nor false";
  return [{ path, code: "unchecked", message: `the rule ${nameOf(rule)} is unchecked: ${reason}` }];
}

function tooCostly(rule: Rule, result: Evaluation, path: FieldPath): Problem {
  const [limit, whose] =
    result.type === "too costly" ? [RULE_BUDGET, "one rule"] : [RESOURCE_BUDGET, "a resource's rules"];
  const message = `the rule ${nameOf(rule)} goes past the limit of ${limit.toLocaleString("en")} on the cost of ${whose}`;
  return { path, code: "cel-rule", message };
}

const nameOf = ({ rule = "", message }: Rule): string => (typeof message === "string" ? `"${message}"` : shown(rule));

function messageOf({ rule = "", message }: Rule, result: Evaluation | undefined): string {
  const computed = result?.type === "value" && typeof result.value === "string" ? result.value.trim() : "";
  // The server takes no computed message of several lines, or of more than 5 KiB.
  if (computed && !computed.includes("\n") && computed.length <= 5 * 1024) return computed;
  return (typeof message === "string" && message.trim()) || `must satisfy the rule ${shown(rule)}`;
}

const LONGEST_SHOWN = 300;

/** A rule on one line, and without its regular expressions. */
function shown(rule: string): string {
  const bare = rule.replace(/\b(matches|find|findAll)\(\s*r?("""|'''|"|')(?:\\.|[^\\])*?\2/g, "$1(…");
  const line = bare.trim().replace(/\s+/g, " ");
  return `\`${line.length > LONGEST_SHOWN ? `${line.slice(0, LONGEST_SHOWN)}…` : line}\``;
}
