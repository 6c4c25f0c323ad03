import { parse } from "@bufbuild/cel";
import { isRecord, mapValues } from "../../base/json.js";
import type { Type } from "../types.js";
import { type Expr, markedOptional, nameOf, OPTIONAL_FIELD } from "./syntax.js";

// The package lacks the optional values and most macros of Kubernetes. They are spelt here in terms that it has.

/** Runs `body` for each index or key A of T, with its value as B. */
const forPairs = (macro: string, body: string): string =>
  `T.pairs_().${macro}(p_, [step_(p_)[0]].map(A, [p_[1]].map(B, ${body})[0])[0])`;

/** Method calls by name and number of arguments. T is the target, and A to D are the arguments. */
const MACROS: Record<string, string> = {
  "orValue/1": "[T].map(o_, o_.hasValue() ? o_.value() : A)[0]",
  "or/1": "[T].map(o_, o_.hasValue() ? o_ : A)[0]",
  "optMap/2": "[T].map(o_, o_.hasValue() ? optional.of([o_.value()].map(A, B)[0]) : o_)[0]",
  "optFlatMap/2": "[T].map(o_, o_.hasValue() ? [o_.value()].map(A, B)[0] : o_)[0]",
  "sortBy/2": "[T].map(l_, l_.sortByKeys_(l_.map(A, step_(B))))[0]",
  "all/3": forPairs("all", "C"),
  "exists/3": forPairs("exists", "C"),
  "exists_one/3": forPairs("exists_one", "C"),
  "existsOne/3": forPairs("exists_one", "C"),
  "transformList/3": forPairs("map", "C"),
  "transformList/4": `${forPairs("map", "C ? [D] : []")}.flatten()`,
  "transformMap/3": `${forPairs("map", "{A: C}")}.merged_()`,
  "transformMap/4": `${forPairs("map", "C ? {A: D} : {}")}.merged_()`,
  "transformMapEntry/3": `${forPairs("map", "C")}.merged_()`,
  "transformMapEntry/4": `${forPairs("map", "C ? D : {}")}.merged_()`,
  [`${OPTIONAL_FIELD}/1`]: "T.optionalMember_(A)",
};

/** The type of an object whose members are computed when they are read, as a policy's `variables` are. */
export const LAZY_OBJECT = "variables";

/** The server picks `sum` by the declared type of the items, which decides the sum of none. */
const ZEROS: Record<string, string> = { double: "0.0", uint: "0u", duration: "duration('0s')" };

/** A copy of a syntax tree, with `change` applied to each expression after those within it. */
function rewrite(tree: unknown, change: (expr: Expr, original: Expr) => Expr): unknown {
  if (Array.isArray(tree)) return tree.map((each) => rewrite(each, change));
  if (!isRecord(tree) || tree instanceof Uint8Array) return tree;
  const copy = mapValues(tree, (each) => rewrite(each, change));
  return copy.$typeName === "cel.expr.Expr" ? change(copy as Expr, tree as Expr) : copy;
}

function fill(template: string, holes: Record<string, Expr | undefined>): Expr {
  return rewrite(parse(template).expr, (expr) => {
    const { exprKind } = expr;
    if (exprKind.case === "comprehensionExpr")
      exprKind.value.iterVar = nameOf(holes[exprKind.value.iterVar]) ?? exprKind.value.iterVar;
    return holes[nameOf(expr) ?? ""] ?? expr;
  }) as Expr;
}

type TypeOf = (expr: Expr | undefined) => Type | undefined;

/** The tree that the package evaluates. `types` has the type of each expression within `root`. */
export function expandMacros(root: Expr, types: ReadonlyMap<Expr, Type>): Expr {
  const expandedTypes = new Map<Expr | undefined, Type | undefined>();
  return rewrite(root, (expr, original) => {
    const expanded = expand(expr, (each) => expandedTypes.get(each));
    expandedTypes.set(expanded, types.get(original));
    return expanded;
  }) as Expr;
}

function expand(expr: Expr, typeOf: TypeOf): Expr {
  const { exprKind } = expr;
  switch (exprKind.case) {
    case "selectExpr": {
      const { field, operand, testOnly } = exprKind.value;
      // Only within a call does the package turn what is thrown into an error that `||` can absorb.
      if (typeOf(operand)?.name === LAZY_OBJECT && !testOnly)
        return fill(`T.optionalMember_("${field}").value()`, { T: operand });
      // Once a path is optional, so is each further step.
      if (typeOf(operand)?.name !== "optional") return expr;
      return fill(`T.optionalMember_("${field}")${testOnly ? ".hasValue()" : ""}`, { T: operand });
    }
    case "callExpr":
      return expandCall(exprKind.value.function, exprKind.value.target, exprKind.value.args, typeOf) ?? expr;
    case "listExpr":
      return exprKind.value.elements.some(markedOptional) ? optionalItems(exprKind.value.elements) : expr;
    case "structExpr": {
      if (exprKind.value.messageName) return expr;
      const entries = exprKind.value.entries.map(({ keyKind, value }) => ({ A: keyKind.value as Expr, B: value }));
      return entries.some(({ A }) => markedOptional(A)) ? optionalEntries(entries) : expr;
    }
    case "comprehensionExpr":
      exprKind.value.loopCondition = fill("step_(T)", { T: exprKind.value.loopCondition });
      return expr;
    default:
      return expr;
  }
}

function expandCall(name: string, T: Expr | undefined, args: Expr[], typeOf: TypeOf): Expr | undefined {
  const [A, B, C, D] = args;
  if (name === "_[_]" && (markedOptional(B) || typeOf(A)?.name === "optional"))
    return fill("A.optionalMember_(B)", { A, B: markedOptional(B) ?? B });
  if (name === "sum") return fill(`T.sum(${ZEROS[typeOf(T)?.parameters[0]?.name ?? ""] ?? "0"})`, { T });
  const template = T && MACROS[`${name}/${args.length}`];
  return template ? fill(template, { T, A, B, C, D }) : undefined;
}

const concatenated = (lists: Expr[]): Expr => lists.reduce((A, B) => fill("A + B", { A, B }));

function optionalItems(items: Expr[]): Expr {
  const listOf = (item: Expr): Expr =>
    fill(markedOptional(item) ? "[A].unwrapOpt()" : "[A]", { A: markedOptional(item) ?? item });
  return concatenated(items.map(listOf));
}

function optionalEntries(entries: { A: Expr; B: Expr | undefined }[]): Expr {
  const maps = entries.map(({ A, B }) =>
    fill(markedOptional(A) ? "[B].unwrapOpt().map(v_, {A: v_})" : "[{A: B}]", { A: markedOptional(A) ?? A, B }),
  );
  return fill("T.merged_()", { T: concatenated(maps) });
}
