import type { Schema } from "../../schema/types.js";

// Kustomize turns its file into JSON and gives that to Go's decoder (Unmarshal in its api/types/kustomization.go).
// So null is as good as any value, a number is no string, and an unknown field is refused.

export const TEXT: Schema = { type: "string", nullable: true };
export const FLAG: Schema = { type: "boolean", nullable: true };
export const INTEGER: Schema = { type: "integer", nullable: true };
export const ANY_MAP: Schema = { type: "object", nullable: true };

export const listOf = (items: Schema): Schema => ({ type: "array", nullable: true, items });
export const mapOf = (values: Schema): Schema => ({ ...ANY_MAP, additionalProperties: values });

export const TEXTS = listOf(TEXT);
export const TEXT_MAP = mapOf(TEXT);

/** Fields by name, each with what it holds and what an editor says about it. */
export type DescribedFields = Record<string, [Schema, string]>;

/**
 * Go's decoder takes a field's name in any case, and real files have `nameprefix`. Such a spelling may hold anything:
 * its pattern matches the usual one too, and would report each mistake there twice.
 */
export function struct(fields: DescribedFields): Schema {
  const described = Object.entries(fields).map(([name, [schema, description]]) => [name, { ...schema, description }]);
  return {
    ...ANY_MAP,
    properties: Object.fromEntries(described),
    patternProperties: { [`^(${Object.keys(fields).map(inAnyCase).join("|")})$`]: {} },
    additionalProperties: false,
  };
}

const inAnyCase = (name: string): string =>
  name.replace(/[a-z]/gi, (letter) => `[${letter.toLowerCase()}${letter.toUpperCase()}]`);
