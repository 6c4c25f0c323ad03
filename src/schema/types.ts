export type JsonType = "object" | "array" | "string" | "integer" | "number" | "boolean" | "null";

/** What a schema file says beyond draft-07. Other validators ignore these; `validate` and the browser read them. */
interface Extensions {
  /** What to say when this condition is broken. */
  "x-kubeschemas-message"?: string;
  /** The named checks that `validate` runs on this value: rules and warnings that no keyword can say. */
  "x-kubeschemas-checks"?: string[];
  /** The server runs none of the named checks within this value, so their findings are warnings. */
  "x-kubeschemas-checks-only-warn"?: boolean;
  /** The CRD's own `format`, which a pattern has replaced. */
  "x-kubeschemas-format"?: string;
  /** The CRD keeps a null here, where it otherwise drops one. */
  "x-kubeschemas-nullable"?: boolean;
  /** The server discards this value on a create. */
  "x-kubeschemas-unchecked"?: boolean;
  /** A pattern that only RE2 can read. */
  "x-kubeschemas-pattern"?: string;
  /** A factor such as 0.1, on which other validators disagree with the server. */
  "x-kubeschemas-multiple-of"?: number;
  /** Those of Kubernetes come from a user's CRD as they are, so their types are not known. */
  [extension: `x-${string}`]: unknown;
}

/** What the model and a schema file have in common. A number too large for a double is a bigint. */
interface Keywords<Subschema> extends Extensions {
  $ref?: string;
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
  items?: Subschema;
  contains?: Subschema;
  minItems?: number;
  maxItems?: number;
  uniqueItems?: boolean;
  properties?: Record<string, Subschema>;
  patternProperties?: Record<string, Subschema>;
  additionalProperties?: Subschema | boolean;
  propertyNames?: Subschema;
  dependencies?: Record<string, Subschema>;
  required?: string[];
  minProperties?: number;
  maxProperties?: number;
  allOf?: Subschema[];
  anyOf?: Subschema[];
  oneOf?: Subschema[];
  not?: Subschema;
  if?: Subschema;
  then?: Subschema;
  else?: Subschema;
}

/**
 * The model: draft-07 with two conveniences, which the renderer spells out. A raw spec is `unknown`, or one of
 * openapi-types' documents, until `readSchema` has made this of it.
 * - `$ref` is a definition's bare name, and may have keywords beside it. They may only narrow the definition.
 * - `nullable: true` adds null to `type` and `enum`.
 *
 * Schemas are shared between definitions, kinds and variants, so they are never changed in place.
 */
export interface Schema extends Keywords<Schema> {
  nullable?: boolean;
  definitions?: never;
}

/** A schema as a site's file has it: plain draft-07, in which `$ref` is a JSON pointer. */
export interface RenderedSchema extends Keywords<RenderedSchema> {
  $schema?: string;
  definitions?: Record<string, RenderedSchema>;
  /** Where a kind's file has its definitions, until `restoreSpelling`. */
  $defs?: Record<string, RenderedSchema>;
  nullable?: never;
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
  /** The name of that endpoint, and kubectl's abbreviations of it. */
  plural?: string;
  shortNames?: string[];
  /** Whether the source calls this version of the kind deprecated. */
  deprecated?: boolean;
  /** What a CRD has the server say of it. */
  deprecationWarning?: string;
}

export type Definitions = ReadonlyMap<string, Schema>;

/** Everything one source serves. Readers make one, and each transform makes a new one. */
export interface ApiSurface {
  definitions: Definitions;
  kinds: readonly ApiKind[];
}

/** What a collection is rendered from. */
export interface Converted {
  /** The strict schemas. The standalone ones are the same without `additionalProperties: false`. */
  strict: ApiSurface;
  /** The types as the source declares them, before any fact: what `diff` compares. */
  declared: ApiSurface;
}

/** _outline.json: a collection's types as its source declares them, in the model's form and without prose. */
export interface Outline {
  formatVersion: 1;
  kinds: { apiVersion: string; kind: string; definition: string }[];
  definitions: Record<string, Schema>;
}

/** Bytes, and the file or URL to blame for them. */
export interface SourceDocument {
  origin: string;
  bytes: Uint8Array;
}

export const VARIANTS = ["standalone", "strict"] as const;
export type Variant = (typeof VARIANTS)[number];

/** "PodSpec" for "io.k8s.api.core.v1.PodSpec". */
export function typeName(definition: string): string {
  return definition.slice(definition.lastIndexOf(".") + 1);
}
