import { parse } from "@bufbuild/cel";
import { isRecord, mapValues } from "../../base/json.js";
import { unsupported } from "./library/opaque.js";

// Kubernetes has syntax and macros that the library lacks. They are spelt here in terms that it has.

export type Expr = NonNullable<ReturnType<typeof parse>["expr"]>;

const LITERAL_OR_COMMENT =
  /\bb?r(?:""".*?"""|'''.*?'''|"[^"]*"|'[^']*')|"""(?:\\.|.)*?"""|'''(?:\\.|.)*?'''|"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|\/\/[^\n]*/;
const TOKEN = new RegExp(`${LITERAL_OR_COMMENT.source}|\\.\\?\\s*\\w+|\\[\\s*\\?|[[\\]]`, "gis");

/** `a.?b` and `a[?b]` become calls. */
function spellOptionals(source: string): string {
  const closers: string[] = [];
  return source.replace(TOKEN, (token) => {
    if (token.startsWith(".?")) return `.optionalMember_("${token.slice(2).trim()}")`;
    if (token === "]") return closers.pop() ?? token;
    if (!token.startsWith("[")) return token.startsWith("//") ? "" : token;
    closers.push(token === "[" ? "]" : ")");
    return token === "[" ? token : ".optionalMember_(";
  });
}

/** Method calls by name and number of arguments. T is the target, and A, B and C are the arguments. */
const MACROS: Record<string, string> = {
  "orValue/1": "[T].map(o_, o_.hasValue() ? o_.value() : A)[0]",
  "or/1": "[T].map(o_, o_.hasValue() ? o_ : A)[0]",
  "optMap/2": "[T].map(o_, o_.hasValue() ? optional.of([o_.value()].map(A, B)[0]) : o_)[0]",
  "optFlatMap/2": "[T].map(o_, o_.hasValue() ? [o_.value()].map(A, B)[0] : o_)[0]",
  ...Object.fromEntries(
    ["all", "exists", "exists_one", "existsOne"].map((name) => [
      `${name}/3`,
      `T.pairs_().${name}(p_, [p_[0]].all(A, [p_[1]].all(B, C)))`,
    ]),
  ),
  "transformList/3": "T.pairs_().map(p_, [p_[0]].map(A, [p_[1]].map(B, C)[0])[0])",
};

/** A copy of a syntax tree, with `change` applied to each expression after those within it. */
function rewrite(tree: unknown, change: (expr: Expr) => Expr): unknown {
  if (Array.isArray(tree)) return tree.map((each) => rewrite(each, change));
  if (!isRecord(tree) || tree instanceof Uint8Array) return tree;
  const copy = mapValues(tree, (each) => rewrite(each, change));
  return copy.$typeName === "cel.expr.Expr" ? change(copy as Expr) : copy;
}

const nameOf = (expr: Expr | undefined): string | undefined =>
  expr?.exprKind.case === "identExpr" ? expr.exprKind.value.name : undefined;

function fill(template: string, holes: Record<string, Expr | undefined>): Expr {
  return rewrite(parse(template).expr, (expr) => {
    const { exprKind } = expr;
    if (exprKind.case === "comprehensionExpr" && exprKind.value.iterVar in holes) {
      exprKind.value.iterVar = nameOf(holes[exprKind.value.iterVar]) ?? unsupported("this loop variable");
    }
    return holes[nameOf(expr) ?? ""] ?? expr;
  }) as Expr;
}

const isOptional = (expr: Expr | undefined): boolean =>
  expr?.exprKind.case === "callExpr" && expr.exprKind.value.function === "optionalMember_";

function expand(expr: Expr): Expr {
  const { exprKind } = expr;
  // Once a path is optional, so is each further step.
  if (exprKind.case === "selectExpr" && isOptional(exprKind.value.operand)) {
    const { field, operand, testOnly } = exprKind.value;
    return fill(`T.optionalMember_("${field}")${testOnly ? ".hasValue()" : ""}`, { T: operand });
  }
  if (exprKind.case !== "callExpr") return expr;
  const { function: name, target, args } = exprKind.value;
  const [A, B, C] = args;
  if (name === "_[_]" && isOptional(A)) return fill("A.optionalMember_(B)", { A, B });
  const template = target && MACROS[`${name}/${args.length}`];
  return template ? fill(template, { T: target, A, B, C }) : expr;
}

/** Each step of a loop is counted, so that no rule can run for ever. */
function metered(expr: Expr): Expr {
  const { exprKind } = expr;
  if (exprKind.case === "comprehensionExpr")
    exprKind.value.iterRange = fill("spend_(T)", { T: exprKind.value.iterRange });
  return expr;
}

export function parseRule(source: string): { expr: Expr; variables: Set<string> } {
  const variables = new Set<string>();
  const expanded = rewrite(parse(spellOptionals(source)).expr, (expr) => {
    variables.add(nameOf(expr) ?? "");
    return expand(expr);
  });
  return { expr: rewrite(expanded, metered) as Expr, variables };
}
