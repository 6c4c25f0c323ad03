import type { JsonType, RenderedSchema, Schema } from "./types.js";
import { forEachSubschema, without } from "./walk.js";

// flux-schema decodes a schema file as a CRD's schema too, and so fails on a `type` that lists two types besides null
// and on a numeric exclusive bound. A file spells both with other keywords, and its readers spell them back.

const ALL_TYPES: readonly JsonType[] = ["object", "array", "string", "number", "boolean", "null"];
const BOUNDS = [
  ["exclusiveMinimum", "minimum"],
  ["exclusiveMaximum", "maximum"],
] as const;

const othersThan = (types: readonly JsonType[]): JsonType[] => ALL_TYPES.filter((type) => !types.includes(type));
const countBesidesNull = (types: readonly JsonType[]): number => types.length - Number(types.includes("null"));
const typeKeyword = (types: JsonType[]): Schema => ({ type: types.length === 1 ? types[0] : types });

/** The same schema, as a file spells it. */
export function fileSpelling(schema: Schema): Schema {
  const hasBound = schema.exclusiveMinimum !== undefined || schema.exclusiveMaximum !== undefined;
  const bounded = hasBound ? withoutExclusiveBounds(schema) : schema;
  const { type, nullable } = bounded;
  if (!Array.isArray(type) || countBesidesNull(type) < 2) return bounded;
  return adding(without(bounded, "type"), choiceOf(nullable ? [...new Set<JsonType>([...type, "null"])] : type));
}

function choiceOf(types: readonly JsonType[]): Schema {
  const others = othersThan(types);
  if (others.length === 0) return {};
  if (countBesidesNull(others) < 2 && !others.includes("number")) return { not: typeKeyword(others) };
  const [first, ...rest] = types.filter((type) => type !== "null") as [JsonType, ...JsonType[]];
  return {
    anyOf: [typeKeyword(types.includes("null") ? [first, "null"] : [first]), ...rest.map((type) => ({ type }))],
  };
}

function withoutExclusiveBounds(schema: Schema): Schema {
  const bounds: Schema = {};
  for (const [exclusive, inclusive] of BOUNDS) {
    const bound = schema[exclusive];
    if (bound !== undefined && typeof bound !== "boolean") bounds[inclusive] = bound;
  }
  const ends = Object.values(bounds);
  const rest = without(schema, "exclusiveMinimum", "exclusiveMaximum");
  return ends.length > 0 ? adding(rest, { ...bounds, not: { enum: ends } }) : rest;
}

function adding(schema: Schema, keywords: Schema): Schema {
  const isTaken = Object.keys(keywords).some((keyword) => schema[keyword as keyof Schema] !== undefined);
  return isTaken ? { ...schema, allOf: [...(schema.allOf ?? []), keywords] } : { ...schema, ...keywords };
}

/** Undoes `fileSpelling` throughout a file that was just parsed, in place. It suits a file of any release. */
export function restoreSpelling(file: RenderedSchema): RenderedSchema {
  // Both have their subschemas under the same keywords.
  for (const root of [file, ...Object.values(file.definitions ?? {})]) restore(root as Schema);
  return file;
}

function restore(schema: Schema): void {
  if (schema.anyOf || schema.not) {
    restoreTypes(schema);
    restoreBounds(schema);
  }
  forEachSubschema(schema, restore);
}

const hasOnly = (schema: Schema | undefined, keyword: keyof Schema): schema is Schema =>
  schema?.[keyword] !== undefined && Object.keys(schema).length === 1;

function restoreTypes(schema: Schema): void {
  if (schema.type !== undefined) return;
  const { anyOf, not } = schema;
  if (anyOf?.every((branch) => hasOnly(branch, "type"))) {
    const types = anyOf.flatMap(({ type }) => type ?? []);
    schema.type = [...types.filter((type) => type !== "null"), ...types.filter((type) => type === "null")];
    delete schema.anyOf;
  } else if (hasOnly(not, "type") && !not.type?.includes("integer")) {
    schema.type = othersThan([not.type ?? []].flat());
    delete schema.not;
  }
}

function restoreBounds(schema: Schema): void {
  const ends = hasOnly(schema.not, "enum") ? schema.not.enum : undefined;
  const excluded = BOUNDS.filter(([, inclusive]) => ends?.includes(schema[inclusive]));
  if (excluded.length !== ends?.length) return;
  for (const [exclusive, inclusive] of excluded) {
    schema[exclusive] = schema[inclusive];
    delete schema[inclusive];
  }
  delete schema.not;
}
