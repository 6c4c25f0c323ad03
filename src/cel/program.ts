import { type CelInput, type CelValue, celEnv, celFunc, isCelError, plan } from "@bufbuild/cel";
import { reasonOf } from "../base/errors.js";
import { RULE_BUDGET, spend, spentSoFar, startSpending } from "./budget.js";
import { conversionFunctions } from "./differences/conversions.js";
import { expandMacros } from "./differences/macros.js";
import { operatorFunctions } from "./differences/operators.js";
import { stringFunctions } from "./differences/strings.js";
import { formatFunctions } from "./library/formats.js";
import { listFunctions } from "./library/lists.js";
import { networkFunctions } from "./library/network.js";
import { DYN, UNCHECKED_MARK } from "./library/opaque.js";
import { OPTIONAL, optionalFunctions } from "./library/optional.js";
import { quantityFunctions } from "./library/quantity.js";
import { regexFunctions } from "./library/regex.js";
import { semverFunctions } from "./library/semver.js";
import { urlFunctions } from "./library/url.js";
import type { TypedExpression } from "./type-check.js";

export type Evaluation = { cost: number } & (
  | { type: "value"; value: CelValue }
  /** The server would meet this error too. */
  | { type: "error"; reason: string }
  | { type: "too costly" }
  | { type: "unchecked"; reason: string }
);

/** `self` is a function, since a value may prove to have no form in CEL. */
export type Program = (self: () => CelInput, oldSelf?: () => CelInput) => Evaluation;

/** The least that the server charges for one turn of a loop. */
const STEP_COST = 3;

const step = celFunc("step_", [DYN], DYN, (value) => {
  spend(STEP_COST);
  return value;
});

const DIFFERENCES = [conversionFunctions, operatorFunctions, stringFunctions];
const KUBERNETES = [
  formatFunctions,
  listFunctions,
  networkFunctions,
  optionalFunctions,
  quantityFunctions,
  regexFunctions,
  semverFunctions,
  urlFunctions,
];
const environment = celEnv({ funcs: [...DIFFERENCES.flat(), ...KUBERNETES.flat(), step] });

/** `a || b` merges the errors of both sides. If one of them is ours, the server may have had an answer there. */
function ownError(error: unknown): Error | undefined {
  if (!(error instanceof Error)) return undefined;
  if (error instanceof RangeError || error instanceof TypeError) return error;
  if (error.message.endsWith(UNCHECKED_MARK) || error.message === "unresolved attribute") return error;
  return [error.cause].flat().map(ownError).find(Boolean);
}

function inPlainWords(reason: string): string {
  return reason
    .replace(/^field not found: (.*)/, "`$1` is not set")
    .replace(/^found no matching overload for '[_@]?(.*?)_?' applied to '(.*)'/, "`$1` does not apply to $2");
}

function outcomeOf(result: unknown): Evaluation {
  const cost = spentSoFar();
  if (cost > RULE_BUDGET) return { type: "too costly", cost };
  if (!(result instanceof Error || isCelError(result))) return { type: "value", value: result as CelValue, cost };
  const own = ownError(result);
  return own
    ? { type: "unchecked", reason: own.message.replace(UNCHECKED_MARK, ""), cost }
    : { type: "error", reason: inPlainWords(reasonOf(result)), cost };
}

/** `variables` is a function for the same reason as `self`. */
export type Evaluator = (variables: () => Record<string, CelInput>) => Evaluation;

export function evaluatorOf({ expr, types }: TypedExpression): Evaluator {
  const run = plan(environment, expandMacros(expr, types));
  return (variables) => {
    startSpending();
    let result: unknown;
    try {
      result = run(variables());
    } catch (error) {
      result = error;
    }
    return outcomeOf(result);
  };
}

/** A CRD's rule. Without `oldSelf` it is evaluated as on a create. */
export function programOf(typed: TypedExpression): Program {
  const evaluate = evaluatorOf(typed);
  return (self, oldSelf) => evaluate(() => ({ self: self(), oldSelf: oldSelf ? oldSelf() : OPTIONAL.wrap([]) }));
}
