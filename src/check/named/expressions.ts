import { series } from "../../base/text.js";
import { compile } from "../../cel/compile.js";
import { CompileError, parseExpression } from "../../cel/differences/syntax.js";
import { NoSuchOverload } from "../../cel/overloads.js";
import { DYN, showType, type Type } from "../../cel/types.js";
import type { ExpressionScope } from "../../facts/check.js";
import type { Field } from "../../facts/field.js";
import type { Problem } from "../problem.js";
import { mayBeBetterKnown, objectWith, TYPED_VARIABLES, typeAsVariable } from "./expression-types.js";

/** The server knows no types within these, so a bare field of one is never of the type that it asks for. */
const UNTYPED_FIELD = /^\s*(object|oldObject|params)(\.\w+)*\s*$/;

/** The faults that the server finds when it compiles the CEL of a policy, a webhook or a device selector. */
export function expressionProblems(expressions: readonly [Field, ExpressionScope][]): Problem[] {
  return expressions.flatMap(([{ text, path }, scope]): Problem[] => {
    const message = text.trim() && faultIn(text, scope);
    return message ? [{ path, code: "bad-value", message }] : [];
  });
}

function faultIn(source: string, scope: ExpressionScope): string | undefined {
  if (scope.isPatch) return scope.isTyped ? undefined : syntaxFault(source);
  const untyped = untypedFault(source, scope);
  if (!scope.isTyped) return untyped;
  // Another check tells of that.
  return untyped ? undefined : typedFault(source, scope);
}

/** These expressions have functions that a CRD's rules lack, such as those of `authorizer`. */
function doesNotCompile(error: CompileError): string | undefined {
  return error instanceof NoSuchOverload ? undefined : `does not compile: ${error.message}`;
}

function syntaxFault(source: string): string | undefined {
  try {
    parseExpression(source);
    return undefined;
  } catch (error) {
    return error instanceof CompileError ? doesNotCompile(error) : undefined;
  }
}

function untypedFault(source: string, scope: ExpressionScope): string | undefined {
  const declared = Object.fromEntries((scope.declared ?? []).map((variable) => [variable.get("name").text, DYN]));
  const compiled = compile(source, variablesOf(scope, {}, declared));
  if (compiled instanceof CompileError) return doesNotCompile(compiled);
  return resultFault(compiled.type, scope, UNTYPED_FIELD.test(source));
}

function typedFault(source: string, scope: ExpressionScope): string | undefined {
  const { declared, vague } = declaredTypes(scope);
  const compiled = compile(source, variablesOf(scope, TYPED_VARIABLES, declared));
  if (compiled instanceof CompileError) return doesNotCompile(compiled);
  const isSure = !mayBeBetterKnown(compiled, vague);
  if (isSure && compiled.mixedLiteral) return `does not compile: ${compiled.mixedLiteral}`;
  return resultFault(compiled.type, scope, isSure);
}

/** A policy's variable has the type of its expression, which may use those before it. */
function declaredTypes(scope: ExpressionScope): { declared: Record<string, Type>; vague: Set<string> } {
  const [declared, vague] = [Object.create(null) as Record<string, Type>, new Set<string>()];
  for (const variable of scope.declared ?? []) {
    const name = variable.get("name").text;
    const compiled = compile(variable.get("expression").text, variablesOf(scope, TYPED_VARIABLES, declared));
    const isVague = compiled instanceof CompileError || mayBeBetterKnown(compiled, vague);
    declared[name] = compiled instanceof CompileError ? DYN : typeAsVariable(compiled.type);
    if (isVague) vague.add(name);
  }
  return { declared, vague };
}

/** `isSure` says that a result of no known type has none for the server either. */
function resultFault(type: Type, { results }: ExpressionScope, isSure: boolean): string | undefined {
  const shown = showType(type);
  if (!results || results.includes(type.name) || results.includes(shown)) return undefined;
  const wanted = `must give a ${series(
    results.filter((result) => result !== "dyn"),
    "or",
  )}`;
  if (shown !== "dyn") return `${wanted}, not ${shown}`;
  return isSure ? `${wanted}, but its type is not known: compare or convert it` : undefined;
}

function variablesOf(
  scope: ExpressionScope,
  known: Readonly<Record<string, Type>>,
  declared: Record<string, Type>,
): Record<string, Type> {
  const types = Object.fromEntries(scope.variables.map((name) => [name, known[name] ?? DYN]));
  return scope.declared ? { ...types, variables: objectWith(declared) } : types;
}
