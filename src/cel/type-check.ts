import { nearest } from "../base/spelling.js";
import { CompileError, type Expr, markedOptional, nameOf, OPTIONAL_FIELD, textOf } from "./differences/syntax.js";
import { NoSuchOverload, resolveCall, showFunction } from "./overloads.js";
import { SIGNATURES } from "./signatures.js";
import { BOOL, commonType, DYN, INT, showType, type Type, typeNamed, UNKNOWN } from "./types.js";

type Kind<Case> = Extract<Expr["exprKind"], { case: Case }>["value"];
type Scope = ReadonlyMap<string, Type>;

/** A function that no release is known to have. */
export class UnknownFunction extends NoSuchOverload {}

export interface TypedExpression {
  expr: Expr;
  type: Type;
  /** The type of each expression within it. */
  types: ReadonlyMap<Expr, Type>;
  usesOldSelf: boolean;
  /** The youngest feature that it uses, and the first minor release that takes that in a new CRD. */
  newest: { feature: string; since: number };
  /** Why releases from 1.30 refuse one of its lists or maps. */
  mixedLiteral?: string;
}

const CONSTANTS: Record<string, string> = {
  boolValue: "bool",
  bytesValue: "bytes",
  doubleValue: "double",
  int64Value: "int",
  nullValue: "null",
  stringValue: "string",
  uint64Value: "uint",
};
const TYPE_NAME =
  /^(bool|bytes|double|int|uint|string|list|map|type|optional_type|(google\.protobuf|net|kubernetes)\.[A-Z]\w*)$/;
const PAIR_MACRO = /^(all|exists|exists_one|existsOne|transform(List|Map|MapEntry))$/;
const [OPTIONALS_SINCE, PAIR_MACROS_SINCE, SORT_BY_SINCE] = [29, 33, 35];

const isDynamic = ({ name }: Type): boolean => name === "dyn" || name === "unknown";
const optionalOf = (type: Type): Type => typeNamed("optional", type);

/** `a.b.c`, if the expression is only that. */
function dottedName(expr: Expr | undefined): string | undefined {
  if (expr?.exprKind.case !== "selectExpr") return nameOf(expr);
  const { operand, field } = expr.exprKind.value;
  const start = dottedName(operand);
  return start && `${start}.${field}`;
}

/** Checks an expression as the server does when a CRD is made. Throws a CompileError. */
export function checkTypes(expr: Expr, variables: Record<string, Type>): TypedExpression {
  const checker = new TypeChecker();
  const type = checker.typeOf(expr, new Map(Object.entries(variables)));
  const { types, usesOldSelf, newest, mixedLiteral } = checker;
  return { expr, type, types, usesOldSelf, newest, mixedLiteral };
}

class TypeChecker {
  readonly types = new Map<Expr, Type>();
  usesOldSelf = false;
  newest = { feature: "CEL", since: 0 };
  mixedLiteral: string | undefined;

  typeOf(expr: Expr | undefined, scope: Scope): Type {
    if (!expr) return DYN;
    const type = this.infer(expr, scope);
    this.types.set(expr, type);
    return type;
  }

  private infer(expr: Expr, scope: Scope): Type {
    const { exprKind } = expr;
    const name = dottedName(expr) ?? "";
    if (TYPE_NAME.test(name) && !scope.has(name.split(".")[0] as string)) return typeNamed("type");
    switch (exprKind.case) {
      case "constExpr":
        return constantType(exprKind.value);
      case "identExpr":
        return this.variable(name, scope);
      case "selectExpr": {
        const type = fieldType(this.typeOf(exprKind.value.operand, scope), exprKind.value.field);
        return exprKind.value.testOnly ? BOOL : type;
      }
      case "callExpr":
        return this.macro(exprKind.value, scope) ?? this.call(exprKind.value, scope);
      case "listExpr":
        return this.list(exprKind.value, scope);
      case "structExpr":
        return this.map(exprKind.value, scope);
      case "comprehensionExpr":
        return this.loop(exprKind.value, scope);
      default:
        return DYN;
    }
  }

  private uses(feature: string, since: number): void {
    if (since > this.newest.since) this.newest = { feature, since };
  }

  private variable(name: string, scope: Scope): Type {
    const type = scope.get(name.replace(/^\./, ""));
    if (name === "oldSelf") this.usesOldSelf = true;
    if (type) return type;
    const meant = scope.get("self")?.fields?.has(name) ? `self.${name}` : nearest(name, [...scope.keys()]);
    throw new CompileError(`\`${name}\` is not defined${suggestion(meant)}`);
  }

  private call({ function: method, target, args }: Kind<"callExpr">, scope: Scope): Type {
    const qualified = `${nameOf(target)}.${method}`;
    if (SIGNATURES.has(qualified)) return this.apply(qualified, false, args, scope);
    const index = method === "_[_]" ? markedOptional(args[1]) : undefined;
    if (index) return this.apply("_[?_]", false, [args[0], index], scope);
    if (method === "has") throw new CompileError("`has()` takes a field, as in `has(self.name)`");
    if (!SIGNATURES.has(method)) {
      const meant = nearest(method, [...SIGNATURES.keys()]);
      throw new UnknownFunction(`there is no function \`${method}()\`${suggestion(meant)}`);
    }
    const mixedBefore = this.mixedLiteral;
    const type = this.apply(method, target !== undefined, target ? [target, ...args] : args, scope);
    // The values to format are the one list that may mix types.
    if (method === "format") this.mixedLiteral = mixedBefore;
    return type;
  }

  private apply(name: string, isMethod: boolean, args: readonly (Expr | undefined)[], scope: Scope): Type {
    const given = args.map((each) => this.typeOf(each, scope));
    const { type, since } = resolveCall(name, isMethod, given);
    const isOperator = !/^[a-z]/i.test(name);
    this.uses(`\`${showFunction(name)}\`${isOperator ? ` on ${given.map(showType).join(" and ")}` : ""}`, since);
    return type;
  }

  /** The macros that the package's parser leaves as calls. Undefined for any other call. */
  private macro({ function: name, target, args }: Kind<"callExpr">, scope: Scope): Type | undefined {
    if (!target) return undefined;
    if (name === OPTIONAL_FIELD) {
      this.uses("`.?`", OPTIONALS_SINCE);
      const type = fieldType(this.typeOf(target, scope), textOf(args[0]) ?? "");
      return type.name === "optional" ? type : optionalOf(type);
    }
    if ((name === "optMap" || name === "optFlatMap") && args.length === 2) {
      const value = contentOf(this.typeOf(target, scope));
      const result = this.typeOf(args[1], bound(scope, args, [value]));
      return optionalOf(name === "optMap" ? result : contentOf(result));
    }
    if (name === "sortBy" && args.length === 2) {
      this.uses("`sortBy()`", SORT_BY_SINCE);
      const list = this.typeOf(target, scope);
      const key = this.typeOf(args[1], bound(scope, args, [pairOf(list)[1]]));
      resolveCall("sort", true, [typeNamed("list", key)]);
      return list;
    }
    const mostArguments = name.startsWith("transform") ? 4 : 3;
    if (PAIR_MACRO.test(name) && args.length >= 3 && args.length <= mostArguments)
      return this.pairMacro(name, this.typeOf(target, scope), args, scope);
    if (PAIR_MACRO.test(name) || name === "map" || name === "filter")
      throw new CompileError(`\`${name}()\` takes a variable's name and an expression`);
    return undefined;
  }

  private pairMacro(name: string, range: Type, args: readonly Expr[], scope: Scope): Type {
    this.uses(`\`${name}()\` with two variables`, PAIR_MACROS_SINCE);
    const pair = pairOf(range);
    if (nameOf(args[0]) === nameOf(args[1])) throw new CompileError(`\`${name}()\` needs two different variables`);
    const types = args.slice(2).map((each) => this.typeOf(each, bound(scope, args, pair)));
    const [condition, result] = [types[0] as Type, types.at(-1) as Type];
    const hasCondition = !name.startsWith("transform") || types.length === 2;
    if (hasCondition && !commonType(condition, BOOL))
      throw new CompileError(`the condition of \`${name}()\` is ${showType(condition)}, not bool`);
    if (name === "transformList") return typeNamed("list", result);
    if (name === "transformMap") return typeNamed("map", pair[0], result);
    if (name !== "transformMapEntry") return BOOL;
    const map = commonType(typeNamed("map", UNKNOWN, UNKNOWN), result);
    if (!map) throw new CompileError(`\`${name}()\` must give a map, not ${showType(result)}`);
    return map;
  }

  private loop(loop: Kind<"comprehensionExpr">, scope: Scope): Type {
    const range = this.typeOf(loop.iterRange, scope);
    const item = pairOf(range)[range.name === "map" ? 0 : 1];
    const inner = new Map(scope).set(loop.iterVar, item).set(loop.accuVar, this.typeOf(loop.accuInit, scope));
    const step = this.typeOf(loop.loopStep, inner);
    return this.typeOf(loop.result, inner.set(loop.accuVar, step));
  }

  private list({ elements }: Kind<"listExpr">, scope: Scope): Type {
    const items = elements.map((item) => this.member(markedOptional(item) ?? item, item, scope));
    return { ...typeNamed("list", this.sharedType(items)), maxSize: items.length };
  }

  private map({ entries, messageName }: Kind<"structExpr">, scope: Scope): Type {
    if (messageName.startsWith("google.protobuf.")) return DYN;
    if (messageName) throw new CompileError(`\`${messageName}\` is not defined`);
    const keys = entries.map(({ keyKind }) => keyKind.value as Expr);
    const keyTypes = keys.map((key) => this.typeOf(markedOptional(key) ?? key, scope));
    const valueTypes = entries.map(({ value }, at) => this.member(value, keys[at], scope));
    return { ...typeNamed("map", this.sharedType(keyTypes), this.sharedType(valueTypes)), maxSize: entries.length };
  }

  /** An item of a list or a value of a map. Where `start` has a `?`, it is the content of an optional. */
  private member(expr: Expr | undefined, start: Expr | undefined, scope: Scope): Type {
    const type = this.typeOf(expr, scope);
    if (!markedOptional(start)) return type;
    this.uses("`?` in a list or a map", OPTIONALS_SINCE);
    return contentOf(type);
  }

  private sharedType(types: readonly Type[]): Type {
    return types.reduce((shared, type) => {
      const common = commonType(shared, type);
      const isMixed = !common || (shared.name !== type.name && shared.name !== "unknown" && type.name !== "unknown");
      if (isMixed) this.mixedLiteral ??= `a list or a map mixes ${showType(shared)} and ${showType(type)}`;
      return common ?? DYN;
    }, UNKNOWN);
  }
}

const suggestion = (meant: string | undefined): string => (meant === undefined ? "" : `; did you mean \`${meant}\`?`);

function constantType({ constantKind }: Kind<"constExpr">): Type {
  const { case: kind = "", value } = constantKind;
  const type = typeNamed(CONSTANTS[kind] ?? "dyn");
  if (typeof value === "string") return { ...type, maxSize: value.length };
  const wrap = kind === "int64Value" ? BigInt.asIntN : BigInt.asUintN;
  if (typeof value === "bigint" && wrap(64, value) !== value) throw new CompileError(`${value} is out of range`);
  return type;
}

function fieldType(owner: Type, field: string): Type {
  if (owner.name === "optional") return optionalOf(fieldType(contentOf(owner), field));
  if (owner.name === "map") return owner.parameters[1] as Type;
  if (isDynamic(owner)) return DYN;
  if (!owner.fields) throw new CompileError(`it asks for the field \`${field}\` of ${showType(owner)}, which has none`);
  const type = owner.fields.get(field);
  if (type) return type;
  throw new CompileError(
    `the schema has no field \`${field}\` with a type${suggestion(nearest(field, [...owner.fields.keys()]))}`,
  );
}

function contentOf(optional: Type): Type {
  if (isDynamic(optional)) return DYN;
  if (optional.name !== "optional") throw new CompileError(`it takes ${showType(optional)} for an optional`);
  return optional.parameters[0] as Type;
}

/** The types of a range's indices or keys, and of its values. */
function pairOf(range: Type): [Type, Type] {
  if (range.name === "list") return [INT, range.parameters[0] as Type];
  if (range.name === "map") return range.parameters as [Type, Type];
  if (isDynamic(range)) return [DYN, DYN];
  throw new CompileError(`it loops over ${showType(range)}, which is neither a list nor a map`);
}

/** The scope within a macro, whose first arguments name variables of `types`. */
function bound(scope: Scope, args: readonly Expr[], types: readonly Type[]): Scope {
  const inner = new Map(scope);
  for (const [at, type] of types.entries()) {
    const name = nameOf(args[at]);
    if (name === undefined) throw new CompileError("a loop's variable must be a plain name");
    inner.set(name, type);
  }
  return inner;
}
