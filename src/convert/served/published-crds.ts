import type { ApiKind, Schema } from "../../schema/types.js";
import { rewriteSchema, without } from "../../schema/walk.js";
import { type CustomKind, definitionOf } from "../crd/custom-kind.js";
import type { Endpoint } from "../openapi/kinds.js";

/** A server names a CRD's schema after its group, and a Go type after its package. Newer Go types may do as CRDs do. */
export function looksCustom(kind: ApiKind, schema: Schema): boolean {
  const fields = Object.entries(schema.properties ?? {}).filter(([name]) => name !== "metadata");
  return kind.definition === definitionOf(kind) && fields.every(([, field]) => field.$ref === undefined);
}

/** The CRD behind a published schema, as far as OpenAPI tells it. Limits on the name are lost. */
export function publishedKind(
  kind: ApiKind,
  published: Schema,
  endpoints: readonly Endpoint[],
  isV2: boolean,
): CustomKind {
  const schema = rewriteSchema(without(published, "x-kubernetes-group-version-kind"), (node) => {
    // The only references are to ObjectMeta, which the conversion brings for itself.
    if (node.$ref !== undefined) return { ...without(node, "$ref"), type: "object" };
    return isV2 ? withoutWhatV2Distorts(node) : node;
  });
  return {
    group: kind.group,
    version: kind.version,
    kind: kind.kind,
    scope: kind.scope ?? "Namespaced",
    plural: kind.plural,
    shortNames: kind.shortNames,
    deprecated: kind.deprecated ?? false,
    schema,
    // A CRD with no schema, or one that keeps every field, is published as a bare object.
    prunes: published.properties !== undefined,
    // Without paths, assume the subresource: that checks less.
    hasStatusSubresource:
      endpoints.length === 0 ||
      endpoints.some(({ path, definitions }) => path.endsWith("}/status") && definitions.includes(kind.definition)),
    replicaPaths: [],
  };
}

/** OpenAPI v2 loses defaults, so a required field may in truth be left out, and an item be null. */
function withoutWhatV2Distorts(node: Schema): Schema {
  const schema = without(node, "required", "minProperties");
  if (schema.items) return { ...schema, items: { ...without(schema.items, "enum"), nullable: true } };
  const isEmptied = schema.type === undefined && schema.properties === undefined;
  return isEmptied ? { ...schema, nullable: true, "x-kubernetes-preserve-unknown-fields": true } : schema;
}
