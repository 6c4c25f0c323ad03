import { has, is, lacks, when, within } from "../conditions.js";
import { API_VERSION, DNS_LABEL, LABEL_REFERENCE, LABEL_VALUE, orEmpty, QUALIFIED_NAME } from "../grammars.js";
import { keys, lasting, NEEDED, needed, oneOf, type Rule, since, type Table, UNVALIDATED } from "../rule.js";
import { ANNOTATION_KEYS, ANNOTATION_VALUE, LABEL_KEYS, OWNER_FIELDS, OWNER_IS_NO_EVENT } from "./object-meta.table.js";

/** Makes the map at `place` one of labels. */
export const labelsAt = (place: string, scope = (rule: Rule): Rule => rule): Table => ({
  [place]: scope(keys(QUALIFIED_NAME)),
  [`${place}.*`]: scope(LABEL_VALUE),
});

export const SELECTOR_VALUES: Rule[] = [
  when(is("operator", "In", "NotIn"), has("values:list"), "the operators In and NotIn need values"),
  when(
    is("operator", "Exists", "DoesNotExist"),
    lacks("values:list"),
    "the operators Exists and DoesNotExist take no values",
  ),
];

/** An object exported from a cluster has this. It may hold what only the server, or an update, can set. */
export const IS_NEW = within("metadata", lacks("resourceVersion:text"));

/** A selector's keys have no limit elsewhere, since the limit's pattern slows the loading of a pod template. */
export const SHORT_KEYS: Rule = { ...keys(QUALIFIED_NAME), witness: { ["a".repeat(64)]: "a" } };

const NOT_IN_TEMPLATES =
  "name|generateName|namespace|uid|resourceVersion|selfLink|deletionTimestamp|finalizers|ownerReferences|managedFields";

export const ONLY_LABELS_AND_ANNOTATIONS: Rule = when(
  {},
  { patternProperties: { [`(^(${NOT_IN_TEMPLATES})$)`]: { maxLength: 0, maxItems: 0 } } },
  "is forbidden: a claim's template takes only labels and annotations",
);

export const METADATA: Table = {
  "meta.ObjectMeta.labels": lasting(keys(LABEL_KEYS)),
  "meta.ObjectMeta.labels.*": lasting(LABEL_VALUE),
  "meta.ObjectMeta.annotations": lasting(keys(ANNOTATION_KEYS)),
  "meta.ObjectMeta.annotations.*": ANNOTATION_VALUE,
  "resource.ResourceClaimTemplateSpec.metadata": ONLY_LABELS_AND_ANNOTATIONS,
  "meta.OwnerReference": OWNER_IS_NO_EVENT,
  [`meta.OwnerReference.{${OWNER_FIELDS.join(",")}}`]: NEEDED,
  "meta.OwnerReference.apiVersion": API_VERSION,

  "meta.LabelSelector.matchLabels": lasting(keys(LABEL_REFERENCE)),
  "meta.LabelSelector.matchLabels.*": lasting(LABEL_VALUE),
  "{core.PersistentVolumeClaim.spec.selector,rbac.AggregationRule.clusterRoleSelectors[]}.matchLabels": SHORT_KEYS,
  "admissionregistration.{{Mutating,Validating}Webhook,MatchResources}.{namespace,object}Selector.matchLabels":
    SHORT_KEYS,
  "meta.LabelSelectorRequirement": SELECTOR_VALUES,
  "meta.LabelSelectorRequirement.key": needed(LABEL_REFERENCE),
  "meta.LabelSelectorRequirement.operator": needed(oneOf("In", "NotIn", "Exists", "DoesNotExist")),
  "meta.LabelSelectorRequirement.values[]": since(29, LABEL_VALUE),

  "authentication.{TokenReview,SelfSubjectReview,TokenRequest}.metadata": UNVALIDATED,
  "authorization.SelfSubjectRulesReview.metadata": UNVALIDATED,
  "authorization.{Label,Field}SelectorAttributes.requirements": UNVALIDATED,
  "core.Binding.metadata": UNVALIDATED,
  "core.PodTemplateSpec.metadata.ownerReferences": UNVALIDATED,
  "batch.JobTemplateSpec.metadata": UNVALIDATED,
};

/** For every kind, whatever its group: on create the server drops the status that it is sent. */
export const EVERY_KIND: Table = { status: { ...UNVALIDATED, optional: true } };

/** The server ignores the namespace of the other kinds. */
export const NAMESPACED_KINDS: Table = { "metadata.namespace": lasting(orEmpty(DNS_LABEL)) };
