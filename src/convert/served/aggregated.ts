import type { Schema } from "../../schema/types.js";
import { mapSubschemas, without } from "../../schema/walk.js";
import { translatePattern } from "../crd/pattern/translate.js";

/** The types of Kubernetes itself, as opposed to those of an aggregated API. */
export const isKubernetesType = (definition: string): boolean =>
  /^io\.k8s\.(api|apimachinery|apiextensions-apiserver|kube-aggregator|kubernetes)\./.test(definition);

const BRANCHES = ["allOf", "anyOf", "oneOf", "not"] as const;

/** An aggregated API may publish keywords that no built-in type has. Restates them for every validator. */
export function portableSchema(schema: Schema, isBranch = false): Schema {
  const below = (child: Schema, keyword: string): Schema =>
    portableSchema(child, isBranch || BRANCHES.some((branch) => branch === keyword));
  let result = numericBounds(mapSubschemas(schema, below));
  if (result.pattern !== undefined) {
    const { pattern } = translatePattern(result.pattern);
    result = pattern === undefined ? without(result, "pattern") : { ...result, pattern };
  }
  if (result.multipleOf !== undefined && !(Number.isInteger(result.multipleOf) && result.multipleOf > 0))
    result = without(result, "multipleOf");
  // A branch names only the fields that it constrains, so it must not be closed.
  if (isBranch) return result.properties ? { additionalProperties: true, ...result } : result;
  return skippingNull(result);
}

function numericBounds(schema: Schema): Schema {
  let result = schema;
  for (const [flag, bound] of [
    ["exclusiveMinimum", "minimum"],
    ["exclusiveMaximum", "maximum"],
  ] as const) {
    if (typeof schema[flag] !== "boolean") continue;
    result = without(result, flag);
    if (schema[flag] && schema[bound] !== undefined) result = { ...without(result, bound), [flag]: schema[bound] };
  }
  return result;
}

/** Go reads null as an omitted field, which no branch is asked about. */
function skippingNull(schema: Schema): Schema {
  const present = BRANCHES.filter((keyword) => schema[keyword]);
  if (present.length === 0) return schema;
  const branches = Object.fromEntries(present.map((keyword) => [keyword, schema[keyword]]));
  return { ...without(schema, ...BRANCHES), if: { type: "null" }, else: branches };
}
