import type { ReleaseFacts } from "../../facts/index.js";
import type { ApiSurface, Converted, Schema } from "../../schema/types.js";
import { mapDefinitions, rewriteSchema, without } from "../../schema/walk.js";
import { applyFacts, withDeclaredEnums } from "./apply-facts.js";
import { goType } from "./go-types.js";
import { allowNulls } from "./nulls.js";

/** Turns the spec of kinds that the server decodes into Go types into schemas of what it accepts. */
export function convertBuiltins(spec: ApiSurface, facts?: ReleaseFacts): Converted {
  const declared = mapDefinitions(spec, goType);
  const validated = facts ? applyFacts(declared, facts) : declared;
  // Nulls come after the facts, which decide what may be omitted. Formats go last, since both read them.
  const strict = mapDefinitions(allowNulls(validated), (definition) =>
    rewriteSchema(definition, (schema) => spellOutFormat(schema, facts)),
  );
  const kinds = strict.kinds.map((kind) => ({ ...kind, shortNames: kind.shortNames ?? facts?.shortNames(kind) }));
  return { strict: { ...strict, kinds }, declared: facts ? withDeclaredEnums(declared, facts) : declared };
}

/** No format means the same to the server and to every validator, so each gives way to the rules that it stands for. */
function spellOutFormat(schema: Schema, facts: ReleaseFacts | undefined): Schema {
  if (schema.format === undefined) return schema;
  // A field's own rules are the narrower ones, and stay.
  const rules = facts?.decoding.get(schema.format);
  return without({ ...schema, ...rules, ...without(schema, "type") }, "format");
}
