import { stringifyJson } from "../json.js";
import type { Definitions, JsonType, Schema, Variant } from "../model/types.js";
import { mapSubschemas, resolve, without } from "../model/walk.js";

/** The only spelling of a draft that every consumer accepts. */
export const DRAFT_07 = "http://json-schema.org/draft-07/schema#";

export function pointerTo(definition: string): string {
  return `#/definitions/${encodeURIComponent(definition.replaceAll("~", "~0").replaceAll("/", "~1"))}`;
}

/** Turns the model's schemas into plain draft-07 of one variant. */
export interface Lowering {
  schema(schema: Schema): Schema;
  /** A definition as it stands under `definitions`. It admits null, and each use that must not says so itself. */
  shared(name: string): Schema;
}

/** Inlines each reference unless `keepsReference`. A definition is lowered once, and shared by all its uses. */
export function lowerToDraft07(
  definitions: Definitions,
  variant: Variant,
  keepsReference: (name: string) => boolean,
): Lowering {
  const lowered = new Map<string, Schema>();

  function definition(name: string): Schema {
    let result = lowered.get(name);
    if (!result) {
      result = lower(definitions.get(name) ?? {});
      lowered.set(name, result);
    }
    return result;
  }

  function lower(schema: Schema): Schema {
    const { $ref, nullable } = schema;
    const own = normalise(mapSubschemas(without(schema, "$ref", "nullable"), lower), variant);
    if ($ref !== undefined && keepsReference($ref)) {
      return reference($ref, own, nullable ? undefined : resolve(schema, definitions).type);
    }
    const whole = $ref === undefined ? own : { ...definition($ref), ...own };
    return nullable ? withNull(whole) : whole;
  }

  return { schema: lower, shared: (name) => lower({ ...definitions.get(name), nullable: true }) };
}

/** Validators disagree on keywords beside `$ref`, so only annotations stand there. */
function reference(name: string, own: Schema, nonNullType: Schema["type"]): Schema {
  const target = { $ref: pointerTo(name) };
  const onlyAnnotates = Object.keys(own).every((keyword) => keyword === "description" || keyword.startsWith("x-"));
  if (onlyAnnotates && !nonNullType) return { ...own, ...target };
  return { ...(nonNullType && { type: nonNullType }), ...own, allOf: [target, ...(own.allOf ?? [])] };
}

function withNull(schema: Schema): Schema {
  const result = { ...schema };
  const types: JsonType[] = typeof schema.type === "string" ? [schema.type] : (schema.type ?? ["null"]);
  if (!types.includes("null")) result.type = [...types, "null"];
  if (schema.enum && !schema.enum.includes(null)) result.enum = [...schema.enum, null];
  return result;
}

/** One spelling for each meaning of an object, and no repeats in a list: kubeconform does not compile those. */
function normalise(schema: Schema, variant: Variant): Schema {
  const { additionalProperties: others, required, enum: members } = schema;
  let result = schema;
  const isOpen =
    others === true || (others === false ? variant === "standalone" : others && Object.keys(others).length === 0);
  if (isOpen) result = without(result, "additionalProperties");
  if (required)
    result = required.length > 0 ? { ...result, required: [...new Set(required)] } : without(result, "required");
  if (members) {
    const distinct = [...new Map(members.map((member) => [stringifyJson(member), member])).values()];
    result = distinct.length > 0 ? { ...result, enum: distinct } : without(result, "enum");
  }
  return result;
}
