import { type ApiKind, apiVersionOf, type Schema } from "../model/types.js";
import { pointerTo } from "./draft-07.js";

const is = (field: string, value: string): Schema => ({ properties: { [field]: { const: value } }, required: [field] });

/**
 * The top of all.json. It picks the kind with if/then, where a oneOf would make an editor report every kind
 * that does not match.
 */
export function anyManifest(kinds: readonly ApiKind[]): Schema {
  const served = new Map<string, ApiKind[]>();
  for (const kind of kinds) served.set(apiVersionOf(kind), [...(served.get(apiVersionOf(kind)) ?? []), kind]);
  return {
    type: "object",
    required: ["apiVersion", "kind"],
    properties: { apiVersion: { type: "string", enum: [...served.keys()] }, kind: { type: "string" } },
    allOf: [...served].map(([apiVersion, members]) => ({
      if: is("apiVersion", apiVersion),
      then: {
        properties: { kind: { enum: members.map(({ kind }) => kind) } },
        allOf: members.map(({ kind, definition }) => ({ if: is("kind", kind), then: { $ref: pointerTo(definition) } })),
      },
    })),
  };
}
