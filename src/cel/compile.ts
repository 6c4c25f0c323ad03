import { remembered } from "../base/sharing.js";
import { plural } from "../base/text.js";
import { patternFault } from "../schema/go-patterns.js";
import { FORMAT_CLAUSE } from "./differences/format.js";
import { CompileError, childrenOf, type Expr, parseExpression, textOf } from "./differences/syntax.js";
import { programOf } from "./program.js";
import { checkTypes, type TypedExpression } from "./type-check.js";
import { type Type, typeNamed } from "./types.js";

/** Real CRDs repeat their rules in every version. */
const parsed = new Map<string, Expr>();

const compiledFor = remembered(
  (_self: Type, _hasOptionalOldSelf: boolean) => new Map<string, TypedExpression | CompileError>(),
  (hasOptionalOldSelf) => hasOptionalOldSelf,
);

/** Compiles a CRD's rule or message, for a value of the type `self`. */
export function compileRule(source: string, self: Type, hasOptionalOldSelf: boolean): TypedExpression | CompileError {
  const known = compiledFor(self, hasOptionalOldSelf);
  const oldSelf = hasOptionalOldSelf ? typeNamed("optional", self) : self;
  const result = known.get(source) ?? compile(source, { self, oldSelf });
  known.set(source, result);
  return result;
}

/** Compiles an expression as the server does. Gives the fault, if the server finds one. */
export function compile(source: string, variables: Record<string, Type>): TypedExpression | CompileError {
  try {
    const expr = parsed.get(source) ?? parseExpression(source);
    parsed.set(source, expr);
    const typed = checkTypes(expr, variables);
    checkLiterals(expr, typed);
    return typed;
  } catch (error) {
    if (error instanceof RangeError) return new CompileError("it is nested too deeply");
    if (error instanceof CompileError) return error;
    throw error;
  }
}

const TAKES_PATTERN = /^(matches|find|findAll)$/;
const CONVERTS = /^(int|uint|double|bool|duration|timestamp)$/;

/** The server compiles a literal pattern, and converts a literal, along with the rule. */
function checkLiterals(expr: Expr, typed: TypedExpression): void {
  const children = childrenOf(expr);
  const name = expr.exprKind.case === "callExpr" ? expr.exprKind.value.function : "";
  const pattern = TAKES_PATTERN.test(name) ? textOf(children[1]) : undefined;
  const fault = pattern && patternFault(pattern);
  if (fault) throw new CompileError(`its pattern is not valid RE2: ${fault}`);
  if (name === "format") checkFormat(children, typed);
  if (CONVERTS.test(name) && textOf(children[0]) !== undefined) {
    const result = programOf({ ...typed, expr })(() => null);
    if (result.type === "error") throw new CompileError(result.reason);
  }
  for (const child of children) checkLiterals(child, typed);
}

/** The types that each clause of `format()` takes. */
const CLAUSES: Record<string, RegExp> = {
  s: /^(?!object|optional|[A-Z])/,
  d: /^u?int$/,
  o: /^u?int$/,
  b: /^(u?int|bool)$/,
  x: /^(u?int|string|bytes)$/,
  X: /^(u?int|string|bytes)$/,
  f: /^(double|string)$/,
  e: /^(double|string)$/,
};

/** The server compares a literal template with a literal list of values. */
function checkFormat([template, list]: Expr[], { types }: TypedExpression): void {
  const text = textOf(template);
  if (text === undefined || list?.exprKind.case !== "listExpr") return;
  const values = childrenOf(list).map((value) => types.get(value)?.name ?? "dyn");
  const clauses = [...text.matchAll(FORMAT_CLAUSE)].filter(([clause]) => clause !== "%%");
  if (clauses.length !== values.length)
    throw new CompileError(
      `\`format()\` has ${plural(clauses.length, "clause")} and ${plural(values.length, "value")}`,
    );
  for (const [at, [clause, , verb = ""]] of clauses.entries()) {
    const type = values[at] as string;
    const fits = type === "dyn" || type === "unknown" ? verb in CLAUSES : CLAUSES[verb]?.test(type);
    if (!fits) throw new CompileError(`\`${clause}\` in \`format()\` does not take ${type}`);
  }
}
