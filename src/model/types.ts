export type JsonType = "object" | "array" | "string" | "integer" | "number" | "boolean" | "null";

/**
 * A draft-07 schema with two conveniences, which the renderer spells out:
 * - `$ref` is a definition's bare name, and may have keywords beside it. They may only narrow the definition.
 * - `nullable: true` adds null to `type` and `enum`.
 *
 * Schemas are shared between definitions, kinds and variants, so they are never changed in place.
 * A number too large for a double is a bigint.
 */
export interface Schema {
  $ref?: string;
  nullable?: boolean;
  description?: string;
  title?: string;
  default?: unknown;
  example?: unknown;
  type?: JsonType | JsonType[];
  format?: string;
  enum?: unknown[];
  const?: unknown;
  minimum?: number | bigint;
  maximum?: number | bigint;
  /** A boolean only as read from OpenAPI; the transforms turn it into a number. */
  exclusiveMinimum?: number | bigint | boolean;
  exclusiveMaximum?: number | bigint | boolean;
  multipleOf?: number;
  minLength?: number;
  maxLength?: number;
  pattern?: string;
  items?: Schema;
  contains?: Schema;
  minItems?: number;
  maxItems?: number;
  uniqueItems?: boolean;
  properties?: Record<string, Schema>;
  patternProperties?: Record<string, Schema>;
  additionalProperties?: Schema | boolean;
  propertyNames?: Schema;
  dependencies?: Record<string, Schema>;
  required?: string[];
  minProperties?: number;
  maxProperties?: number;
  allOf?: Schema[];
  anyOf?: Schema[];
  oneOf?: Schema[];
  not?: Schema;
  if?: Schema;
  then?: Schema;
  else?: Schema;
  [extension: `x-${string}`]: unknown;
}

/** The core group is "". */
export interface Gvk {
  group: string;
  version: string;
  kind: string;
}

export type Scope = "Namespaced" | "Cluster";

export interface ApiKind extends Gvk {
  /** The name of its schema in `definitions`. */
  definition: string;
  /** Present where the kind has an endpoint of its own: not on lists, subresources and meta kinds. */
  scope?: Scope;
  /** Whether the source calls this version of the kind deprecated. */
  deprecated?: boolean;
}

export type Definitions = ReadonlyMap<string, Schema>;

/** Everything one source serves. Readers make one, and each transform makes a new one. */
export interface ApiSurface {
  definitions: Definitions;
  kinds: readonly ApiKind[];
}

/** Bytes, and the file or URL to blame for them. */
export interface SourceDocument {
  origin: string;
  bytes: Uint8Array;
}

export const VARIANTS = ["standalone", "strict"] as const;
export type Variant = (typeof VARIANTS)[number];

export function apiVersionOf({ group, version }: Pick<Gvk, "group" | "version">): string {
  return group ? `${group}/${version}` : version;
}

export function parseApiVersion(apiVersion: string): Pick<Gvk, "group" | "version"> {
  const slash = apiVersion.indexOf("/");
  return { group: apiVersion.slice(0, Math.max(slash, 0)), version: apiVersion.slice(slash + 1) };
}

/** "PodSpec" for "io.k8s.api.core.v1.PodSpec". */
export function typeName(definition: string): string {
  return definition.slice(definition.lastIndexOf(".") + 1);
}
