import { isRecord } from "../../base/json.js";
import { valueAt } from "../../base/path.js";
import { listOf, recordOf } from "../../facts/crd/props.js";
import type { YamlDocument } from "../../yaml/documents.js";
import { type Fields, list, object, TEXT, texts } from "./raw-schemas.js";

// Crossplane makes a CRD of each CompositeResourceDefinition, and a second one for its claim. It adds fields of its
// own, and keeps only some keywords of the schema. This follows its releases 1 and 2.

export function isXrd(value: unknown): boolean {
  return (
    isRecord(value) &&
    value.kind === "CompositeResourceDefinition" &&
    String(value.apiVersion).startsWith("apiextensions.crossplane.io/")
  );
}

const TIME = { type: "string", format: "date-time" };
const reference = (required: string[], optional: string[] = []): Fields =>
  object(texts([...required, ...optional]), required);
const choice = (members: string[], chosen?: unknown): Fields => ({
  type: "string",
  enum: members,
  default: chosen ?? null,
});

const SELECTOR = object({ matchLabels: { type: "object", additionalProperties: TEXT } }, ["matchLabels"]);

const compositionFields = (updatePolicy?: unknown): Fields => ({
  compositionRef: reference(["name"]),
  compositionSelector: SELECTOR,
  compositionRevisionRef: reference(["name"]),
  compositionRevisionSelector: SELECTOR,
  compositionUpdatePolicy: choice(["Automatic", "Manual"], updatePolicy),
});

const CONDITIONS = list(
  object({
    ...texts(["type", "status", "reason", "message"]),
    lastTransitionTime: TIME,
    observedGeneration: { type: "integer" },
  }),
);
const LEGACY_STATUS = {
  conditions: CONDITIONS,
  connectionDetails: object({ lastPublishedTime: TIME }),
  claimConditionTypes: list(TEXT),
};
/** Only release 1 has this, and an XRD does not say which release reads it. */
const PUBLISHING = { publishConnectionDetailsTo: { type: "object", "x-kubernetes-preserve-unknown-fields": true } };

/** One of the CRDs of an XRD, and the fields that Crossplane adds to it. */
interface Derived {
  names: unknown;
  scope: unknown;
  spec: Fields;
  status: Fields;
}

function composite(xrd: Fields, scope: unknown): Derived {
  const resource = reference(["apiVersion", "kind"], scope === "Namespaced" ? ["name"] : ["name", "namespace"]);
  const fields = {
    ...compositionFields(xrd.defaultCompositionUpdatePolicy ?? "Automatic"),
    resourceRefs: list(resource),
  };
  if (scope !== "LegacyCluster")
    return { names: xrd.names, scope, spec: { crossplane: object(fields) }, status: { conditions: CONDITIONS } };
  const spec = {
    ...fields,
    ...PUBLISHING,
    environmentConfigRefs: list(resource),
    claimRef: reference(["apiVersion", "kind", "namespace", "name"]),
    writeConnectionSecretToRef: reference(["name", "namespace"]),
  };
  return { names: xrd.names, scope: "Cluster", spec, status: LEGACY_STATUS };
}

function claim(xrd: Fields): Derived {
  const spec = {
    ...compositionFields(),
    ...PUBLISHING,
    compositeDeletePolicy: choice(["Background", "Foreground"], xrd.defaultCompositeDeletePolicy ?? "Background"),
    resourceRef: reference(["apiVersion", "kind", "name"]),
    writeConnectionSecretToRef: reference(["name"]),
  };
  return { names: xrd.claimNames, scope: "Namespaced", spec, status: LEGACY_STATUS };
}

/** The CRDs that Crossplane makes of an XRD. Their parts are where the XRD has them, so they share its lines. */
export function crdsOfXrd(document: YamlDocument): YamlDocument[] {
  const { apiVersion, spec } = recordOf(document.value);
  const xrd = recordOf(spec);
  const scope = xrd.scope ?? (String(apiVersion).endsWith("/v2") ? "Namespaced" : "LegacyCluster");
  const hasClaim = scope === "LegacyCluster" && isRecord(xrd.claimNames);
  return [composite(xrd, scope), ...(hasClaim ? [claim(xrd)] : [])].map((derived) => ({
    origin: document.origin,
    duplicateKeys: [],
    locate: (path) => document.locate(path),
    value: crdOf(xrd, derived),
  }));
}

function crdOf({ group, versions }: Fields, derived: Derived): Fields {
  const { names, scope } = derived;
  const versionOf = (version: Fields): Fields => ({
    ...version,
    storage: version.referenceable,
    subresources: { ...recordOf(version.subresources), status: {} },
    schema: { openAPIV3Schema: schemaOf(recordOf(valueAt(version, ["schema", "openAPIV3Schema"])), derived) },
  });
  return {
    apiVersion: "apiextensions.k8s.io/v1",
    kind: "CustomResourceDefinition",
    metadata: { name: `${recordOf(names).plural}.${group}` },
    spec: { group, names, scope, versions: listOf(versions).map(recordOf).map(versionOf) },
  };
}

/** Crossplane uses the name as a label's value. */
const LONGEST_NAME = 63;
const KEPT = ["description", "x-kubernetes-validations"];
const KEPT_IN_STATUS = [...KEPT, "required", "oneOf"];
const KEPT_IN_SPEC = [...KEPT_IN_STATUS, "x-kubernetes-preserve-unknown-fields"];

const only = (schema: Fields, keywords: string[]): Fields =>
  Object.fromEntries(keywords.filter((keyword) => keyword in schema).map((keyword) => [keyword, schema[keyword]]));

function schemaOf(root: Fields, added: Derived): Fields {
  const part = (name: "spec" | "status", kept: string[]): Fields => {
    const own = recordOf(valueAt(root, ["properties", name]));
    return { ...only(own, kept), type: "object", properties: { ...recordOf(own.properties), ...added[name] } };
  };
  const ownLimit = valueAt(root, ["properties", "metadata", "properties", "name", "maxLength"]);
  const maxLength = Math.min(typeof ownLimit === "number" ? ownLimit : LONGEST_NAME, LONGEST_NAME);
  const properties = {
    ...texts(["apiVersion", "kind"]),
    metadata: object({ name: { ...TEXT, maxLength } }),
    spec: part("spec", KEPT_IN_SPEC),
    status: part("status", KEPT_IN_STATUS),
  };
  return { ...only(root, KEPT), ...object(properties, ["spec"]) };
}
