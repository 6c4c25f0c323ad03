import type { CelInput } from "@bufbuild/cel";
import type { FieldPath } from "../../base/path.js";
import { remembered } from "../../base/sharing.js";
import { compile } from "../../cel/compile.js";
import { LAZY_OBJECT } from "../../cel/differences/macros.js";
import { lazyMap } from "../../cel/differences/operators.js";
import { CompileError } from "../../cel/differences/syntax.js";
import { type Dynamic, dynamicToCel, notKnown } from "../../cel/dynamic.js";
import { leaveUnchecked, serverError } from "../../cel/library/opaque.js";
import { type Evaluation, type Evaluator, evaluatorOf } from "../../cel/program.js";
import { DYN, type Type, typeNamed } from "../../cel/types.js";
import { Field } from "../../facts/field.js";

/** What one of a policy's expressions has against a request. */
export interface Objection {
  /** "broken" denies unless the policy's `failurePolicy` is Ignore. */
  type: "false" | "broken" | "unchecked";
  /** The field of the object that the expression read last, which is mostly the one at fault. */
  path: FieldPath;
  /** The policy's own words, which hold no value of the request. */
  fixed: string;
  /** Words that may quote values. */
  detail?: string | undefined;
  /** It denies whatever the binding's actions are. */
  isOfAudit?: boolean;
}

interface Validation {
  evaluate: Evaluator;
  source: string;
  message: string;
  computeMessage: Evaluator | undefined;
}

interface CompiledPolicy {
  variables: Map<string, Evaluator>;
  conditions: Validation[];
  validations: Validation[];
  audits: Validation[];
}

const TOP_LEVEL = ["object", "oldObject", "params", "request", "namespaceObject"];

const compiled = remembered((spec: object): CompiledPolicy => {
  const fields = new Map<string, Type>();
  const scope = {
    ...Object.fromEntries(TOP_LEVEL.map((name) => [name, DYN])),
    variables: { ...typeNamed(LAZY_OBJECT), fields },
  };

  function compileExpression(source: string): { evaluate: Evaluator; type: Type } {
    const typed = compile(source, scope);
    if (!(typed instanceof CompileError)) return { evaluate: evaluatorOf(typed), type: typed.type };
    // A fault of the policy is reported at the policy.
    const reason = /\bauthorizer\b/.test(source)
      ? "it rests on the rights of the requesting user"
      : `it does not compile: ${typed.message}`;
    return { evaluate: () => ({ type: "unchecked", reason, cost: 0 }), type: DYN };
  }

  function validation(entry: Field, member = "expression"): Validation {
    const [source, computed] = [entry.get(member).text, entry.get("messageExpression").text];
    const computeMessage = computed ? compileExpression(computed).evaluate : undefined;
    return {
      evaluate: compileExpression(source).evaluate,
      source,
      message: entry.get("message").text.trim(),
      computeMessage,
    };
  }

  const policy = new Field(spec);
  const variables = new Map<string, Evaluator>();
  for (const variable of policy.get("variables").items) {
    const { evaluate, type } = compileExpression(variable.get("expression").text);
    variables.set(variable.get("name").text, evaluate);
    fields.set(variable.get("name").text, type);
  }
  return {
    variables,
    conditions: policy.get("matchConditions").items.map((entry) => validation(entry)),
    validations: policy.get("validations").items.map((entry) => validation(entry)),
    audits: policy.get("auditAnnotations").items.map((entry) => validation(entry, "valueExpression")),
  };
});

/** Evaluates a policy's `spec` for one request and one of its params. */
export function objectionsOf(spec: object, given: readonly Dynamic[]): Objection[] {
  const policy = compiled(spec);
  const run = new PolicyRun(policy, given);
  const conditions = policy.conditions.map((condition) => run.objection(condition, true));
  if (conditions.some((objection) => objection?.type === "false")) return [];
  // A condition that is not known might be false, and then none of the others' errors counts.
  const unsure = conditions.find((objection) => objection?.type === "unchecked");
  const broken = conditions.find((objection) => objection?.type === "broken");
  if (broken) return [unsure ?? broken];

  const audits = policy.audits.map((audit) => run.objection(audit)).filter((objection) => objection?.type === "broken");
  const objections = [
    ...policy.validations.flatMap((validation) => run.objection(validation) ?? []),
    ...audits.map((objection) => ({ ...(objection as Objection), isOfAudit: true })),
  ];
  return unsure && objections.length > 0 ? [unsure] : objections;
}

class PolicyRun {
  private lastRead: FieldPath = [];
  private readonly values = new Map<string, () => CelInput>();
  /** A variable is evaluated once, when it is first read. */
  private readonly results = new Map<string, { evaluation: Evaluation; lastRead: FieldPath }>();

  constructor(policy: CompiledPolicy, given: readonly Dynamic[]) {
    const onRead = (path: FieldPath): void => {
      this.lastRead = path;
    };
    for (const each of given)
      this.values.set(each.name, () => dynamicToCel(each.name === "object" ? { ...each, onRead } : each));
    const makers = [...policy.variables].map(
      ([name, evaluate]) => [name, () => this.variable(name, evaluate)] as const,
    );
    this.values.set("variables", () => lazyMap(new Map(makers)));
  }

  objection({ evaluate, source, message, computeMessage }: Validation, isCondition = false): Objection | undefined {
    this.lastRead = [];
    const result = evaluate(() => this.scope(isCondition));
    const path = this.lastRead;
    const expression = `\`${source.trim().replace(/\s+/g, " ").slice(0, LONGEST_SHOWN)}\``;
    if (result.type === "unchecked") return { type: "unchecked", path: [], fixed: result.reason };
    if (result.type === "too costly")
      return { type: "broken", path, fixed: `${expression} goes past the limit on its cost` };
    if (result.type === "error")
      return {
        type: "broken",
        path,
        fixed: `${expression} fails`,
        detail: `${expression} fails, because ${result.reason}`,
      };
    if (result.value === true) return undefined;
    const computed = computeMessage?.(() => this.scope(false));
    const text = computed?.type === "value" && typeof computed.value === "string" ? computed.value.trim() : "";
    return {
      type: "false",
      path,
      fixed: message || `${expression} is false`,
      detail: text && !text.includes("\n") ? text : undefined,
    };
  }

  /** Each member is made when it is read. The server gives a match condition no Namespace. */
  private scope(isCondition: boolean): Record<string, CelInput> {
    const scope = {};
    for (const [name, make] of this.values) {
      const get = isCondition && name === "namespaceObject" ? () => notKnown(name) : make;
      Object.defineProperty(scope, name, { get, enumerable: true });
    }
    return scope;
  }

  private variable(name: string, evaluate: Evaluator): CelInput {
    const known = this.results.get(name) ?? { evaluation: evaluate(() => this.scope(false)), lastRead: this.lastRead };
    this.results.set(name, known);
    this.lastRead = known.lastRead;
    const { evaluation } = known;
    if (evaluation.type === "value") return evaluation.value;
    if (evaluation.type === "unchecked") return leaveUnchecked(evaluation.reason);
    return serverError(evaluation.type === "error" ? evaluation.reason : `the variable ${name} costs too much`);
  }
}

const LONGEST_SHOWN = 200;
