import { apiVersionOf } from "../../api/kind-name.js";
import type { ApiKind, Schema } from "../../schema/types.js";
import { pointerTo } from "./draft-07.js";

const has = (field: string, schema: Schema): Schema => ({
  type: "object",
  properties: { [field]: schema },
  required: [field],
});

/** What `kubectl get -o yaml` writes. No spec has it, since kubectl takes it apart itself. */
const LIST: Schema = {
  properties: { items: { type: ["array", "null"], items: { type: "object", allOf: [{ $ref: "#" }] } } },
};

/**
 * The top of all.json. It picks the kind with if/then, where a oneOf would make an editor report every kind
 * that does not match. A manifest of another collection's group passes, so several of these can share a file.
 */
export function anyManifest(kinds: readonly ApiKind[]): Schema {
  const served = new Map<string, Map<string, Schema>>();
  for (const kind of kinds) {
    const members = served.get(apiVersionOf(kind)) ?? new Map<string, Schema>();
    served.set(apiVersionOf(kind), members.set(kind.kind, { $ref: pointerTo(kind.definition) }));
  }
  served.get("v1")?.set("List", LIST);
  const apiVersions = [...served.keys()];
  const branches = [...served].map(([apiVersion, members]) => ({
    if: has("apiVersion", { const: apiVersion }),
    then: {
      properties: { kind: { enum: [...members.keys()] } },
      allOf: [...members].map(([kind, schema]) => ({ if: has("kind", { const: kind }), then: schema })),
    },
  }));
  return {
    type: "object",
    // An empty document, such as Helm prints, or a last "---" leaves.
    nullable: true,
    required: ["apiVersion", "kind"],
    // An editor offers examples as completions.
    properties: { apiVersion: { type: "string", examples: apiVersions } as Schema, kind: { type: "string" } },
    allOf: [
      {
        if: has("apiVersion", { type: "string", pattern: ownGroups(kinds) }),
        then: { properties: { apiVersion: { enum: apiVersions } } },
      },
      ...branches,
    ],
  };
}

/** Matches the groups that the collection speaks for. With the core group come all that no CRD can have: the dotless. */
function ownGroups(kinds: readonly ApiKind[]): string {
  const groups = new Set(kinds.map(({ group }) => (group === "" ? "[^./]*" : group.replaceAll(".", "\\."))));
  return `^(${[...groups].join("|")})(/|$)`;
}
