import { atMostOne, defaultsTo, forbidden, having, is, lacks, when, within } from "../conditions.js";
import { DNS_LABEL, grammar, orEmpty, PERCENTAGE, PERCENTAGE_TO_100 } from "../grammars.js";
import {
  lasting,
  NEEDED,
  NOT_NEGATIVE,
  OPTIONAL,
  oneOf,
  POSITIVE,
  type Rule,
  type Table,
  UNVALIDATED,
  until,
} from "../rule.js";
import { labelsAt, SHORT_KEYS } from "./metadata.table.js";

const COUNT_OR_PERCENTAGE: Rule = { ...NOT_NEGATIVE, ...PERCENTAGE };
const COUNT_OR_PART: Rule = { ...NOT_NEGATIVE, ...PERCENTAGE_TO_100 };
const ZERO = [0, "0%"];
const NOT_ZERO: Rule = { type: ["integer", "string"], minimum: 1, title: "more than 0%", pattern: "[1-9]" };
const NOT_UNAVAILABLE_ZERO = { not: is("maxUnavailable", ...ZERO) };
const BOTH_ZERO = "maxSurge and maxUnavailable cannot both be 0";
const TEMPLATE_HAS_LABELS = having("template.metadata.labels", { minProperties: 1 });

export const WORKLOADS: Table = {
  "apps.{Deployment,DaemonSet,ReplicaSet,StatefulSet}.spec": NEEDED,
  "core.ReplicationController.spec": NEEDED,
  "{apps.ReplicaSet,core.ReplicationController}Spec.template": NEEDED,
  "{apps.Deployment,apps.ReplicaSet,apps.StatefulSet,core.ReplicationController}Spec.replicas": lasting(NOT_NEGATIVE),
  "{apps.Deployment,apps.DaemonSet,apps.ReplicaSet,apps.StatefulSet,core.ReplicationController}Spec.minReadySeconds":
    NOT_NEGATIVE,
  "{apps.Deployment,apps.DaemonSet,apps.ReplicaSet,apps.StatefulSet,core.ReplicationController}Spec.template.spec.restartPolicy":
    oneOf("Always", ""),
  "{apps.Deployment,apps.DaemonSet,apps.ReplicaSet,apps.StatefulSet,core.ReplicationController}Spec.template.spec.activeDeadlineSeconds":
    forbidden("for pods that are kept running"),
  "apps.{Deployment,DaemonSet}Spec.revisionHistoryLimit": NOT_NEGATIVE,
  "apps.{Deployment,DaemonSet,ReplicaSet,StatefulSet}Spec": when(
    having("selector.matchLabels", { minProperties: 1 }),
    TEMPLATE_HAS_LABELS,
    "the template must have labels, for the selector to match its pods",
  ),
  "apps.{Deployment,DaemonSet,ReplicaSet,StatefulSet}Spec.selector": when(
    lacks("matchExpressions:list"),
    having("matchLabels", { minProperties: 1 }),
    "needs matchLabels or matchExpressions",
  ),
  "apps.{Deployment,DaemonSet,ReplicaSet,StatefulSet}Spec.selector.matchLabels": SHORT_KEYS,
  "core.ReplicationControllerSpec": when(
    {},
    TEMPLATE_HAS_LABELS,
    "the template needs labels, for the selector to match",
  ),
  ...labelsAt("core.ReplicationControllerSpec.selector", lasting),

  "apps.DeploymentSpec.progressDeadlineSeconds": POSITIVE,
  "apps.DeploymentStrategy": when(
    is("type", "Recreate"),
    lacks("rollingUpdate"),
    "type Recreate takes no rollingUpdate",
  ),
  "apps.RollingUpdateDeployment": when(is("maxSurge", ...ZERO), NOT_UNAVAILABLE_ZERO, BOTH_ZERO),
  "apps.RollingUpdateDeployment.maxSurge": COUNT_OR_PERCENTAGE,
  "apps.RollingUpdateDeployment.maxUnavailable": COUNT_OR_PART,
  // With OnDelete the server does not look at rollingUpdate.
  "apps.DaemonSetUpdateStrategy": [
    { properties: { maxSurge: COUNT_OR_PART, maxUnavailable: COUNT_OR_PART } },
    when(defaultsTo("maxSurge", ...ZERO), NOT_UNAVAILABLE_ZERO, BOTH_ZERO),
    when(
      { required: ["maxSurge"], ...within("maxSurge", NOT_ZERO) },
      { required: ["maxUnavailable"], ...within("maxUnavailable", { type: ["integer", "string"], not: NOT_ZERO }) },
      "a maxSurge above 0 needs maxUnavailable 0, whose default is 1",
    ),
  ].map((rule) => when(defaultsTo("type", "RollingUpdate"), within("rollingUpdate", rule))),
  "apps.StatefulSetUpdateStrategy": ["OnDelete", "Recreate"].map((type) =>
    when(is("type", type), lacks("rollingUpdate"), `type ${type} takes no rollingUpdate`),
  ),
  "apps.RollingUpdateStatefulSetStrategy.partition": NOT_NEGATIVE,
  "apps.RollingUpdateStatefulSetStrategy.maxUnavailable": {
    ...POSITIVE,
    ...grammar("a whole number from 1, or a percentage from 1% to 100%", "0*(100|[1-9][0-9]?)%"),
  },
  "apps.StatefulSetOrdinals.start": NOT_NEGATIVE,
  "apps.StatefulSetPersistentVolumeClaimRetentionPolicy.{whenDeleted,whenScaled}": oneOf("Retain", "Delete", ""),
  "apps.StatefulSetSpec.serviceName": orEmpty(DNS_LABEL),
  "apps.StatefulSetSpec.volumeClaimTemplates": until(33, UNVALIDATED),
  "apps.StatefulSetSpec.volumeClaimTemplates[].metadata": { ...UNVALIDATED, ...OPTIONAL },
  // Older servers skip the pod template, and its Pods then fail.
  "apps.StatefulSetSpec.template.spec": until(33, lasting({ "x-kubeschemas-checks-only-warn": true })),
  // The controller sets both on each Pod.
  "apps.StatefulSetSpec.template.spec.{hostname,subdomain}": UNVALIDATED,
  "apps.ControllerRevision.data": NEEDED,
  "apps.ControllerRevision.revision": NOT_NEGATIVE,

  "policy.{IDRange,HostPortRange}.{min,max}": until(24, OPTIONAL),
  "policy.PodDisruptionBudgetSpec": atMostOne("minAvailable", "maxUnavailable"),
  "policy.PodDisruptionBudgetSpec.{minAvailable,maxUnavailable}": COUNT_OR_PART,
};
