import type { ReleaseFacts } from "../facts/index.js";
import type { ApiSurface, Schema } from "../model/types.js";
import { mapDefinitions, rewriteSchema, without } from "../model/walk.js";
import { applyFacts, withDeclaredEnums } from "./apply-facts.js";
import { goType } from "./go-types.js";
import { allowNulls } from "./nulls.js";

/** What a collection is rendered from. */
export interface Converted {
  /** The strict schemas. The standalone ones are the same without `additionalProperties: false`. */
  strict: ApiSurface;
  /** The types as the source declares them, before any fact: what `diff` compares. */
  declared: ApiSurface;
}

/** Turns the spec of kinds that the server decodes into Go types into schemas of what it accepts. */
export function convertBuiltins(spec: ApiSurface, facts?: ReleaseFacts): Converted {
  const declared = mapDefinitions(spec, goType);
  const enforced = facts ? withDecoding(applyFacts(withEmptyEnumValues(declared), facts), facts) : declared;
  // Nulls come after the facts, which decide what may be omitted. Formats go last, since both read them.
  const strict = rewriteAll(allowNulls(enforced), withoutFormat);
  return { strict, declared: facts ? withDeclaredEnums(declared, facts) : declared };
}

function rewriteAll(surface: ApiSurface, rewrite: (schema: Schema) => Schema): ApiSurface {
  return mapDefinitions(surface, (definition) => rewriteSchema(definition, rewrite));
}

/** A cluster's spec lists enums, but not whether "" gets a default. Allow it, unless a fact knows better. */
function withEmptyEnumValues(surface: ApiSurface): ApiSurface {
  return rewriteAll(surface, (schema) =>
    schema.enum && schema.type === "string" ? { ...schema, enum: [...schema.enum, ""] } : schema,
  );
}

/** Spells out what each format stands for. A field's own, narrower rules stay. */
function withDecoding(surface: ApiSurface, { decoding }: ReleaseFacts): ApiSurface {
  return rewriteAll(surface, (schema) => {
    const rule = schema.format === undefined ? undefined : decoding.get(schema.format);
    return rule ? { ...schema, ...rule, ...without(schema, "type") } : schema;
  });
}

/** No format means the same to the server and to every validator. */
const withoutFormat = (schema: Schema): Schema => without(schema, "format");
