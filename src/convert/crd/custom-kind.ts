import { compareText } from "../../base/text.js";
import type { ApiKind, Converted, Gvk, Schema, Scope } from "../../schema/types.js";
import { schemaRewriter, without } from "../../schema/walk.js";
import { sortKinds } from "../openapi/kinds.js";
import { OBJECT_META } from "./object-meta.js";
import { convertResource } from "./rules.js";
import { onlyUnknownFields } from "./unknown-fields.js";
import { contextBelow, declaredField, rootContext } from "./value-context.js";

/** One served version of a CRD. */
export interface CustomKind extends Gvk {
  scope: Scope;
  plural?: string;
  shortNames?: string[];
  deprecated: boolean;
  deprecationWarning?: string;
  schema: Schema;
  /** False for a CRD that keeps every unknown field, as one of apiextensions v1beta1 does by default. */
  prunes: boolean;
  hasStatusSubresource: boolean;
  /** The fields that the scale subresource reads as counts, such as ".spec.replicas". */
  replicaPaths: string[];
}

/** The name under which a server publishes the kind: com.example.v1.Widget. */
export const definitionOf = ({ group, version, kind }: Gvk): string =>
  [...group.split(".").reverse(), version, kind].join(".");

/** `taken` holds the definitions that the same collection has already. */
export function convertCustomKinds(
  customKinds: readonly CustomKind[],
  taken: ReadonlySet<string> = new Set(),
): Converted {
  const strict = new Map<string, Schema>();
  const declared = new Map<string, Schema>();
  const kinds: ApiKind[] = [];
  const forAjv = schemaRewriter(withInheritedNamesAsPatterns);
  const asDeclared = schemaRewriter(withDeclaredType);
  const byName = customKinds.toSorted((a, b) => compareText(definitionOf(a), definitionOf(b)));
  for (const custom of byName) {
    const { group, version, kind, scope, plural, shortNames, deprecated, deprecationWarning } = custom;
    const definition = `${taken.has(definitionOf(custom)) ? "CustomResource." : ""}${definitionOf(custom)}`;
    kinds.push({ group, version, kind, definition, scope, plural, shortNames, deprecated, deprecationWarning });
    strict.set(definition, forAjv(strictSchema(custom)));
    declared.set(definition, asDeclared(custom.schema));
  }
  if (kinds.length > 0) for (const [name, schema] of OBJECT_META) strict.set(name, schema);
  return {
    strict: { definitions: strict, kinds: sortKinds(kinds) },
    declared: { definitions: declared, kinds: sortKinds(kinds) },
  };
}

const withDeclaredType = (schema: Schema): Schema =>
  schema["x-kubernetes-int-or-string"] === true ? { ...without(schema, "anyOf"), type: ["string", "integer"] } : schema;

const isInherited = (name: string): boolean => name in Object.prototype;

/** Ajv finds a field such as `constructor` in every object, and rejects what it finds. A pattern sees only real keys. */
function withInheritedNamesAsPatterns(schema: Schema): Schema {
  if (!schema.properties || !Object.keys(schema.properties).some(isInherited)) return schema;
  const fields = Object.entries(schema.properties);
  const patterns = fields.filter(([name]) => isInherited(name)).map(([name, field]) => [`^${name}$`, field]);
  return {
    ...schema,
    properties: Object.fromEntries(fields.filter(([name]) => !isInherited(name))),
    patternProperties: Object.fromEntries(patterns),
  };
}

function strictSchema(custom: CustomKind): Schema {
  const { schema, hasStatusSubresource } = custom;
  // With the subresource, a create discards the status: but only after the search for unknown fields.
  const status = hasStatusSubresource ? declaredField(schema, "status") : undefined;
  const shape: Schema = status ? { ...schema, properties: { ...schema.properties, status: {} } } : { ...schema };
  if (hasStatusSubresource) shape.required = schema.required?.filter((name) => name !== "status");
  const context = rootContext(shape, custom.prunes);
  const resource = convertResource(context, custom.scope);
  if (status) {
    const unchecked = { ...onlyUnknownFields(contextBelow(context, status)), "x-kubeschemas-unchecked": true };
    resource.properties = { ...resource.properties, status: unchecked };
  }
  const counts = custom.replicaPaths.filter((path) => !(hasStatusSubresource && path.startsWith(".status.")));
  return {
    ...resource,
    ...(counts.length > 0 && { allOf: [...(resource.allOf ?? []), ...counts.map(replicaCountAt)] }),
    "x-kubernetes-group-version-kind": [{ group: custom.group, version: custom.version, kind: custom.kind }],
  };
}

const REPLICA_COUNT: Schema = { type: "integer", nullable: true, minimum: 0, maximum: 2 ** 31 - 1 };

function replicaCountAt(path: string): Schema {
  const steps = path.replace(/^\./, "").split(".");
  return steps.reduceRight<Schema>((inner, name) => ({ properties: { [name]: inner } }), REPLICA_COUNT);
}
