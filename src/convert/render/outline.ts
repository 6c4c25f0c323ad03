import { apiVersionOf } from "../../api/kind-name.js";
import { stringifyJson } from "../../base/json.js";
import type { ApiSurface, Outline } from "../../schema/types.js";
import { mapDefinitions, schemaRewriter, without } from "../../schema/walk.js";

export function renderOutline(declared: ApiSurface): string {
  const withoutProse = schemaRewriter((schema) => without(schema, "description", "x-kubernetes-group-version-kind"));
  const bare = mapDefinitions(declared, (definition) => withoutProse(definition));
  const outline: Outline = {
    formatVersion: 1,
    kinds: bare.kinds.map((kind) => ({ apiVersion: apiVersionOf(kind), kind: kind.kind, definition: kind.definition })),
    definitions: Object.fromEntries(bare.definitions),
  };
  return stringifyJson(outline);
}
