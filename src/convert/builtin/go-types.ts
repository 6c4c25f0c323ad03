import type { Schema } from "../../schema/types.js";
import { rewriteSchema, without } from "../../schema/walk.js";

const INT_OR_STRING: Schema = { type: ["string", "integer"], format: "int-or-string" };
const QUANTITY: Schema = { type: ["string", "number"], format: "quantity" };
const FREE_FORM: Schema = {};
const EMPTY_STRUCT: Schema = { type: "object", additionalProperties: false };

/** Go types that decode themselves. Specs show them as strings, bare objects or, in old releases, their Go fields. */
const OWN_DECODING: readonly [definition: RegExp, schema: Schema][] = [
  [/(^|\.)intstr\.IntOrString$/, INT_OR_STRING],
  [/(^|\.)resource\.Quantity$/, QUANTITY],
  [/(^|\.)meta\.v1\.MicroTime$/, { type: "string", format: "micro-time" }],
  [/(^|\.)runtime\.RawExtension$/, FREE_FORM],
  [/(^|\.)meta\.v1\.(Fields|FieldsV1|Patch)$/, FREE_FORM],
  [/\.apiextensions\.\w+\.JSON(SchemaPropsOr\w+)?$/, FREE_FORM],
];

/** A spec shows an empty struct and a free-form object alike. The API's own groups have only the former. */
const MAY_BE_EMPTY_STRUCT = /^io\.k8s\.api\.|\.CustomResourceSubresourceStatus$/;

/** Gives a definition the shape that the server's Go type decodes: which JSON types, and which objects are closed. */
export function goType(definition: Schema, name: string): Schema {
  const isEmptyStruct = MAY_BE_EMPTY_STRUCT.test(name) && isBareObject(definition);
  const own = isEmptyStruct ? EMPTY_STRUCT : OWN_DECODING.find(([pattern]) => pattern.test(name))?.[1];
  if (!own || definition.$ref !== undefined) return rewriteSchema(definition, decodedShape);
  return {
    ...without(definition, "type", "format", "properties", "required", "oneOf", "additionalProperties"),
    ...own,
  };
}

const isBareObject = ({ type = "object", properties, additionalProperties }: Schema): boolean =>
  type === "object" && !properties && additionalProperties === undefined;

function decodedShape(node: Schema): Schema {
  // The defaults in a v3 spec are Go's zero values, not what the server fills in.
  const schema = without(node, "default");
  if (schema.format === "int-or-string" || schema["x-kubernetes-int-or-string"] === true) {
    return { ...without(schema, "oneOf", "anyOf"), ...INT_OR_STRING };
  }
  if (schema.format === "quantity") return { ...schema, ...QUANTITY };
  if (!schema.properties) return schema;
  const isOpen = schema.additionalProperties !== undefined || schema["x-kubernetes-preserve-unknown-fields"] === true;
  return isOpen ? { ...schema, type: "object" } : { ...schema, type: "object", additionalProperties: false };
}
