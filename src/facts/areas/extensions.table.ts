import { always, defaultsTo, forbidden, has, having, is, lacks, onlyWith, union, when, within } from "../conditions.js";
import {
  DNS_SUBDOMAIN,
  type Grammar,
  grammar,
  KIND,
  LABEL,
  LETTER_FIRST_LABEL,
  NOT_BLANK,
  orEmpty,
  SUBDOMAIN,
} from "../grammars.js";
import { between, NEEDED, needed, oneOf, type Table, unique } from "../rule.js";

const JSON_PATH = grammar("a JSON path that starts with '.'", "\\.[\\s\\S]*");
const KUBERNETES_GROUP = grammar("a group within k8s.io or kubernetes.io", "([-a-z0-9.]*\\.)?(k8s|kubernetes)\\.io");

const pathBelow = (...fields: string[]): Grammar =>
  grammar(`a JSON path below .${fields.join(" or .")}`, `\\.(${fields.join("|")})\\.[\\s\\S]*`);

export const EXTENSIONS: Table = {
  "apiextensions.CustomResourceDefinition": when(
    having("spec", { required: ["group"], ...within("group", KUBERNETES_GROUP) }),
    having("metadata.annotations", has("api-approved.kubernetes.io:text")),
    "a group of Kubernetes' own needs the annotation api-approved.kubernetes.io",
  ),
  "apiextensions.CustomResourceDefinitionSpec.group": grammar(
    "a lower-case domain name with at least one dot",
    `${LABEL}\\.${SUBDOMAIN}`,
    253,
  ),
  "apiextensions.CustomResourceDefinitionSpec.scope": oneOf("Namespaced", "Cluster"),
  "apiextensions.CustomResourceDefinitionSpec.preserveUnknownFields": { enum: [false] },
  "apiextensions.CustomResourceDefinitionSpec.versions": [
    unique("name"),
    { allOf: [{ "x-kubeschemas-message": "one version must have storage true", contains: is("storage", true) }] },
  ],
  "apiextensions.CustomResourceDefinitionNames.{plural,shortNames[],categories[]}": LETTER_FIRST_LABEL,
  "apiextensions.CustomResourceDefinitionNames.kind": KIND,
  "apiextensions.CustomResourceDefinitionNames.singular": orEmpty(LETTER_FIRST_LABEL),
  "apiextensions.CustomResourceDefinitionNames.listKind": orEmpty(KIND),
  "apiextensions.CustomResourceDefinitionVersion": when(
    has("deprecationWarning"),
    is("deprecated", true),
    "deprecationWarning needs deprecated true",
  ),
  "apiextensions.CustomResourceDefinitionVersion.deprecationWarning": grammar(
    "one line of text",
    "[^\\x00-\\x1f]+",
    256,
  ),
  "apiextensions.CustomResourceDefinitionVersion.selectableFields": unique("jsonPath"),
  "apiextensions.CustomResourceDefinitionVersion.name": LETTER_FIRST_LABEL,
  "apiextensions.CustomResourceDefinitionVersion.schema": NEEDED,
  "apiextensions.CustomResourceValidation.openAPIV3Schema": [
    NEEDED,
    when(
      defaultsTo("x-kubernetes-preserve-unknown-fields", false),
      has("type:text"),
      "the root of a schema needs type object",
    ),
  ],
  "apiextensions.CustomResourceColumnDefinition.type": oneOf("string", "integer", "number", "boolean", "date"),
  "apiextensions.CustomResourceColumnDefinition.jsonPath": JSON_PATH,
  "apiextensions.CustomResourceColumnDefinition.format": oneOf(
    ..."int32 int64 float double byte date date-time password".split(" "),
    "",
  ),
  "apiextensions.CustomResourceSubresourceScale.specReplicasPath": pathBelow("spec"),
  "apiextensions.CustomResourceSubresourceScale.statusReplicasPath": pathBelow("status"),
  "apiextensions.CustomResourceSubresourceScale.labelSelectorPath": orEmpty(pathBelow("spec", "status")),
  "apiextensions.CustomResourceConversion": [
    when(
      is("strategy", "Webhook"),
      having("webhook", has("clientConfig")),
      "strategy Webhook needs webhook.clientConfig",
    ),
    when(
      is("strategy", "None"),
      within("webhook", lacks("clientConfig", "conversionReviewVersions:list")),
      "strategy None takes no webhook",
    ),
  ],
  "apiextensions.CustomResourceConversion.strategy": oneOf("None", "Webhook"),
  "apiextensions.JSONSchemaProps": [
    ...union("type", { array: "items" }),
    ...union("x-kubernetes-list-type", { map: "x-kubernetes-list-map-keys:list" }),
    ...onlyWith("x-kubernetes-list-type", { map: "x-kubernetes-list-map-keys:list" }),
    when(has("x-kubernetes-list-type"), is("type", "array"), "x-kubernetes-list-type needs type array"),
    when(has("x-kubernetes-map-type"), is("type", "object"), "x-kubernetes-map-type needs type object"),
    when(
      is("x-kubernetes-embedded-resource", true),
      is("type", "object"),
      "x-kubernetes-embedded-resource needs type object",
    ),
    when(
      having("properties", { minProperties: 1 }),
      within("additionalProperties", { enum: [true, null] }),
      "additionalProperties cannot go with properties",
    ),
  ],
  "apiextensions.CustomResourceValidation.openAPIV3Schema.type": { ...oneOf("object", ""), witness: "string" },
  "apiextensions.CustomResourceValidation.openAPIV3Schema.nullable": { enum: [false] },
  "apiextensions.JSONSchemaProps.{$ref,additionalItems,dependencies}": forbidden("in a CRD's schema"),
  "apiextensions.JSONSchemaProps.{id,$schema}": always({ maxLength: 0 }, "is forbidden in a CRD's schema"),
  "apiextensions.JSONSchemaProps.{definitions,patternProperties}": always(
    { maxProperties: 0 },
    "is forbidden in a CRD's schema",
  ),
  "apiextensions.JSONSchemaProps.uniqueItems": always(
    { enum: [false, null] },
    "cannot be true: use x-kubernetes-list-type set",
  ),
  "apiextensions.JSONSchemaProps.items": {
    ...always({ not: { type: "array", minItems: 1 } }, "must be one schema, not a list"),
    witness: [{ type: "string" }],
  },
  "apiextensions.ValidationRule.rule": NOT_BLANK,
  "apiextensions.ValidationRule.{message,messageExpression,fieldPath}": orEmpty(NOT_BLANK),
  "apiextensions.JSONSchemaProps.type": oneOf("object", "array", "string", "integer", "number", "boolean", ""),
  "apiextensions.JSONSchemaProps.x-kubernetes-list-type": oneOf("atomic", "set", "map"),
  "apiextensions.JSONSchemaProps.x-kubernetes-map-type": oneOf("atomic", "granular"),
  "apiextensions.JSONSchemaProps.x-kubernetes-preserve-unknown-fields": { enum: [true] },

  "apiregistration.APIService.spec": NEEDED,
  "apiregistration.APIServiceSpec": [
    when(
      lacks("service"),
      within("insecureSkipTLSVerify", { enum: [false, null] }),
      "insecureSkipTLSVerify needs a service",
    ),
    when(lacks("service"), lacks("caBundle:text"), "caBundle needs a service"),
    when(is("insecureSkipTLSVerify", true), lacks("caBundle:text"), "caBundle cannot go with insecureSkipTLSVerify"),
    when(lacks("group:text"), is("version", "v1"), "needs a group"),
  ],
  "apiregistration.APIServiceSpec.group": orEmpty(DNS_SUBDOMAIN),
  "apiregistration.APIServiceSpec.version": needed(LETTER_FIRST_LABEL),
  "apiregistration.APIServiceSpec.groupPriorityMinimum": between(1, 20000),
  "apiregistration.APIServiceSpec.versionPriority": between(1, 1000),
  "apiregistration.ServiceReference.{name,namespace}": NEEDED,
};
