import type { JsonType, RenderedSchema, Schema } from "./types.js";
import { forEachSubschema, without } from "./walk.js";

// flux-schema also decodes a kind's file as a CRD's schema, and fails on a `type` that lists two types besides null,
// a numeric exclusive bound, `patternProperties`, `definitions` and `$ref`. So a file spells these otherwise, and its
// readers spell them back.

/** yaml-language-server shows these in place of its own words. Other validators ignore them. */
export interface WordedSchema extends Schema {
  errorMessage?: string | undefined;
  patternErrorMessage?: string | undefined;
}

const ALL_TYPES: readonly JsonType[] = ["object", "array", "string", "number", "boolean", "null"];
const BOUNDS = [
  ["exclusiveMinimum", "minimum"],
  ["exclusiveMaximum", "maximum"],
] as const;

export const othersThan = (types: readonly JsonType[]): JsonType[] => ALL_TYPES.filter((type) => !types.includes(type));
const countBesidesNull = (types: readonly JsonType[]): number => types.length - Number(types.includes("null"));
const typeKeyword = (types: JsonType[]): Schema => ({ type: types.length === 1 ? types[0] : types });

/** The same schema, as a file spells it. */
export function fileSpelling(model: WordedSchema): Schema {
  const schema = model.allOf?.some(showsPatterns) ? { ...model, allOf: model.allOf.map(hidingPatterns) } : model;
  const hasBound = schema.exclusiveMinimum !== undefined || schema.exclusiveMaximum !== undefined;
  const hinted = schema["x-kubeschemas-format"] === undefined ? schema : withCelTypes(schema);
  const bounded = hasBound ? withoutExclusiveBounds(hinted) : hinted;
  const { type, nullable } = bounded;
  if (!Array.isArray(type) || countBesidesNull(type) < 2) return bounded;
  const types = nullable ? [...new Set<JsonType>([...type, "null"])] : type;
  return adding(without(bounded, "type"), choiceOf(types, model.errorMessage));
}

/** YAML 1.2 has no octal 0644, so editors read the digits as decimal. A file's limit is the digits of the real one. */
export function withOctalDigits(schema: Schema): Schema {
  const { maximum, "x-kubeschemas-octal": isOctal } = schema;
  return isOctal && maximum !== undefined ? { ...schema, maximum: Number(maximum.toString(8)) } : schema;
}

/** A validator prints the pattern that failed. That is now `usual`, which must accept nothing that the whole one refuses. */
export function withUsualPattern(schema: WordedSchema, usual: string | undefined): WordedSchema {
  if (usual === undefined || schema.if) return schema;
  const { pattern, patternErrorMessage, ...rest } = schema;
  const otherwise: WordedSchema = { pattern: usual, patternErrorMessage };
  return { ...rest, if: { pattern }, else: otherwise };
}

/** The formats that give a string another type in CEL. */
const CEL_FORMATS = ["byte", "date", "date-time", "duration"];

/**
 * A CRD's string with a format loses both `type` and `format` here, and flux-schema needs them to compile a CEL rule.
 * Go matches the names of members in any case, so it takes `Type` and `Format`, which a validator ignores.
 */
function withCelTypes(schema: Schema): Schema {
  if (!Array.isArray(schema.type) || !schema.type.includes("array")) return schema;
  const hints = { Type: "string", Format: CEL_FORMATS.find((format) => format === schema["x-kubeschemas-format"]) };
  return { ...schema, ...hints };
}

/** What stands under `then`, which a CRD's schema does not have, is not decoded. */
const hidden = (schema: Schema): Schema => ({ if: {}, then: schema });

/** A `$ref` in a kind's file. */
export const hiddenReference = (pointer: string): Schema =>
  hidden({ $ref: pointer.replace("#/definitions/", "#/$defs/") });

/** Whether flux-schema would meet `patternProperties` in a condition. Its own `allOf` is spelt in its turn. */
function showsPatterns({ patternProperties, properties = {}, items, not }: Schema): boolean {
  return (
    patternProperties !== undefined ||
    [...Object.values(properties), items, not].some((each) => each && showsPatterns(each))
  );
}

const hidingPatterns = (condition: Schema): Schema => (showsPatterns(condition) ? hidden(condition) : condition);

const isHidingPatterns = ({ if: condition, then }: Schema): boolean =>
  condition !== undefined && Object.keys(condition).length === 0 && then !== undefined && showsPatterns(then);

/** An editor tells the fault of the first branch. */
function choiceOf(types: readonly JsonType[], errorMessage: string | undefined): Schema {
  const others = othersThan(types);
  if (others.length === 0) return {};
  if (countBesidesNull(others) < 2 && !others.includes("number")) return { not: typeKeyword(others) };
  const [first, ...rest] = types.filter((type) => type !== "null") as [JsonType, ...JsonType[]];
  const firstBranch = typeKeyword(types.includes("null") ? [first, "null"] : [first]);
  return { anyOf: [{ ...firstBranch, ...(errorMessage && { errorMessage }) }, ...rest.map((type) => ({ type }))] };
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

/** Adds keywords, under `allOf` if the schema has one of them already. */
export function adding(schema: Schema, keywords: Schema): Schema {
  const isTaken = Object.keys(keywords).some((keyword) => schema[keyword as keyof Schema] !== undefined);
  return isTaken ? { ...schema, allOf: [...(schema.allOf ?? []), keywords] } : Object.assign({}, schema, keywords);
}

/** Undoes all of these throughout a file that was just parsed, in place. It suits a file of any release. */
export function restoreSpelling(file: RenderedSchema): RenderedSchema {
  if (file.$defs) file.definitions = file.$defs;
  delete file.$defs;
  // Both have their subschemas under the same keywords.
  for (const root of [file, ...Object.values(file.definitions ?? {})]) restore(root as Schema);
  return file;
}

function restore(schema: WordedSchema): void {
  forEachSubschema(schema, restore);
  if (schema.errorMessage !== undefined) delete schema.errorMessage;
  if (schema.patternErrorMessage !== undefined) delete schema.patternErrorMessage;
  if (schema["x-kubeschemas-octal"] && schema.maximum) schema.maximum = Number.parseInt(String(schema.maximum), 8);
  if (hasOnly(schema.else, "pattern") && hasOnly(schema.if, "pattern")) {
    schema.pattern = schema.if.pattern;
    delete schema.if;
    delete schema.else;
  }
  if (schema.then?.$ref?.startsWith("#/$defs/")) {
    schema.$ref = schema.then.$ref.replace("#/$defs/", "#/definitions/");
    delete schema.if;
    delete schema.then;
  }
  if (schema.allOf?.some(isHidingPatterns))
    schema.allOf = schema.allOf.map((each) => (isHidingPatterns(each) ? (each.then as Schema) : each));
  if (schema.anyOf || schema.not) {
    restoreTypes(schema);
    restoreBounds(schema);
  }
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
