import { stringifyJson } from "../../base/json.js";
import { type ApiSurface, apiVersionOf, type Schema } from "../../model/types.js";
import { mapDefinitions, rewriteSchema, without } from "../../model/walk.js";

/** _outline.json: a collection's types as its source declares them, in the model's form and without prose. */
export interface Outline {
  formatVersion: 1;
  kinds: { apiVersion: string; kind: string; definition: string }[];
  definitions: Record<string, Schema>;
}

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
