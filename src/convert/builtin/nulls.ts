import type { ApiSurface, Definitions, Schema } from "../../schema/types.js";
import { mapDefinitions, mapSubschemas, resolve } from "../../schema/walk.js";

/**
 * Go decodes null as the zero value. So a null field is an omitted one, and a null item or map value
 * passes exactly where "", 0, false or {} would.
 */
export function allowNulls(surface: ApiSurface): ApiSurface {
  const visit = (schema: Schema): Schema =>
    mapSubschemas(schema, (child, keyword, name = "") => {
      // Any other keyword holds a condition on the same value, which says for itself what null means.
      if (keyword !== "properties" && keyword !== "items" && keyword !== "additionalProperties") return child;
      const allowsNull =
        keyword === "properties" ? !schema.required?.includes(name) : acceptsZeroValue(child, surface.definitions);
      return allowsNull ? { ...visit(child), nullable: true } : visit(child);
    });
  return mapDefinitions(surface, visit);
}

function acceptsZeroValue(use: Schema, definitions: Definitions): boolean {
  const schema = { ...resolve(use, definitions), ...use };
  if (schema.type === "string" && schema.format === undefined) {
    const matches = schema.pattern === undefined || new RegExp(schema.pattern, "u").test("");
    return matches && !schema.minLength && (schema.enum?.includes("") ?? true);
  }
  if (schema.type === "integer") return (schema.minimum ?? 0) <= 0;
  return !schema.required?.length && !schema.minProperties && !schema.minItems;
}
