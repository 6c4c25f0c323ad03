// The variables whose types the server knows when it compiles an expression. Each field was put to a real server.
import { childrenOf, type Expr, nameOf, OPTIONAL_FIELD } from "../../cel/differences/syntax.js";
import type { TypedExpression } from "../../cel/type-check.js";
import { BOOL, DYN, INT, STRING, type Type, typeNamed } from "../../cel/types.js";

export const objectWith = (fields: Record<string, Type>): Type => ({
  ...typeNamed("object"),
  fields: new Map(Object.entries(fields)),
});
const strings = (...names: string[]): Record<string, Type> => Object.fromEntries(names.map((name) => [name, STRING]));
const mapTo = (value: Type): Type => typeNamed("map", STRING, value);

const STRINGS = typeNamed("list", STRING);
const TIME = typeNamed("timestamp");
const KIND = objectWith(strings("group", "version", "kind"));
const RESOURCE = objectWith(strings("group", "version", "resource"));

const REQUEST = objectWith({
  ...strings("name", "namespace", "operation", "subResource", "requestSubResource"),
  kind: KIND,
  requestKind: KIND,
  resource: RESOURCE,
  requestResource: RESOURCE,
  userInfo: objectWith({ ...strings("username", "uid"), groups: STRINGS, extra: mapTo(STRINGS) }),
  dryRun: BOOL,
  options: DYN,
});

const CONDITION = objectWith({ ...strings("type", "status", "reason", "message"), lastTransitionTime: TIME });
const NAMESPACE = objectWith({
  metadata: objectWith({
    ...strings("name", "generateName", "namespace", "UID", "resourceVersion"),
    labels: mapTo(STRING),
    annotations: mapTo(STRING),
    finalizers: STRINGS,
    creationTimestamp: TIME,
    deletionTimestamp: TIME,
    deletionGracePeriodSeconds: INT,
    generation: INT,
  }),
  spec: objectWith({ finalizers: STRINGS }),
  status: objectWith({ phase: STRING, conditions: typeNamed("list", CONDITION) }),
});

const DEVICE = objectWith({
  driver: STRING,
  attributes: mapTo(mapTo(DYN)),
  capacity: mapTo(mapTo(typeNamed("Quantity"))),
  allowMultipleAllocations: BOOL,
});

export const TYPED_VARIABLES: Readonly<Record<string, Type>> = {
  request: REQUEST,
  namespaceObject: NAMESPACE,
  device: DEVICE,
};

const KEPT_IN_VARIABLES = /^(bool|bytes|double|duration|int|null|string|timestamp|uint|list|map)$/;

/** A policy's variable keeps only a plain type, and is `dyn` if it has another. */
export function typeAsVariable({ name, parameters }: Type): Type {
  return KEPT_IN_VARIABLES.test(name) ? typeNamed(name, ...parameters.map(typeAsVariable)) : DYN;
}

/**
 * Whether the server may know a type where this has `dyn`. It infers one from the other argument of `orValue`, `or`
 * and a sum of lists, and it knows that of `authorizer`. `vague` names a policy's variables that are so.
 */
export function mayBeBetterKnown({ expr, types }: TypedExpression, vague: ReadonlySet<string>): boolean {
  const isDynamic = (each: Expr): boolean => types.get(each)?.name === "dyn";
  function isVague(each: Expr): boolean {
    const { exprKind } = each;
    if (exprKind.case === "selectExpr")
      return nameOf(exprKind.value.operand) === "variables" && vague.has(exprKind.value.field);
    if (exprKind.case !== "callExpr") return nameOf(each) === "authorizer";
    const { function: name, target } = exprKind.value;
    if (name === OPTIONAL_FIELD) return nameOf(target) === "variables" && vague.size > 0;
    if (name === "_+_") return types.get(each)?.name === "list" && childrenOf(each).some(isDynamic);
    return (
      (name === "orValue" || name === "or") &&
      childrenOf(each)
        .slice(0, name === "or" ? 2 : 1)
        .some(isDynamic)
    );
  }
  const hasVague = (each: Expr): boolean => isVague(each) || childrenOf(each).some(hasVague);
  return hasVague(expr);
}
