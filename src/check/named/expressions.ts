import { series } from "../../base/text.js";
import { compile } from "../../cel/compile.js";
import { CompileError, parseExpression } from "../../cel/differences/syntax.js";
import { UnknownFunction } from "../../cel/type-check.js";
import { DYN, showType, type Type, typeNamed } from "../../cel/types.js";
import type { ExpressionScope } from "../../facts/check.js";
import type { Field } from "../../facts/field.js";
import type { Problem } from "../problem.js";

/** The server knows no types within these, so a bare field of one is never of the type that it asks for. */
const UNTYPED_FIELD = /^\s*(object|oldObject|params)(\.\w+)*\s*$/;

/** The faults that the server finds when it compiles the CEL of a policy, a webhook or a device selector. */
export function expressionProblems(expressions: readonly [Field, ExpressionScope][]): Problem[] {
  return expressions.flatMap(([{ text, path }, scope]): Problem[] => {
    const message = text.trim() && (scope.isPatch ? syntaxFault(text) : faultIn(text, scope));
    return message ? [{ path, code: "bad-value", message }] : [];
  });
}

const doesNotCompile = ({ message }: CompileError): string => `does not compile: ${message}`;

function syntaxFault(source: string): string | undefined {
  try {
    parseExpression(source);
    return undefined;
  } catch (error) {
    return error instanceof CompileError ? doesNotCompile(error) : undefined;
  }
}

function faultIn(source: string, scope: ExpressionScope): string | undefined {
  const compiled = compile(source, variablesOf(scope));
  if (compiled instanceof CompileError) {
    // These expressions have functions that a CRD's rules lack, such as those of `authorizer`.
    const mayBeKnown = compiled instanceof UnknownFunction || compiled.message.startsWith("there is no");
    return mayBeKnown ? undefined : doesNotCompile(compiled);
  }
  const { type } = compiled;
  if (!scope.results || scope.results.includes(type.name)) return undefined;
  const wanted = `must give a ${series(scope.results, "or")}`;
  if (showType(type) !== "dyn") return `${wanted}, not ${showType(type)}`;
  return UNTYPED_FIELD.test(source) ? `${wanted}, but the field's type is not known: compare or convert it` : undefined;
}

function variablesOf({ variables, declared }: ExpressionScope): Record<string, Type> {
  const types = Object.fromEntries(variables.map((name) => [name, DYN]));
  if (!declared) return types;
  return { ...types, variables: { ...typeNamed("object"), fields: new Map(declared.map((name) => [name, DYN])) } };
}
