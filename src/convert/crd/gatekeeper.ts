import { isRecord } from "../../base/json.js";
import { LIMITS } from "../../base/limits.js";
import { type FieldPath, valueAt } from "../../base/path.js";
import { recordOf } from "../../facts/crd/props.js";
import type { YamlDocument } from "../../yaml/documents.js";
import { CONSTRAINT_GROUP } from "./definers.js";
import { type Fields, list, object, TEXT, texts } from "./raw-schemas.js";

// Gatekeeper makes a CRD of each ConstraintTemplate, whose schema is only that of `spec.parameters`. The rest follows
// its release 3.20: constraint/pkg/client/crds in open-policy-agent/frameworks, and its own pkg/target.

const ANYTHING = { "x-kubernetes-preserve-unknown-fields": true };
const NAME_OR_WILDCARD = { ...TEXT, pattern: "^\\*?[-:a-z0-9]*\\*?$" };
const SELECTOR = object({
  matchLabels: { type: "object", additionalProperties: TEXT },
  matchExpressions: list(object({ ...texts(["key", "operator"]), values: list(TEXT) }, ["key", "operator"])),
});

const SPEC = {
  match: object({
    kinds: list(object({ apiGroups: list(TEXT), kinds: list(TEXT) })),
    name: NAME_OR_WILDCARD,
    namespaces: list(NAME_OR_WILDCARD),
    excludedNamespaces: list(NAME_OR_WILDCARD),
    labelSelector: SELECTOR,
    namespaceSelector: SELECTOR,
    scope: TEXT,
    source: { ...TEXT, enum: ["All", "Generated", "Original"] },
  }),
  enforcementAction: { ...TEXT, default: "deny" },
  scopedEnforcementActions: list(object({ action: TEXT, enforcementPoints: list(object({ name: TEXT })) })),
};

const CRD_SPEC = ["spec", "crd", "spec"];
const OWN_SCHEMA = [...CRD_SPEC, "validation", "openAPIV3Schema"];

export function crdOfConstraintTemplate(template: YamlDocument): YamlDocument {
  const names = recordOf(valueAt(template.value, [...CRD_SPEC, "names"]));
  const plural = String(names.kind).toLowerCase();
  const parameters = parametersSchema(template.value);
  const openAPIV3Schema = object({
    metadata: object({ name: { ...TEXT, maxLength: 63 } }),
    spec: object({ ...SPEC, ...(parameters && { parameters }) }),
    status: ANYTHING,
  });
  const versions = ["v1beta1", "v1alpha1"].map((name) => ({
    name,
    served: true,
    subresources: { status: {} },
    schema: { openAPIV3Schema },
  }));
  return {
    origin: template.origin,
    duplicateKeys: [],
    locate: (path) => template.locate(pathInTemplate(path)),
    value: {
      apiVersion: "apiextensions.k8s.io/v1",
      kind: "CustomResourceDefinition",
      metadata: { name: `${plural}.${CONSTRAINT_GROUP}` },
      spec: { group: CONSTRAINT_GROUP, names: { ...names, plural }, scope: "Cluster", versions },
    },
  };
}

function pathInTemplate(path: FieldPath): FieldPath {
  const start = path.indexOf("parameters");
  return start < 0 ? [...CRD_SPEC, ...path.slice(1)] : [...OWN_SCHEMA, ...path.slice(start + 1)];
}

/** Before v1, a template's schema is a legacy one unless it says otherwise. */
function parametersSchema(template: unknown): Fields | undefined {
  const own = valueAt(template, OWN_SCHEMA);
  const isV1 = String(valueAt(template, ["apiVersion"])).endsWith("/v1");
  const isLegacy = valueAt(template, [...CRD_SPEC, "validation", "legacySchema"]) ?? !isV1;
  if (isLegacy) return keepingUnknownFields(recordOf(own), 0);
  return isRecord(own) ? own : undefined;
}

/** What is nested too deep stays as it is, for the reader of schemas to refuse. */
function keepingUnknownFields(schema: Fields, depth: number): Fields {
  const below = (child: unknown): unknown =>
    isRecord(child) && depth <= LIMITS.nesting ? keepingUnknownFields(child, depth + 1) : child;
  const { type, properties, items, additionalProperties } = schema;
  const result: Fields = !type || type === "object" ? { ...schema, ...ANYTHING } : { ...schema };
  if (isRecord(properties))
    result.properties = Object.fromEntries(Object.entries(properties).map(([name, field]) => [name, below(field)]));
  if (type === "array" || items) result.items = below(items ?? {});
  if (additionalProperties) result.additionalProperties = below(additionalProperties);
  return result;
}
