import { atLeastOne, exactlyOne, has, having, is, lacks, union, when, within } from "../conditions.js";
import { DNS_LABEL, DNS_SUBDOMAIN, grammar, LABEL, QUALIFIED_NAME, SUBDOMAIN } from "../grammars.js";
import { between, lasting, NEEDED, needed, oneOf, PORT, since, type Table, unique } from "../rule.js";

const LOWER_NAME = grammar("a lower-case name that starts with a letter", "[a-z]([-a-z0-9]*[a-z0-9])?", 63);
const KIND = grammar(
  "a name of letters, digits and inner '-' that starts with a letter",
  "[A-Za-z]([-A-Za-z0-9]*[A-Za-z0-9])?",
  63,
);
const JSON_PATH = grammar("a JSON path that starts with '.'", "\\.[\\s\\S]*");

export const ADMISSION: Table = {
  "admissionregistration.{Mutating,Validating}WebhookConfiguration.webhooks": unique("name"),
  "admissionregistration.{Mutating,Validating}Webhook.name": grammar(
    "a domain name of three or more parts",
    `${LABEL}\\.${LABEL}\\.${SUBDOMAIN}`,
    253,
  ),
  "admissionregistration.{Mutating,Validating}Webhook.timeoutSeconds": between(1, 30),
  "admissionregistration.{Mutating,Validating}Webhook.sideEffects": oneOf("None", "NoneOnDryRun"),
  "admissionregistration.{Mutating,Validating}Webhook.admissionReviewVersions": [
    unique(),
    { allOf: [{ "x-kubeschemas-message": "must include v1 or v1beta1", contains: { enum: ["v1", "v1beta1"] } }] },
  ],
  "admissionregistration.{Mutating,Validating}Webhook.admissionReviewVersions[]": LOWER_NAME,
  "admissionregistration.{Mutating,Validating}{Webhook,AdmissionPolicySpec}.matchConditions": unique("name"),
  "admissionregistration.MatchCondition.name": QUALIFIED_NAME,
  "admissionregistration.Mutating{Webhook,AdmissionPolicySpec}.reinvocationPolicy": oneOf("Never", "IfNeeded"),
  "{admissionregistration,apiextensions}.WebhookClientConfig": exactlyOne("service", "url"),
  "{admissionregistration,apiextensions}.WebhookClientConfig.url": grammar(
    "a URL that starts with https://",
    "[Hh][Tt][Tt][Pp][Ss]://[\\s\\S]+",
  ),
  "{admissionregistration,apiextensions,apiregistration}.ServiceReference.port": lasting(PORT),
  "admissionregistration.{,Named}RuleWithOperations.{apiGroups,apiVersions,operations,resources}": NEEDED,
  "admissionregistration.{,Named}RuleWithOperations.{apiVersions,resources}[]": { minLength: 1 },
  "admissionregistration.{,Named}RuleWithOperations.scope": oneOf("*", "Cluster", "Namespaced"),

  "admissionregistration.{Mutating,Validating}AdmissionPolicy{,Binding}.spec": NEEDED,
  "admissionregistration.{Mutating,Validating}AdmissionPolicySpec.matchConstraints": NEEDED,
  "admissionregistration.{Mutating,Validating}AdmissionPolicySpec.matchConstraints.resourceRules": NEEDED,
  "admissionregistration.ValidatingAdmissionPolicySpec": atLeastOne("validations:list", "auditAnnotations:list"),
  "admissionregistration.MutatingAdmissionPolicySpec.{mutations,reinvocationPolicy}": NEEDED,
  "admissionregistration.Mutation": union("patchType", {
    ApplyConfiguration: "applyConfiguration",
    JSONPatch: "jsonPatch",
  }),
  "admissionregistration.Mutation.patchType": oneOf("ApplyConfiguration", "JSONPatch"),
  "admissionregistration.Validation.reason": oneOf("Unauthorized", "Forbidden", "Invalid", "RequestEntityTooLarge"),
  "admissionregistration.ParamKind.{apiVersion,kind}": NEEDED,
  "admissionregistration.{Mutating,Validating}AdmissionPolicyBindingSpec.policyName": needed(DNS_SUBDOMAIN),
  "admissionregistration.ValidatingAdmissionPolicyBindingSpec.validationActions": since(29, needed(unique())),
  "admissionregistration.ParamRef": exactlyOne("name:text", "selector").map((rule) => since(29, rule)),
  "admissionregistration.ParamRef.parameterNotFoundAction": oneOf("Allow", "Deny"),
  "admissionregistration/v1.ParamRef.parameterNotFoundAction": NEEDED,
};

export const EXTENSIONS: Table = {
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
  "apiextensions.CustomResourceDefinitionNames.{plural,shortNames[],categories[]}": LOWER_NAME,
  "apiextensions.CustomResourceDefinitionNames.kind": KIND,
  "apiextensions.CustomResourceDefinitionVersion.name": LOWER_NAME,
  "apiextensions.CustomResourceDefinitionVersion.schema": NEEDED,
  "apiextensions.CustomResourceValidation.openAPIV3Schema": NEEDED,
  "apiextensions.CustomResourceColumnDefinition.type": oneOf("string", "integer", "number", "boolean", "date"),
  "apiextensions.CustomResourceColumnDefinition.jsonPath": JSON_PATH,
  "apiextensions.CustomResourceSubresourceScale.{spec,status}ReplicasPath": JSON_PATH,
  "apiextensions.CustomResourceConversion": when(
    is("strategy", "Webhook"),
    having("webhook", has("clientConfig")),
    "strategy Webhook needs webhook.clientConfig",
  ),
  "apiextensions.CustomResourceConversion.strategy": oneOf("None", "Webhook"),
  "apiextensions.JSONSchemaProps": [
    ...union("type", { array: "items" }),
    ...union("x-kubernetes-list-type", { map: "x-kubernetes-list-map-keys:list" }),
  ],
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
    when(lacks("group:text"), is("version", "v1"), "needs a group"),
  ],
  "apiregistration.APIServiceSpec.version": needed(LOWER_NAME),
  "apiregistration.APIServiceSpec.groupPriorityMinimum": between(1, 20000),
  "apiregistration.APIServiceSpec.versionPriority": between(1, 1000),
  "apiregistration.ServiceReference.{name,namespace}": NEEDED,
};

export const DEVICES: Table = {
  "resource.{DeviceRequest,DeviceSubRequest,Device,CounterSet}.name": DNS_LABEL,
  "resource.{DeviceClaim.requests,ResourceSliceSpec.devices}": unique("name"),
  "resource/{v1,v1beta2}.DeviceRequest": exactlyOne("exactly", "firstAvailable:list"),
  "resource.{ExactDeviceRequest,DeviceSubRequest}.deviceClassName": DNS_SUBDOMAIN,
  "resource.{DeviceRequest,ExactDeviceRequest,DeviceSubRequest}.allocationMode": oneOf("ExactCount", "All", ""),
  "resource.{DeviceRequest,ExactDeviceRequest,DeviceSubRequest}.count": { minimum: 0 },
  "resource.DeviceSelector.cel": NEEDED,
  "resource.Device{Claim,Class}Configuration.opaque": NEEDED,
  "resource.DeviceAttribute": exactlyOne("string", "int", "bool", "version"),
  "resource.ResourcePool.generation": { minimum: 0 },
  "resource.ResourcePool.resourceSliceCount": { minimum: 1 },
  "resource.ResourceSliceSpec": atLeastOne("nodeName:text", "nodeSelector", "allNodes", "perDeviceNodeSelection"),
};
