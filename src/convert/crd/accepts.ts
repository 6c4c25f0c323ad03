import { isDeepStrictEqual } from "node:util";
import { isRecord } from "../../base/json.js";
import type { Schema } from "../../model/types.js";
import { declaredField, mapValue } from "./place.js";

/** Whether a converted branch holds for a default value. It knows the keywords that such a branch can have. */
export function accepts(schema: Schema, value: unknown): boolean {
  const holds = (branch: Schema | undefined): boolean => !branch || accepts(branch, value);
  const isAllowed =
    (value === null && schema.nullable) ||
    (hasType(schema, value) && (schema.enum?.some((member) => isDeepStrictEqual(member, value)) ?? true));
  return (
    isAllowed &&
    (schema.const === undefined || schema.const === value) &&
    fitsOwnType(schema, value) &&
    (schema.allOf?.every(holds) ?? true) &&
    (schema.anyOf?.some(holds) ?? true) &&
    (!schema.oneOf || schema.oneOf.filter(holds).length === 1) &&
    !(schema.not && holds(schema.not)) &&
    holds(holds(schema.if) ? schema.then : schema.else)
  );
}

function hasType({ type }: Schema, value: unknown): boolean {
  const isInteger = typeof value === "bigint" || Number.isInteger(value);
  const own = value === null ? "null" : Array.isArray(value) ? "array" : isInteger ? "number" : typeof value;
  return !type || [type].flat().some((each) => each === own || (each === "integer" && isInteger));
}

const isWithin = (size: number, least: number | bigint = -Infinity, most: number | bigint = Infinity): boolean =>
  size >= least && size <= most;

function fitsOwnType(schema: Schema, value: unknown): boolean {
  if (typeof value === "string")
    return (
      isWithin([...value].length, schema.minLength, schema.maxLength) &&
      new RegExp(schema.pattern ?? "", "u").test(value)
    );
  if (typeof value === "number" || typeof value === "bigint") return fitsNumber(schema, Number(value));
  if (Array.isArray(value))
    return (
      isWithin(value.length, schema.minItems, schema.maxItems) &&
      value.every((item) => accepts(schema.items ?? {}, item))
    );
  return !isRecord(value) || fitsObject(schema, value);
}

function fitsNumber(schema: Schema, value: number): boolean {
  return (
    isWithin(value, schema.minimum, schema.maximum) &&
    value > Number(schema.exclusiveMinimum ?? -Infinity) &&
    value < Number(schema.exclusiveMaximum ?? Infinity) &&
    (!schema.multipleOf || value % schema.multipleOf === 0)
  );
}

function fitsObject(schema: Schema, value: Record<string, unknown>): boolean {
  const fields = Object.entries(value);
  return (
    isWithin(fields.length, schema.minProperties, schema.maxProperties) &&
    (schema.required ?? []).every((name) => Object.hasOwn(value, name)) &&
    fields.every(([name, field]) => accepts(declaredField(schema, name) ?? mapValue(schema) ?? {}, field))
  );
}
