import { mapValues } from "../../base/json.js";
import { remembered } from "../../base/sharing.js";
import type { Schema } from "../../schema/types.js";
import { contextBelow, itemContext, mapValue, treatmentOf, type ValueContext } from "./value-context.js";

/** A value with no schema: the server knows no field within it, in lists of any depth. Three are spelt out. */
const NO_FIELDS: Schema = {
  additionalProperties: false,
  items: {
    additionalProperties: false,
    items: { additionalProperties: false, items: { additionalProperties: false } },
  },
};

/** `additionalProperties` for an object that is no map. `true` in a CRD admits any key, but no field below one. */
export function othersAt({ shape, isOpen, prunes }: ValueContext): Schema | false | undefined {
  if (shape.additionalProperties === true) return prunes ? NO_FIELDS : undefined;
  return isOpen && shape.additionalProperties !== false ? undefined : false;
}

const RESOURCE_FIELDS: Record<string, Schema> = { apiVersion: {}, kind: {}, metadata: {} };

/** The schema of a value that the server searches for unknown fields and then discards, as it does a status. */
export const onlyUnknownFields = (context: ValueContext): Schema => withoutRules(context.shape, context);

const withoutRules = remembered((shape: Schema, context: ValueContext): Schema => {
  const isAnnotation = (keyword: string): boolean => keyword.startsWith("x-") || keyword === "description";
  const schema: Schema = Object.fromEntries(Object.entries(shape).filter(([keyword]) => isAnnotation(keyword)));
  const below = (member: Schema): Schema => onlyUnknownFields(contextBelow(context, member));
  if (shape.properties) schema.properties = mapValues(shape.properties, below);
  if (shape["x-kubernetes-embedded-resource"] === true)
    schema.properties = { ...schema.properties, ...RESOURCE_FIELDS };
  if (shape.items) schema.items = onlyUnknownFields(itemContext(context));
  const value = mapValue(shape);
  const others = value ? below(value) : othersAt(context);
  const isOnlyValidated = shape.additionalProperties === false;
  if (others !== undefined && !isOnlyValidated) schema.additionalProperties = others;
  return schema;
}, treatmentOf);
