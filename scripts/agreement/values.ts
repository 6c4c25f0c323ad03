// Reading and changing a manifest beside its schema.
import { isRecord } from "../../src/base/json.js";
import type { Definitions, JsonType, Schema } from "../../src/schema/types.js";
import { resolve, without } from "../../src/schema/walk.js";

export type Path = readonly (string | number)[];

/** Follows a schema's reference, if it has one. */
export type Resolver = (schema: Schema) => Schema;

export const pathText = (path: Path): string =>
  path
    .map((step) => (typeof step === "number" ? `[${step}]` : `.${step}`))
    .join("")
    .slice(1);

export const typesOf = (schema: Schema): JsonType[] => [schema.type ?? []].flat().filter((type) => type !== "null");

export function valueAt(value: unknown, path: Path): unknown {
  return path.reduce((inner, step) => (inner as Record<string, unknown> | undefined)?.[step], value);
}

/** A copy of `value` with `replacement` at `path`; undefined removes a field. */
export function withValue(value: unknown, [step, ...rest]: Path, replacement: unknown): unknown {
  if (step === undefined) return replacement;
  const inner = withValue(valueAt(value, [step]), rest, replacement);
  if (typeof step === "number") return Object.assign([...((value as unknown[]) ?? [])], { [step]: inner });
  const { [step]: _replaced, ...others } = (value ?? {}) as Record<string, unknown>;
  return inner === undefined ? others : { ...(value as object), [step]: inner };
}

/** Resolves the references of a schema file. */
export function fileResolver(file: Schema): Resolver {
  const { definitions = {} } = file as { definitions?: Record<string, Schema> };
  return (schema) => {
    const reference = schema.$ref ?? schema.allOf?.[0]?.$ref;
    return reference ? (definitions[decodeURIComponent(reference.replace(/.*\//, ""))] ?? {}) : schema;
  };
}

/** Resolves the references of the model, which may have keywords beside them. */
export function modelResolver(definitions: Definitions): Resolver {
  const resolved = new WeakMap<Schema, Schema>();
  return (use) => {
    if (use.$ref === undefined) return use;
    if (!resolved.has(use)) resolved.set(use, without({ ...resolve(use, definitions), ...use }, "$ref"));
    return resolved.get(use) as Schema;
  };
}

export function childSchema(schema: Schema, step: string | number): Schema | undefined {
  if (typeof step === "number") return schema.items;
  return (
    schema.properties?.[step] ??
    (typeof schema.additionalProperties === "object" ? schema.additionalProperties : undefined)
  );
}

/** `value` without the fields that `schema` does not know, so that one sample serves several releases. */
export function pruned(value: unknown, use: Schema, resolve: Resolver): unknown {
  const schema = resolve(use);
  if (Array.isArray(value)) return value.map((item) => pruned(item, schema.items ?? {}, resolve));
  if (!isRecord(value)) return value;
  const known = Object.entries(value).filter(
    ([field]) => schema.additionalProperties !== false || childSchema(schema, field),
  );
  return Object.fromEntries(
    known.map(([field, member]) => [field, pruned(member, childSchema(schema, field) ?? {}, resolve)]),
  );
}

/** Values for the formats whose wrong spelling would stop the decoder before any validation. */
const WELL_FORMED: readonly [hint: RegExp, value: unknown][] = [
  [/quantity/, "1"],
  [/micro-time|six decimals/, "2025-01-02T03:04:05.000000Z"],
  [/date-time|a time/, "2025-01-02T03:04:05Z"],
  [/byte|base64/, "YQ=="],
];

/** A small value of the right shape. The server may well find fault with it. */
export function smallValue(use: Schema, resolve: Resolver): unknown {
  const schema = resolve(use);
  const [type] = typesOf(schema);
  const wellFormed = WELL_FORMED.find(([hint]) => hint.test(schema.format ?? schema.title ?? ""));
  if (schema.enum) return schema.enum[0];
  if (wellFormed) return wellFormed[1];
  if (type === "array") return [smallValue(schema.items ?? {}, resolve)];
  if (type === "boolean") return true;
  if (type === "integer" || type === "number" || typesOf(schema).includes("integer")) return 1;
  if (type === "string") return "a";
  const fields = schema.required ?? (typeof schema.additionalProperties === "object" ? ["a"] : []);
  return Object.fromEntries(fields.map((field) => [field, smallValue(childSchema(schema, field) ?? {}, resolve)]));
}
