import type { Schema } from "../../schema/types.js";
import { lacks, when } from "../conditions.js";
import {
  CONFIG_KEY,
  DNS_LABEL,
  DNS_LABEL_PREFIX,
  DNS_SUBDOMAIN,
  DNS_SUBDOMAIN_PREFIX,
  grammar,
  IP,
  LABEL,
  LETTER_FIRST_LABEL,
  orEmpty,
  PATH_SEGMENT,
  PATH_SEGMENT_PREFIX,
  QUALIFIED_NAME,
  SUBDOMAIN,
} from "../grammars.js";
import { lasting, NEEDED, needed, type Rule, since, type Table } from "../rule.js";
import { IS_NAMED, ONE_WAY_TO_DELETE } from "./object-meta.table.js";

export const FINALIZER = grammar(
  "orphan, foregroundDeletion, kubernetes or a name with a prefix, such as example.com/cleanup",
  `(orphan|foregroundDeletion|kubernetes|${SUBDOMAIN}/[A-Za-z0-9]([-A-Za-z0-9_.]{0,61}[A-Za-z0-9])?)`,
);

const finalizersOf = (kinds: string): Table => ({
  [`${kinds}.metadata.finalizers`]: ONE_WAY_TO_DELETE,
  [`${kinds}.metadata.finalizers[]`]: [QUALIFIED_NAME, FINALIZER],
});

/** Kinds whose objects need a `name`, or a `generateName` to make one from. */
function named(kinds: string, name: Schema, prefix: Schema, scope = (rule: Rule): Rule => rule): Table {
  return {
    [`${kinds}.metadata`]: scope(needed(IS_NAMED)),
    [`${kinds}.metadata.name`]: scope(orEmpty(name)),
    [`${kinds}.metadata.generateName`]: scope(orEmpty(prefix)),
    ...finalizersOf(kinds),
  };
}

/** Kinds whose name repeats a part of their spec, so that it cannot be generated. */
function namedExactly(kinds: string, name: Schema): Table {
  return { [`${kinds}.metadata`]: NEEDED, [`${kinds}.metadata.name`]: needed(name), ...finalizersOf(kinds) };
}

const bySubdomain = (kinds: string, scope?: (rule: Rule) => Rule): Table =>
  named(kinds, DNS_SUBDOMAIN, DNS_SUBDOMAIN_PREFIX, scope);
const byPathSegment = (kinds: string, scope?: (rule: Rule) => Rule): Table =>
  named(kinds, PATH_SEGMENT, PATH_SEGMENT_PREFIX, scope);

const GROUP_AND_RESOURCE = grammar("the group, a dot and the resource", `${SUBDOMAIN}\\.${LABEL}`);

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
  bySubdomain("resource.ResourcePoolStatusRequest"),
  bySubdomain("scheduling.{PriorityClass,Workload,PodGroup,CompositePodGroup}"),
  bySubdomain("lifecycle.{Eviction,EvictionRequest}"),
  bySubdomain("certificates.PodCertificateRequest"),
  bySubdomain("storage.{StorageClass,CSIDriver,CSINode,CSIStorageCapacity,VolumeAttachment,VolumeAttributesClass}"),
  bySubdomain("storagemigration.StorageVersionMigration"),
  byPathSegment("rbac.{Role,ClusterRole,RoleBinding,ClusterRoleBinding}", lasting),
  byPathSegment("policy.PodDisruptionBudget", lasting),
  byPathSegment("{core,events/v1}.Event"),
  byPathSegment("certificates.{CertificateSigningRequest,ClusterTrustBundle}"),
  named("coordination.LeaseCandidate", CONFIG_KEY, CONFIG_KEY),
  named("core.{Namespace,Service}", DNS_LABEL, DNS_LABEL_PREFIX, lasting),
  named("apiserverinternal.StorageVersion", GROUP_AND_RESOURCE, PATH_SEGMENT_PREFIX),
  bySubdomain("apps.StatefulSet", lasting),
  namedExactly(
    "apiextensions.CustomResourceDefinition",
    grammar("the plural, a dot and the group", `${LABEL}\\.${LABEL}\\.${SUBDOMAIN}`, 253),
  ),
  namedExactly("apiregistration.APIService", grammar("the version, a dot and the group", `${LABEL}\\.(${SUBDOMAIN})?`)),
  namedExactly("networking.IPAddress", IP),
  finalizersOf("core.LimitRange"),
  {
    // A gate in 1.34 lets a Service's name start with a digit.
    "core.Service.metadata.name": orEmpty(LETTER_FIRST_LABEL),
    "apps.StatefulSet.metadata.name": since(29, orEmpty(DNS_LABEL)),
    // Its Jobs' names are 11 characters longer, and become label values.
    "batch.CronJob.metadata.name": { maxLength: 52 },
    // The server makes up a name for a LimitRange that has none.
    "core.LimitRange.metadata.name": orEmpty(DNS_SUBDOMAIN),
    "core.LimitRange.metadata.generateName": orEmpty(DNS_SUBDOMAIN_PREFIX),
    "authorization.{,Self,Local}SubjectAccessReview.metadata": [
      when({}, lacks("name:text", "generateName:text"), "an access review takes no name"),
      when(
        {},
        { properties: { labels: { maxProperties: 0 }, annotations: { maxProperties: 0 } } },
        "an access review takes no labels or annotations",
      ),
    ],
  },
];
