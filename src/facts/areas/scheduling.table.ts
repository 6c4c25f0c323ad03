import { atLeastOne, exactlyOne, having, is, unlike, when, within } from "../conditions.js";
import {
  DNS_LABEL,
  DNS_SUBDOMAIN,
  grammar,
  orEmpty,
  PATH_SEGMENT,
  PREFIXED_NAME,
  QUALIFIED_NAME,
} from "../grammars.js";
import { NEEDED, needed, oneOf, POSITIVE, type Table, unique } from "../rule.js";

const HIGHEST_PRIORITY = 1_000_000_000;
const IS_USERS_CLASS = { not: having("metadata", is("name", "system-node-critical", "system-cluster-critical")) };

/** A group itself gets these from its priority class, at admission. */
const TEMPLATE = "{,Composite}PodGroupTemplate";
const TEMPLATES = ["podGroupTemplates:list", "compositePodGroupTemplates:list"];

export const SCHEDULING: Table = {
  "scheduling.PriorityClass": [
    when(IS_USERS_CLASS, within("value", { maximum: HIGHEST_PRIORITY })),
    when(IS_USERS_CLASS, within("metadata.name", unlike("^system-", "must not start with system-"))),
  ],

  "scheduling/{v1alpha3,v1beta1}.WorkloadSpec": exactlyOne(...TEMPLATES),
  "scheduling.CompositePodGroupTemplate": atLeastOne(...TEMPLATES),
  "scheduling.{WorkloadSpec,CompositePodGroupTemplate}.{pod,compositePod}GroupTemplates": [
    unique("name"),
    { maxItems: 8 },
  ],
  "scheduling.{{,Composite}PodGroupTemplate,{,Workload}PodGroupResourceClaim}.name": DNS_LABEL,
  "scheduling.{,Composite,Workload}PodGroupSchedulingPolicy": exactlyOne("basic", "gang"),
  "scheduling.{,Composite,WorkloadPodGroup}DisruptionMode": exactlyOne("single", "all"),
  "scheduling.{{,WorkloadPodGroup}GangSchedulingPolicy.minCount,CompositeGangSchedulingPolicy.minGroupCount}": POSITIVE,
  "scheduling.{,Composite,Workload}PodGroupSchedulingConstraints.topology": { maxItems: 1 },
  "scheduling.TopologyConstraint.key": QUALIFIED_NAME,
  "{scheduling.PodGroup{Spec,Template},batch.JobSchedulingConfiguration}.resourceClaims": [
    unique("name"),
    { maxItems: 4 },
  ],
  "scheduling.{,Workload}PodGroupResourceClaim": exactlyOne("resourceClaimName", "resourceClaimTemplateName"),
  "scheduling.{,Workload}PodGroupResourceClaim.resourceClaim{,Template}Name": DNS_SUBDOMAIN,
  [`scheduling.${TEMPLATE}.priorityClassName`]: orEmpty(DNS_SUBDOMAIN),
  [`scheduling.${TEMPLATE}.priority`]: { maximum: HIGHEST_PRIORITY },
  [`scheduling.${TEMPLATE}.preemptionPolicy`]: oneOf("Never", "PreemptLowerPriority"),
  "scheduling.{,Composite}PodGroupSpec.parentCompositePodGroupName": DNS_SUBDOMAIN,
  "scheduling.WorkloadReference.workloadName": DNS_SUBDOMAIN,
  "scheduling.WorkloadReference.templateName": DNS_LABEL,
  "scheduling.TypedLocalObjectReference.apiGroup": orEmpty(DNS_SUBDOMAIN),
  "scheduling.TypedLocalObjectReference.{kind,name}": PATH_SEGMENT,

  "lifecycle.Eviction{,Request}Target.pod": NEEDED,
  "lifecycle.Eviction{,Request}PodReference.name": DNS_SUBDOMAIN,
  "lifecycle.Eviction{,Request}PodReference.uid": needed(
    grammar("a UUID in lower case", "[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}"),
  ),
  "lifecycle.EvictionRequestSpec.requester": needed(PREFIXED_NAME),
};
