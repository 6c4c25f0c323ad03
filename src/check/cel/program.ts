import { type CelInput, type CelValue, celEnv, celFunc, isCelError, plan } from "@bufbuild/cel";
import { strings } from "@bufbuild/cel/ext";
import { reasonOf } from "../../base/errors.js";
import { listFunctions } from "./library/lists.js";
import { networkFunctions } from "./library/network.js";
import { DYN, SERVER_ERROR } from "./library/opaque.js";
import { OPTIONAL, optionalFunctions } from "./library/optional.js";
import { quantityFunctions } from "./library/quantity.js";
import { textFunctions } from "./library/text.js";
import { urlFunctions } from "./library/url.js";
import { parseRule } from "./syntax.js";

export type Evaluation =
  | { type: "value"; value: CelValue }
  /** The server would meet this error too. */
  | { type: "error"; reason: string }
  | { type: "unchecked"; reason: string };

export interface Program {
  usesOldSelf: boolean;
  /** `self` is a function, since a value may prove to have no form in CEL. */
  evaluate(self: () => CelInput): Evaluation;
}

/** The server gives a rule a budget of the same size, in units of which a step takes several. */
const STEP_BUDGET = 1_000_000;
let steps = 0;

const spend = celFunc("spend_", [DYN], DYN, (range) => {
  steps += (range as { size?: number } | null)?.size ?? 0;
  if (steps > STEP_BUDGET) throw new Error(`it takes more than ${STEP_BUDGET.toLocaleString("en")} steps`);
  return range;
});

const KUBERNETES = [listFunctions, networkFunctions, optionalFunctions, quantityFunctions, textFunctions, urlFunctions];
const environment = celEnv({ funcs: [...strings, ...KUBERNETES.flat(), spend] });

/** The library's errors that come from the value, and not from something that the library lacks. */
const SHARED_ERROR = /^field not found|out of bounds|(divide|modulus) by zero|int overflow|^Failed to parse duration/;

/** `a || b` merges the errors of both sides. If one of them is ours, the server may have had an answer there. */
function ownError(error: unknown): unknown {
  const [{ cause }, reason] = [error as Error, reasonOf(error)];
  const merged = Array.isArray(cause) ? cause.map(ownError).find(Boolean) : undefined;
  return merged ?? (SHARED_ERROR.test(reason) || reason.startsWith(SERVER_ERROR) ? undefined : error);
}

function inPlainWords(reason: string): string {
  const name = /^unbound function: (.*)|no matching overload for '(\w*[a-z])'/.exec(reason);
  if (name) return name[1] ? `${name[1]}() is not supported` : `this use of ${name[2]}() is not supported`;
  return reason.includes("no matching overload") ? "an operation on these values is not supported" : reason;
}

function failed(error: unknown): Evaluation {
  const own = ownError(error);
  const reason = reasonOf(error).replace(SERVER_ERROR, "");
  if (!own) return { type: "error", reason: reason.replace(/^field not found: (.*)/, "`$1` is not set") };
  return { type: "unchecked", reason: inPlainWords(reasonOf(own)) };
}

function compile(source: string): Program {
  try {
    const { expr, variables } = parseRule(source);
    const run = plan(environment, expr);
    const evaluate = (self: () => CelInput): Evaluation => {
      steps = 0;
      try {
        const value = run({ self: self(), oldSelf: OPTIONAL.wrap([]) });
        return isCelError(value) ? failed(value) : { type: "value", value };
      } catch (error) {
        return { type: "unchecked", reason: reasonOf(error) };
      }
    };
    return { usesOldSelf: variables.has("oldSelf"), evaluate };
  } catch {
    const evaluate = (): Evaluation => ({ type: "unchecked", reason: "its syntax is not supported" });
    return { usesOldSelf: false, evaluate };
  }
}

const programs = new Map<string, Program>();

export function programFor(source: string): Program {
  const program = programs.get(source) ?? compile(source);
  programs.set(source, program);
  return program;
}
