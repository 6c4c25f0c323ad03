import { isRecord, mapValues } from "../../base/json.js";
import type { FieldPath } from "../../base/path.js";
import { remembered } from "../../base/sharing.js";

/** One of `x-kubernetes-validations`. */
export interface Rule {
  rule?: string;
  message?: string;
  messageExpression?: string;
  reason?: string;
  fieldPath?: string;
  optionalOldSelf?: boolean;
}

/** A CRD's schema as the server decodes it into JSONSchemaProps. */
export interface Props {
  type?: string;
  format?: string;
  pattern?: string;
  default?: unknown;
  nullable?: boolean;
  enum?: unknown[];
  required?: string[];
  maxItems?: number;
  maxProperties?: number;
  properties?: Record<string, Props>;
  additionalProperties?: Props | boolean;
  items?: Props;
  /** `items` is a list of schemas. */
  hasTupleItems?: boolean;
  allOf?: Props[];
  anyOf?: Props[];
  oneOf?: Props[];
  not?: Props;
  "x-kubernetes-preserve-unknown-fields"?: boolean;
  "x-kubernetes-embedded-resource"?: boolean;
  "x-kubernetes-int-or-string"?: boolean;
  "x-kubernetes-list-type"?: string;
  "x-kubernetes-list-map-keys"?: string[];
  "x-kubernetes-map-type"?: string;
  "x-kubernetes-validations"?: Rule[];
  [keyword: string]: unknown;
}

/** Tells of a fault at `path`, which starts at the CRD's top. */
// A value of the wrong type is left out here: the schema of a CustomResourceDefinition reports it. So is one that
// Go cannot tell from an absent one, such as "" or false.

export const textOf = (value: unknown): string => (typeof value === "string" ? value : "");
export const listOf = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);
export const recordOf = (value: unknown): Record<string, unknown> => (isRecord(value) ? value : {});

type Reader = (value: unknown) => unknown;

const nonEmpty = <T>(list: T[]): T[] | undefined => (list.length > 0 ? list : undefined);
const text: Reader = (value) => textOf(value) || undefined;
const flag: Reader = (value) => value === true || undefined;
const optionalText: Reader = (value) => (typeof value === "string" ? value : undefined);
const optionalFlag: Reader = (value) => (typeof value === "boolean" ? value : undefined);
const number: Reader = (value) => (typeof value === "number" || typeof value === "bigint" ? value : undefined);
const names: Reader = (value) => nonEmpty(listOf(value).map(textOf));
const schema: Reader = (value) => (isRecord(value) ? readProps(value) : undefined);
const schemas: Reader = (value) => nonEmpty(listOf(value).map(readProps));
const schemaMap: Reader = (value) => nonEmpty(Object.keys(recordOf(value))) && mapValues(recordOf(value), readProps);
const anything: Reader = (value) => value ?? undefined;

const RULE_READERS: Record<keyof Rule, Reader> = {
  rule: text,
  message: text,
  messageExpression: text,
  reason: optionalText,
  fieldPath: text,
  optionalOldSelf: optionalFlag,
};

const readersOf = (keywords: string, reader: Reader): [string, Reader][] =>
  keywords.split(" ").map((keyword) => [keyword, reader]);

const READERS: ReadonlyMap<string, Reader> = new Map([
  ...readersOf("type format pattern title description id $schema", text),
  ...readersOf("$ref x-kubernetes-list-type x-kubernetes-map-type", optionalText),
  ...readersOf("nullable uniqueItems exclusiveMinimum exclusiveMaximum", flag),
  ...readersOf("x-kubernetes-embedded-resource x-kubernetes-int-or-string", flag),
  ...readersOf("minimum maximum multipleOf minLength maxLength minItems maxItems minProperties maxProperties", number),
  ...readersOf("required x-kubernetes-list-map-keys", names),
  ...readersOf("items not", schema),
  ...readersOf("allOf anyOf oneOf", schemas),
  ...readersOf("properties patternProperties definitions", schemaMap),
  ...readersOf("default example externalDocs additionalItems dependencies", anything),
  ["x-kubernetes-preserve-unknown-fields", optionalFlag],
  ["enum", (value) => nonEmpty(listOf(value))],
  ["additionalProperties", (value) => optionalFlag(value) ?? schema(value)],
  [
    "x-kubernetes-validations",
    (value) => nonEmpty(listOf(value).map((rule) => mapValues(RULE_READERS, (read, key) => read(recordOf(rule)[key])))),
  ],
]);

export const readProps = (raw: unknown): Props => propsOf(recordOf(raw));

const propsOf = remembered((given: Record<string, unknown>): Props => {
  const props: Props = {};
  for (const keyword in given) {
    const value = READERS.get(keyword)?.(given[keyword]);
    if (value !== undefined) props[keyword] = value;
  }
  if (listOf(given.items).length > 0) props.hasTupleItems = true;
  return props;
});

/** Whether the branches of an `anyOf` only repeat `x-kubernetes-int-or-string`, in the one way that the server takes. */
export function spellsIntOrString(branches: readonly { type?: unknown }[]): boolean {
  const types = branches.map(({ type }) => type);
  return types.join() === "integer,string" && branches.every((branch) => Object.keys(branch).length === 1);
}

export const mapValueOf = ({ additionalProperties }: Props): Props | undefined =>
  typeof additionalProperties === "object" ? additionalProperties : undefined;

export const fieldOf = ({ properties }: Props, name: string): Props | undefined =>
  properties && Object.hasOwn(properties, name) ? properties[name] : undefined;

/** A schema that describes a value, as opposed to a branch of `oneOf` or the like. */
export interface SchemaNode {
  schema: Props;
  path: FieldPath;
  parent?: SchemaNode;
  /** The field's name, if it is one. */
  name?: string;
}

type Member = [schema: Props, steps: FieldPath, name?: string];

/** A schema's fields, items and map values. */
export const membersOf = remembered((schema: Props): Member[] => {
  const members = Object.entries(schema.properties ?? {}).map(
    ([name, field]): Member => [field, ["properties", name], name],
  );
  if (schema.items) members.push([schema.items, ["items"]]);
  const value = mapValueOf(schema);
  if (value) members.push([value, ["additionalProperties"]]);
  return members;
});

/** The node and the members below it, outermost first. One that is not wanted is left out with all below it. */
export function nodesFrom(root: SchemaNode, isWanted: (schema: Props) => boolean): SchemaNode[] {
  const nodes = [root];
  for (const parent of nodes) {
    const { schema, path } = parent;
    for (const [member, steps, name] of membersOf(schema))
      if (isWanted(member)) nodes.push({ schema: member, path: [...path, ...steps], parent, name });
  }
  return nodes;
}

/** The node's parent, and so on up to the root. */
export function ancestorsOf({ parent }: SchemaNode): SchemaNode[] {
  return parent ? [parent, ...ancestorsOf(parent)] : [];
}

/** The root, or an embedded resource. */
export const isResource = ({ schema, parent }: SchemaNode): boolean =>
  !parent || schema["x-kubernetes-embedded-resource"] === true;

/** The `apiVersion`, `kind` or `metadata` of a resource that the node is, or is within. */
export function enclosingMeta(node: SchemaNode): SchemaNode | undefined {
  const isMeta = ({ name = "", parent }: SchemaNode): boolean =>
    ["apiVersion", "kind", "metadata"].includes(name) && isResource(parent as SchemaNode);
  return [node, ...ancestorsOf(node)].findLast(isMeta);
}
