import type { ReleaseFacts } from "../facts/index.js";
import type { ApiSurface } from "../model/types.js";
import { mapDefinitions, rewriteSchema, without } from "../model/walk.js";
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
export function convertBuiltins(spec: ApiSurface, _facts: ReleaseFacts | undefined): Converted {
  const declared = mapDefinitions(spec, goType);
  // Nulls come after the facts, which decide what may be omitted. Formats go last, since both read them.
  const strict = dropFormats(allowNulls(declared));
  return { strict, declared };
}

/** No format means the same to the server and to every validator, so what it stood for is spelt out instead. */
function dropFormats(surface: ApiSurface): ApiSurface {
  return mapDefinitions(surface, (definition) => rewriteSchema(definition, (schema) => without(schema, "format")));
}
