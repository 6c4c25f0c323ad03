import { childrenOf, type Expr, nameOf } from "./differences/syntax.js";
import type { TypedExpression } from "./type-check.js";

// The server estimates the worst cost of a rule from the limits in the schema. This is a lower bound on its figure:
// a size that is not known here counts as 0.

/** To go through text costs 1 for every 10 bytes. */
const traversal = (size: number): number => Math.floor(size / 10);

/** The cost of a call from the sizes of its target and arguments, where that is more than a constant. */
const COSTS: [name: RegExp, cost: (sizes: [number, number], types: string[]) => number][] = [
  [/^(matches|find|findAll)$/, ([text, pattern]) => traversal(text) * Math.ceil(pattern / 4)],
  [/^contains$/, ([text, part], [type]) => (type === "string" ? traversal(text) * Math.ceil(part / 10) : 0)],
  [/^(startsWith|endsWith)$/, ([, part]) => traversal(part)],
  [/^_(==|!=|<|<=|>|>=)_$/, (sizes) => traversal(Math.min(...sizes))],
  [/^_\+_$/, ([left, right], [type]) => (type === "string" ? traversal(left + right) : 0)],
  [/^@in$/, ([, size], [, type]) => (type === "list" ? size : 0)],
  [/^(isSorted|sum|min|max|indexOf|lastIndexOf)$/, ([size], [type]) => (type === "list" ? size : traversal(size))],
  [/^(lowerAscii|upperAscii|substring|trim|url|quantity|ip|cidr|isIP|isCIDR)$/, ([text]) => traversal(text)],
  [/^(replace|split)$/, ([text]) => 2 * traversal(text)],
];

const sum = (numbers: number[]): number => numbers.reduce((total, each) => total + each, 0);

export function leastEstimate({ expr: root, types }: TypedExpression): number {
  const sizeOf = (expr: Expr | undefined): number => (expr && types.get(expr)?.maxSize) ?? 0;

  function callCost(name: string, args: Expr[]): number {
    const [first = 0, ...rest] = args.map(costOf);
    if (name === "_?_:_") return first + Math.max(...rest);
    const hasTwoVariables = args.length > 3 && nameOf(args[1]) && !types.has(args[1] as Expr);
    if (hasTwoVariables) return first + sizeOf(args[0]) * (1 + sum(rest));
    const names = args.map((each) => types.get(each)?.name ?? "");
    const own = COSTS.find(([pattern]) => pattern.test(name))?.[1]([sizeOf(args[0]), sizeOf(args[1])], names);
    return first + sum(rest) + (own ?? 0);
  }

  function costOf(expr: Expr | undefined): number {
    if (!expr) return 0;
    const { exprKind } = expr;
    if (exprKind.case === "identExpr") return types.has(expr) ? 1 : 0;
    if (exprKind.case === "callExpr") return callCost(exprKind.value.function, childrenOf(expr));
    if (exprKind.case !== "comprehensionExpr") return sum(childrenOf(expr).map(costOf));
    const { iterRange, loopStep } = exprKind.value;
    return costOf(iterRange) + sizeOf(iterRange) * costOf(loopStep);
  }

  return costOf(root);
}
