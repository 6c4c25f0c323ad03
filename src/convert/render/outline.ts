import { stringifyJson } from "../../base/json.js";
import { type ApiSurface, apiVersionOf, type Outline } from "../../model/types.js";
import { mapDefinitions, rewriteSchema, without } from "../../model/walk.js";

export function renderOutline(declared: ApiSurface): string {
  const bare = mapDefinitions(declared, (definition) =>
    rewriteSchema(definition, (schema) => without(schema, "description", "x-kubernetes-group-version-kind")),
  );
  const outline: Outline = {
    formatVersion: 1,
    kinds: bare.kinds.map((kind) => ({ apiVersion: apiVersionOf(kind), kind: kind.kind, definition: kind.definition })),
    definitions: Object.fromEntries(bare.definitions),
  };
  return stringifyJson(outline);
}
