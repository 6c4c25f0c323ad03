import { isRecord } from "../base/json.js";
import { member } from "../base/path.js";
import type { RenderedSchema } from "./types.js";

/** The schema of an object's member, whether the object is a struct or a map. */
export function memberSchema(
  { properties, additionalProperties }: RenderedSchema,
  key: string,
): RenderedSchema | undefined {
  return member(properties, key) ?? (typeof additionalProperties === "object" ? additionalProperties : undefined);
}

/** A custom resource as the server's rules see it: with defaults filled in, and without the nulls that it drops. */
export function withDefaults(given: unknown, schema: RenderedSchema | undefined): unknown {
  if (!schema) return given;
  // A create discards a status that has a subresource.
  if (schema["x-kubeschemas-unchecked"] === true) return undefined;
  const isUnset = given === undefined || (given === null && schema["x-kubeschemas-nullable"] !== true);
  const value = isUnset ? schema.default : given;
  if (Array.isArray(value)) return value.map((item) => withDefaults(item, schema.items) ?? null);
  if (!isRecord(value)) return value;
  const keys = new Set([...Object.keys(value), ...Object.keys(schema.properties ?? {})]);
  const members = [...keys].map((key) => [key, withDefaults(member(value, key), memberSchema(schema, key))]);
  return Object.fromEntries(members.filter(([, each]) => each !== undefined));
}
