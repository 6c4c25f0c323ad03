import type { Schema } from "../../model/types.js";
import { atLeastOne, has, is, lacks, when } from "../conditions.js";
import {
  ANNOTATION_KEY,
  CONFIG_KEY,
  DNS_LABEL,
  DNS_LABEL_PREFIX,
  DNS_SUBDOMAIN,
  DNS_SUBDOMAIN_PREFIX,
  grammar,
  IP,
  LABEL,
  LABEL_REFERENCE,
  LABEL_VALUE,
  orEmpty,
  PATH_SEGMENT,
  PATH_SEGMENT_PREFIX,
  QUALIFIED_NAME,
  SUBDOMAIN,
} from "../grammars.js";
import { keys, lasting, NEEDED, needed, oneOf, type Rule, since, type Table, UNVALIDATED, until } from "../rule.js";

/** Kinds whose objects need a `name`, or a `generateName` to make one from. */
function named(kinds: string, name: Schema, prefix: Schema, scope = (rule: Rule): Rule => rule): Table {
  return {
    [`${kinds}.metadata`]: scope(needed(atLeastOne("name:text", "generateName:text"))),
    [`${kinds}.metadata.name`]: scope(orEmpty(name)),
    [`${kinds}.metadata.generateName`]: scope(orEmpty(prefix)),
    [`${kinds}.metadata.finalizers[]`]: QUALIFIED_NAME,
  };
}

/** Kinds whose name repeats a part of their spec, so that it cannot be generated. */
function namedExactly(kinds: string, name: Schema): Table {
  return { [`${kinds}.metadata`]: NEEDED, [`${kinds}.metadata.name`]: needed(name) };
}

const bySubdomain = (kinds: string, scope?: (rule: Rule) => Rule): Table =>
  named(kinds, DNS_SUBDOMAIN, DNS_SUBDOMAIN_PREFIX, scope);
const byPathSegment = (kinds: string, scope?: (rule: Rule) => Rule): Table =>
  named(kinds, PATH_SEGMENT, PATH_SEGMENT_PREFIX, scope);

const LETTER_FIRST = grammar("a DNS label that starts with a letter", "[a-z]([-a-z0-9]*[a-z0-9])?", 63);

const FINALIZER = grammar(
  "orphan, foregroundDeletion, kubernetes or a name with a prefix, such as example.com/cleanup",
  `(orphan|foregroundDeletion|kubernetes|${SUBDOMAIN}/[-A-Za-z0-9_.]+)`,
);

export const NAMES: Table[] = [
  bySubdomain(
    "core.{ConfigMap,Secret,ServiceAccount,Pod,PodTemplate,ReplicationController,Node,Endpoints,ResourceQuota}",
    lasting,
  ),
  bySubdomain("apps.{Deployment,DaemonSet,ReplicaSet}", lasting),
  bySubdomain("batch.{Job,CronJob}", lasting),
  bySubdomain("autoscaling.HorizontalPodAutoscaler", lasting),
  bySubdomain("networking.{Ingress,NetworkPolicy}", lasting),
  bySubdomain("core.{PersistentVolume,PersistentVolumeClaim}", lasting),
  bySubdomain("apps.ControllerRevision"),
  bySubdomain(
    "admissionregistration.{Mutating,Validating}{WebhookConfiguration,AdmissionPolicy,AdmissionPolicyBinding}",
  ),
  bySubdomain("coordination.Lease"),
  bySubdomain("discovery.EndpointSlice"),

  bySubdomain("flowcontrol.{FlowSchema,PriorityLevelConfiguration}"),
  bySubdomain("networking.{IngressClass,ServiceCIDR}"),
  bySubdomain("node.RuntimeClass"),
  bySubdomain("resource.{DeviceClass,DeviceTaintRule,ResourceClaim,ResourceClaimTemplate,ResourceSlice}"),
  bySubdomain("scheduling.PriorityClass"),
  bySubdomain("storage.{StorageClass,CSIDriver,CSINode,CSIStorageCapacity,VolumeAttachment,VolumeAttributesClass}"),
  bySubdomain("storagemigration.StorageVersionMigration"),
  byPathSegment("rbac.{Role,ClusterRole,RoleBinding,ClusterRoleBinding}", lasting),
  byPathSegment("policy.PodDisruptionBudget", lasting),
  byPathSegment("{core,events/v1}.Event"),
  byPathSegment("certificates.{CertificateSigningRequest,ClusterTrustBundle}"),
  named("coordination.LeaseCandidate", CONFIG_KEY, CONFIG_KEY),
  named("core.{Namespace,Service}", DNS_LABEL, DNS_LABEL_PREFIX, lasting),
  bySubdomain("apps.StatefulSet", lasting),
  namedExactly(
    "apiextensions.CustomResourceDefinition",
    grammar("the plural, a dot and the group", `${LABEL}\\.${LABEL}\\.${SUBDOMAIN}`, 253),
  ),
  namedExactly("apiregistration.APIService", grammar("the version, a dot and the group", `${LABEL}\\.(${SUBDOMAIN})?`)),
  namedExactly(
    "apiserverinternal.StorageVersion",
    grammar("the group, a dot and the resource", `${SUBDOMAIN}\\.${LABEL}`),
  ),
  namedExactly("networking.IPAddress", IP),
  {
    // A gate in 1.34 lets a Service's name start with a digit.
    "core.Service.metadata.name": until(33, orEmpty(LETTER_FIRST)),
    "apps.StatefulSet.metadata.name": since(29, orEmpty(DNS_LABEL)),
    // Its Jobs' names are 11 characters longer, and become label values.
    "batch.CronJob.metadata.name": { maxLength: 52 },
    "core.{ConfigMap,Secret,Service,ServiceAccount,Pod,PersistentVolume,PersistentVolumeClaim}.metadata.finalizers[]":
      FINALIZER,
    // The server makes up a name for a LimitRange that has none.
    "core.LimitRange.metadata.name": orEmpty(DNS_SUBDOMAIN),
    "core.LimitRange.metadata.generateName": orEmpty(DNS_SUBDOMAIN_PREFIX),
    "authorization.{,Self,Local}SubjectAccessReview.metadata": when(
      {},
      lacks("name:text", "generateName:text"),
      "an access review takes no name",
    ),
  },
];

/** Makes the map at `place` one of labels. */
export const labelsAt = (place: string, scope = (rule: Rule): Rule => rule): Table => ({
  [place]: scope(keys(QUALIFIED_NAME)),
  [`${place}.*`]: scope(LABEL_VALUE),
});

export const SELECTOR_VALUES: Rule = when(
  is("operator", "In", "NotIn"),
  has("values:list"),
  "the operators In and NotIn need values",
);

export const METADATA: Table = {
  ...labelsAt("meta.ObjectMeta.labels", lasting),
  "meta.ObjectMeta.annotations": lasting(keys(ANNOTATION_KEY)),
  "meta.OwnerReference.{apiVersion,kind,name,uid}": NEEDED,

  "meta.LabelSelector.matchLabels": lasting(keys(LABEL_REFERENCE)),
  "meta.LabelSelector.matchLabels.*": lasting(LABEL_VALUE),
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
