import type { CelInput } from "@bufbuild/cel";
import { isRecord } from "../../base/json.js";
import type { RenderedSchema } from "../../model/types.js";
import { memberSchema, withDefaults } from "../defaults.js";
import { type FieldPath, isWithin, type Problem } from "../problem.js";
import { programFor } from "./program.js";
import { toCel } from "./values.js";

interface Rule {
  rule: string;
  message?: string;
  messageExpression?: string;
  fieldPath?: string;
  optionalOldSelf?: boolean;
}

/**
 * Evaluates a custom resource's CEL rules as the server does on a create. A rule is left out where `known` has
 * a problem in its value: it would only tell of the same mistake again.
 */
export function checkRules(root: RenderedSchema, resource: unknown, known: readonly Problem[]): Problem[] {
  const problems: Problem[] = [];
  function visit(schema: RenderedSchema | undefined, value: unknown, path: FieldPath): void {
    if (!schema || value === null) return;
    const rules = schema["x-kubernetes-validations"];
    if (Array.isArray(rules) && !known.some((problem) => isWithin(problem.path, path))) {
      let converted: CelInput | undefined;
      const self = (): CelInput => (converted ??= toCel(value, schema));
      problems.push(...rules.flatMap((rule) => checkRule(rule, self, path)));
    }
    if (Array.isArray(value)) for (const [at, item] of value.entries()) visit(schema.items, item, [...path, at]);
    if (isRecord(value)) for (const key in value) visit(memberSchema(schema, key), value[key], [...path, key]);
  }
  visit(root, withDefaults(withName(resource), root), []);
  return problems;
}

/** The server makes up a name from `generateName` before any rule runs. */
function withName(resource: unknown): unknown {
  if (!isRecord(resource) || !isRecord(resource.metadata)) return resource;
  const { name, generateName } = resource.metadata;
  if (name || typeof generateName !== "string") return resource;
  return { ...resource, metadata: { ...resource.metadata, name: `${generateName.slice(0, 58)}bcdfg` } };
}

function checkRule(rule: Rule, self: () => CelInput, path: FieldPath): Problem[] {
  if (typeof rule?.rule !== "string") return [];
  const program = programFor(rule.rule);
  // A rule about a change does not apply to a create.
  if (program.usesOldSelf && !rule.optionalOldSelf) return [];
  const result = program.evaluate(self);
  if (result.type === "value" && result.value === true) return [];
  if (result.type === "value" && result.value === false) {
    return [{ path: [...path, ...stepsOf(rule.fieldPath)], code: "cel-rule", message: messageOf(rule, self) }];
  }
  const name = typeof rule.message === "string" ? `"${rule.message}"` : shown(rule.rule);
  if (result.type === "error")
    return [{ path, code: "cel-rule", message: `the rule ${name} fails, because ${result.reason}` }];
  const reason = result.type === "unchecked" ? result.reason : "it gives neither true nor false";
  return [{ path, code: "unchecked", message: `the rule ${name} is unchecked: ${reason}` }];
}

function messageOf({ rule, message, messageExpression }: Rule, self: () => CelInput): string {
  const result = typeof messageExpression === "string" ? programFor(messageExpression).evaluate(self) : undefined;
  const computed = result?.type === "value" && typeof result.value === "string" ? result.value.trim() : "";
  return computed || (typeof message === "string" && message.trim()) || `must satisfy the rule ${shown(rule)}`;
}

/** A rule on one line, and without its regular expressions. */
function shown(rule: string): string {
  const bare = rule.replace(/\b(matches|find|findAll)\(\s*r?("""|'''|"|')(?:\\.|[^\\])*?\2/g, "$1(…");
  return `\`${bare.trim().replace(/\s+/g, " ")}\``;
}

/** `.spec.ports` or `['a.b']`. */
function stepsOf(fieldPath: unknown): string[] {
  const steps = typeof fieldPath === "string" ? [...fieldPath.matchAll(/\.([^.[]+)|\['([^']*)'\]/g)] : [];
  return steps.map(([, plain, quoted]) => plain ?? quoted ?? "");
}
