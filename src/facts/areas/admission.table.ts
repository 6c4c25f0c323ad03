import { alone, always, atLeastOne, exactlyOne, notBoth, onlyWith, union } from "../conditions.js";
import {
  DNS_SUBDOMAIN,
  grammar,
  KIND,
  LABEL,
  LABEL_VALUE,
  LETTER_FIRST_LABEL,
  NOT_BLANK,
  orEmpty,
  PATH_SEGMENT,
  QUALIFIED_NAME,
  SUBDOMAIN,
} from "../grammars.js";
import { between, lasting, NEEDED, needed, oneOf, PORT, since, type Table, unique } from "../rule.js";

const REVIEW_VERSIONS =
  "{admissionregistration.{Mutating,Validating}Webhook.admission,apiextensions.WebhookConversion.conversion}ReviewVersions";
const PATCHES = { ApplyConfiguration: "applyConfiguration", JSONPatch: "jsonPatch" };
const REASONS = ["Forbidden", "Invalid", "RequestEntityTooLarge"];
/** Any character that the server might trim. */
const SPACE = "[^!-~]";

export const ADMISSION: Table = {
  "admissionregistration.{Mutating,Validating}WebhookConfiguration.webhooks": unique("name"),
  "admissionregistration.{Mutating,Validating}Webhook.name": grammar(
    "a domain name of three or more parts",
    `${LABEL}\\.${LABEL}\\.${SUBDOMAIN}`,
    253,
  ),
  "admissionregistration.{Mutating,Validating}Webhook.timeoutSeconds": between(1, 30),
  "admissionregistration.{Mutating,Validating}Webhook.sideEffects": oneOf("None", "NoneOnDryRun"),
  [REVIEW_VERSIONS]: [unique(), always({ contains: { enum: ["v1", "v1beta1"] } }, "must include v1 or v1beta1")],
  [`${REVIEW_VERSIONS}[]`]: LETTER_FIRST_LABEL,
  "admissionregistration.{Mutating,Validating}{Webhook,AdmissionPolicySpec}.matchConditions": [
    unique("name"),
    { maxItems: 64 },
  ],
  "admissionregistration.{MatchCondition,Validation,Variable,ApplyConfiguration,JSONPatch}.expression":
    needed(NOT_BLANK),
  "admissionregistration.MatchCondition.name": QUALIFIED_NAME,
  "admissionregistration.Mutating{Webhook,AdmissionPolicySpec}.reinvocationPolicy": oneOf("Never", "IfNeeded"),
  "{admissionregistration,apiextensions}.WebhookClientConfig": exactlyOne("service", "url"),
  "{admissionregistration,apiextensions}.WebhookClientConfig.url": grammar(
    "a URL that starts with https://, and has no user, query or fragment",
    "[Hh][Tt][Tt][Pp][Ss]://[^/?#@ ]+(/[^?#]*)?\\??#?",
  ),
  "{admissionregistration,apiextensions}.ServiceReference.path": grammar(
    "a path that starts with '/', with segments of lower-case letters, digits, '-' and '.'",
    `(/${SUBDOMAIN})*/?`,
  ),
  "{admissionregistration,apiextensions,apiregistration}.ServiceReference.port": lasting(PORT),
  "admissionregistration.{,Named}RuleWithOperations.{apiGroups,apiVersions,operations,resources}": NEEDED,
  "admissionregistration.{,Named}RuleWithOperations.{apiVersions,resources}[]": { minLength: 1 },
  "admissionregistration.{,Named}RuleWithOperations.{apiGroups,apiVersions,operations}": alone("*"),
  "admissionregistration.{,Named}RuleWithOperations.resources": alone("*/*"),
  "admissionregistration.NamedRuleWithOperations.resourceNames": unique(),
  "admissionregistration.{NamedRuleWithOperations.resourceNames[],ParamRef.name}": orEmpty(PATH_SEGMENT),
  "admissionregistration.{,Named}RuleWithOperations.scope": oneOf("*", "Cluster", "Namespaced"),

  "admissionregistration.{Mutating,Validating}AdmissionPolicy{,Binding}.spec": NEEDED,
  "admissionregistration.{Mutating,Validating}AdmissionPolicySpec.matchConstraints": NEEDED,
  "admissionregistration.{Mutating,Validating}AdmissionPolicySpec.matchConstraints.resourceRules": NEEDED,
  "admissionregistration.ValidatingAdmissionPolicySpec": atLeastOne("validations:list", "auditAnnotations:list"),
  "admissionregistration.MutatingAdmissionPolicySpec.{mutations,reinvocationPolicy}": NEEDED,
  "admissionregistration.Mutation": [...union("patchType", PATCHES), ...onlyWith("patchType", PATCHES)],
  "admissionregistration.MutatingAdmissionPolicy{Spec.matchConstraints,BindingSpec.matchResources}.resourceRules[].operations[]":
    oneOf("CREATE", "UPDATE", "CONNECT", "*"),
  "admissionregistration.Mutation.patchType": oneOf("ApplyConfiguration", "JSONPatch"),
  "admissionregistration.Validation.reason": [oneOf("Unauthorized", ...REASONS), oneOf(...REASONS)],
  "admissionregistration.Validation.message": grammar("one line of text", `(${SPACE}*[^ \\t\\r\\n][^\\n]*${SPACE}*)?`),
  "admissionregistration.Validation.messageExpression": orEmpty(NOT_BLANK),
  "admissionregistration.Variable.name": grammar("a CEL identifier", "[_a-zA-Z][_a-zA-Z0-9]*"),
  "admissionregistration.ValidatingAdmissionPolicySpec.auditAnnotations": [unique("key"), { maxItems: 20 }],
  "admissionregistration.AuditAnnotation.key": LABEL_VALUE,
  "admissionregistration.AuditAnnotation.valueExpression": NOT_BLANK,
  "admissionregistration.ParamKind.kind": KIND,
  "admissionregistration.ParamKind.apiVersion": grammar(
    "an API version such as apps/v1",
    `((${SUBDOMAIN})?/)?[a-z]([-a-z0-9]*[a-z0-9])?`,
  ),
  "admissionregistration.ParamKind.{apiVersion,kind}": NEEDED,
  "admissionregistration.{Mutating,Validating}AdmissionPolicyBindingSpec.policyName": needed(DNS_SUBDOMAIN),
  "admissionregistration.ValidatingAdmissionPolicyBindingSpec.validationActions": [
    since(29, needed(unique())),
    notBoth("Deny", "Warn"),
  ],
  "admissionregistration.ParamRef": exactlyOne("name:text", "selector").map((rule) => since(29, rule)),
  "admissionregistration.ParamRef.parameterNotFoundAction": oneOf("Allow", "Deny"),
  "admissionregistration/{v1,v1beta1}.ParamRef.parameterNotFoundAction": NEEDED,
};
