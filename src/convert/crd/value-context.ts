import { formatGrammar } from "../../facts/crd/formats.js";
import type { JsonType, Schema } from "../../schema/types.js";

/** What the server does to the value at one place of a resource before it validates anything. */
export interface ValueContext {
  /** The CRD's own schema of the value. A branch of `oneOf` or the like adds rules at the same place. */
  shape: Schema;
  /** Whether this object keeps its unknown fields. */
  isOpen: boolean;
  /** Whether objects further down lose theirs. */
  prunes: boolean;
  dropsNulls: boolean;
  /** Counts the rules that came out more lenient than the server's. Such a rule must not be negated. */
  loosened: { count: number };
}

const preserves = (shape: Schema): boolean => shape["x-kubernetes-preserve-unknown-fields"] === true;

/** The same for two places where the server does the same to a shape. */
export const treatmentOf = ({ isOpen, prunes, dropsNulls }: ValueContext): string =>
  `${isOpen} ${prunes} ${dropsNulls} `;

export function rootContext(shape: Schema, prunes: boolean): ValueContext {
  return { shape, isOpen: !prunes || preserves(shape), prunes, dropsNulls: prunes, loosened: { count: 0 } };
}

export function contextBelow(parent: ValueContext, shape: Schema): ValueContext {
  // A server refuses a field of no type in a CRD, and OpenAPI v2 shows a nullable one so.
  const saysNothing = shape.type === undefined && shape.properties === undefined;
  const { prunes, dropsNulls, loosened } = parent;
  return { shape, isOpen: !prunes || preserves(shape) || saysNothing, prunes, dropsNulls, loosened };
}

/** Preserving unknown fields stops at an object's declared fields, but reaches through a list to its items. */
export function itemContext(parent: ValueContext): ValueContext {
  const context = contextBelow(parent, parent.shape.items ?? {});
  return parent.isOpen ? { ...context, isOpen: true } : context;
}

export const declaredField = ({ properties }: Schema, name: string): Schema | undefined =>
  properties && Object.hasOwn(properties, name) ? properties[name] : undefined;

export const mapValue = ({ additionalProperties: value }: Schema): Schema | undefined =>
  typeof value === "object" ? value : undefined;

export const fieldShape = (shape: Schema, name: string): Schema | undefined =>
  declaredField(shape, name) ?? mapValue(shape);

/** Whether the field is there in the end, even if the manifest leaves it out. */
export const isFilledIn = (shape: Schema, name: string): boolean => declaredField(shape, name)?.default !== undefined;

/** What becomes of a null in a field of the object at `parent`. */
export function fateOfNull(parent: ValueContext, field: Schema | undefined): "kept" | "dropped" | "defaulted" {
  if (!field || field.nullable) return "kept";
  if (field.default !== undefined) return "defaulted";
  return parent.dropsNulls ? "dropped" : "kept";
}

export const NOT_NULL: JsonType[] = ["object", "array", "string", "number", "boolean"];

export function typeOf(rule: Schema): Schema["type"] {
  if (rule["x-kubernetes-int-or-string"] === true) return ["integer", "string"];
  if (rule.type === "integer" || rule.type === "number" || !formatGrammar(rule.format)) return rule.type;
  // Beside a format that it knows, the server checks the type of neither a string nor a list (seen on 1.33.4).
  return [...new Set<JsonType>([...[rule.type ?? []].flat(), "string", "array"])];
}

/** The object has this field, after nulls are dropped. */
export function hasFields(context: ValueContext, names: readonly string[]): Schema {
  const droppable = names.filter((name) => fateOfNull(context, fieldShape(context.shape, name)) === "dropped");
  return { required: [...names], ...(droppable.length > 0 && { properties: nonNullFields(context, droppable) }) };
}

export function nonNullFields({ shape }: ValueContext, names: readonly string[]): Record<string, Schema> {
  return Object.fromEntries(names.map((name) => [name, { type: typeOf(fieldShape(shape, name) ?? {}) ?? NOT_NULL }]));
}
