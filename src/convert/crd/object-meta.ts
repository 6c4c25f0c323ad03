import { mapValues } from "../../base/json.js";
import {
  ANNOTATION_KEYS,
  ANNOTATION_VALUE,
  IS_NAMED,
  LABEL_KEYS,
  ONE_WAY_TO_DELETE,
  OWNER_FIELDS,
  OWNER_IS_NO_EVENT,
} from "../../facts/areas/object-meta.table.js";
import {
  API_VERSION,
  DNS_LABEL,
  DNS_SUBDOMAIN,
  DNS_SUBDOMAIN_PREFIX,
  grammar,
  LABEL_VALUE,
  orEmpty,
  PATH_SEGMENT,
  PATH_SEGMENT_PREFIX,
  QUALIFIED_NAME,
  TIME,
} from "../../facts/grammars.js";
import type { Schema, Scope } from "../../schema/types.js";
import { without } from "../../schema/walk.js";
import { declaredField } from "./value-context.js";

// A CRD says "metadata: object", and the server checks a whole ObjectMeta. In Go, null and "" are both "not set".

type Role = Scope | "embedded";

const text = (description: string, rules: Schema = {}): Schema => ({
  description,
  type: "string",
  nullable: true,
  ...rules,
});
const integer = (description: string): Schema => ({ description, type: "integer", nullable: true });
const list = (description: string, items: Schema): Schema => ({ description, type: "array", nullable: true, items });
const struct = (properties: Record<string, Schema>): Schema => ({
  type: "object",
  properties,
  additionalProperties: false,
});
const textMap = (description: string, propertyNames: Schema, values: Schema = {}): Schema => ({
  description,
  type: "object",
  nullable: true,
  propertyNames,
  additionalProperties: { type: "string", nullable: true, ...values },
});

const TEXT: Schema = { type: "string", nullable: true };
const NEEDED: Schema = { type: "string", minLength: 1 };
const FLAG: Schema = { type: "boolean", nullable: true };

const OWNER: Schema = {
  ...struct({
    apiVersion: { type: "string", ...API_VERSION },
    kind: NEEDED,
    name: NEEDED,
    uid: NEEDED,
    controller: FLAG,
    blockOwnerDeletion: FLAG,
  }),
  required: OWNER_FIELDS,
  ...OWNER_IS_NO_EVENT,
};

const MANAGER: Schema = {
  ...struct({
    manager: TEXT,
    operation: TEXT,
    apiVersion: TEXT,
    time: { ...TEXT, ...TIME },
    fieldsType: TEXT,
    fieldsV1: {},
    subresource: TEXT,
  }),
  nullable: true,
};

const FINALIZERS: Schema = {
  ...list("What must be cleaned up before the object is removed.", { type: "string", ...QUALIFIED_NAME }),
  ...ONE_WAY_TO_DELETE,
};

/** The named checks of facts/checks/metadata.ts. */
const checkedBy = (...names: string[]): Schema => ({ "x-kubeschemas-checks": names });

function objectMeta(role: Role): Schema {
  const isEmbedded = role === "embedded";
  const fields = struct({
    name: text(
      "The object's name, unique among its kind in a namespace.",
      isEmbedded ? orEmpty(PATH_SEGMENT) : orEmpty(DNS_SUBDOMAIN),
    ),
    generateName: text(
      "A prefix from which the server makes a name, if none is given.",
      isEmbedded ? PATH_SEGMENT_PREFIX : orEmpty(DNS_SUBDOMAIN_PREFIX),
    ),
    // The server clears the namespace of a cluster-scoped resource, and resets the generation of any.
    namespace: text("The namespace that the object is in.", role === "Cluster" ? {} : orEmpty(DNS_LABEL)),
    generation: {
      ...integer("Counts the changes to the desired state. Set by the server."),
      ...(isEmbedded && { minimum: 0 }),
    },
    labels: textMap("Keys and values by which selectors find the object.", LABEL_KEYS, LABEL_VALUE),
    annotations: {
      ...textMap("Keys and free text, for tools to read.", ANNOTATION_KEYS, ANNOTATION_VALUE),
      ...checkedBy("annotations-size"),
    },
    finalizers: FINALIZERS,
    ownerReferences: {
      ...list("The objects that this one is deleted with.", OWNER),
      ...(!isEmbedded && checkedBy("one-controller", "owner-repeated")),
    },
    uid: text("Tells the object from others that had its name. Set by the server."),
    resourceVersion: text("Changes with every write. Set by the server."),
    selfLink: text("No longer filled in."),
    creationTimestamp: text("When the object was made. Set by the server.", TIME),
    deletionTimestamp: text("When the object is due to be removed. Set by the server.", TIME),
    deletionGracePeriodSeconds: integer("How long the object has to shut down. Set by the server."),
    managedFields: list("Which client set which field. Kept by the server.", MANAGER),
  });
  return {
    description: "The object's name, labels and other standard metadata.",
    ...fields,
    ...(!isEmbedded && IS_NAMED),
  };
}

/** No group's reversed name starts with a capital, so these clash with no kind and with no built-in type. */
const definitionOf = (role: Role): string => `CustomResource.${role === "embedded" ? "Embedded" : role}.ObjectMeta`;

export const OBJECT_META: ReadonlyMap<string, Schema> = new Map(
  (["Namespaced", "Cluster", "embedded"] as const).map((role) => [definitionOf(role), objectMeta(role)]),
);

/** A resource has these three fields, whether or not its schema names them. */
export function withResourceFields(shape: Schema, isRoot: boolean): Schema {
  const implied: Record<string, Schema> = {
    apiVersion: { type: "string" },
    kind: { type: "string" },
    metadata: { type: "object" },
  };
  return {
    ...shape,
    type: "object",
    properties: { ...implied, ...shape.properties },
    required: [...new Set([...(isRoot ? ["metadata"] : ["apiVersion", "kind"]), ...(shape.required ?? [])])],
  };
}

const EMBEDDED_TYPE: Record<string, Schema> = {
  apiVersion: { ...grammar("an API version such as apps/v1", "[^/]*(/[^/]*)?"), minLength: 1 },
  kind: grammar("a kind: letters, digits and inner '-'", "[A-Za-z]([-A-Za-z0-9]*[A-Za-z0-9])?", 63),
};

/** Adds the server's rules to a converted resource. `metadata` is what the CRD itself asks of that field. */
export function withResourceRules(resource: Schema, metadata: Schema, role: Role): Schema {
  const properties = mapValues(resource.properties ?? {}, (field, name): Schema => {
    if (name === "metadata") return { ...joinedMetadata(metadata, role), nullable: field.nullable };
    const rules = role === "embedded" ? declaredField({ properties: EMBEDDED_TYPE }, name) : undefined;
    return rules ? { ...field, allOf: [...(field.allOf ?? []), rules] } : field;
  });
  return { ...resource, properties };
}

function joinedMetadata(declared: Schema, role: Role): Schema {
  const { properties = {}, required, allOf = [], ...rest } = without(declared, "type", "additionalProperties");
  const own: Schema = { $ref: definitionOf(role), ...rest };
  if (Object.keys(properties).length === 0 && !required && allOf.length === 0) return own;
  const standard = OBJECT_META.get(definitionOf(role)) ?? {};
  const fields = mapValues(standard.properties ?? {}, (field, name) =>
    joinedField(field, declaredField(declared, name)),
  );
  // The server makes up a missing name before it validates.
  const needed = required?.filter((name) => role === "embedded" || (name !== "name" && name !== "namespace"));
  return { ...own, properties: fields, ...(needed && { required: needed }) };
}

/** An empty value is removed before the CRD's limits are checked. */
function joinedField(standard: Schema, declared: Schema | undefined): Schema {
  const entries = Object.entries(without(declared ?? {}, "type", "nullable"));
  const isAnnotation = ([keyword]: [string, unknown]): boolean => /^(x-|description$|default$|example$)/.test(keyword);
  const annotated: Schema = { ...standard, ...Object.fromEntries(entries.filter(isAnnotation)) };
  const limits = entries.filter((entry) => !isAnnotation(entry));
  if (limits.length === 0) return annotated;
  return { ...annotated, if: { enum: [null, "", [], {}] }, else: Object.fromEntries(limits) };
}
