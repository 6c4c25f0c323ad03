import { atLeastOne, atMostOne, defaultsTo, has, having, is, lacks, union, when, within } from "../conditions.js";
import {
  DNS_LABEL,
  grammar,
  orEmpty,
  PATH_SEGMENT,
  PERCENTAGE,
  PERCENTAGE_TO_100,
  QUALIFIED_NAME,
} from "../grammars.js";
import {
  between,
  keys,
  lasting,
  NEEDED,
  NOT_NEGATIVE,
  needed,
  OPTIONAL,
  oneOf,
  POSITIVE,
  type Rule,
  since,
  type Table,
  UNVALIDATED,
  until,
} from "../rule.js";
import { labelsAt } from "./metadata.js";

const COUNT_OR_PERCENTAGE: Rule = { ...NOT_NEGATIVE, ...PERCENTAGE };
const COUNT_OR_PART: Rule = { ...NOT_NEGATIVE, ...PERCENTAGE_TO_100 };
const ZERO = [0, "0%"];
const NOT_UNAVAILABLE_ZERO = { not: is("maxUnavailable", ...ZERO) };
const BOTH_ZERO = "maxSurge and maxUnavailable cannot both be 0";
const TEMPLATE_HAS_LABELS = having("template.metadata.labels", { minProperties: 1 });

const CRON_FIELD = "[-0-9A-Za-z*?,/+]+";
const SCHEDULE = grammar(
  "a cron schedule of five fields, or one such as @hourly",
  `((CRON_)?TZ=[^ ]* )?[^!-~]*(@[a-z]+[\\s\\S]*|${CRON_FIELD}([^!-~]+${CRON_FIELD}){4}[^!-~]*)`,
);

export const WORKLOADS: Table = {
  "apps.{Deployment,DaemonSet,ReplicaSet,StatefulSet}.spec": NEEDED,
  "core.ReplicationController.spec": NEEDED,
  "{apps.ReplicaSet,core.ReplicationController}Spec.template": NEEDED,
  "{apps.Deployment,apps.ReplicaSet,apps.StatefulSet,core.ReplicationController}Spec.replicas": lasting(NOT_NEGATIVE),
  "{apps.Deployment,apps.DaemonSet,apps.ReplicaSet,apps.StatefulSet,core.ReplicationController}Spec.minReadySeconds":
    NOT_NEGATIVE,
  "{apps.Deployment,apps.DaemonSet,apps.ReplicaSet,apps.StatefulSet,core.ReplicationController}Spec.template.spec.restartPolicy":
    oneOf("Always", ""),
  "apps.{Deployment,DaemonSet}Spec.revisionHistoryLimit": NOT_NEGATIVE,
  "apps.{Deployment,DaemonSet,ReplicaSet,StatefulSet}Spec": when(
    having("selector.matchLabels", { minProperties: 1 }),
    TEMPLATE_HAS_LABELS,
    "the selector matches no pod of the template, which has no labels",
  ),
  "apps.{Deployment,DaemonSet,ReplicaSet,StatefulSet}Spec.selector": when(
    lacks("matchExpressions:list"),
    having("matchLabels", { minProperties: 1 }),
    "needs matchLabels or matchExpressions",
  ),
  "apps.{Deployment,DaemonSet,ReplicaSet,StatefulSet}Spec.selector.matchLabels": keys(QUALIFIED_NAME),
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
  "apps.DaemonSetUpdateStrategy": when(
    defaultsTo("type", "RollingUpdate"),
    within("rollingUpdate", {
      properties: { maxSurge: COUNT_OR_PART, maxUnavailable: COUNT_OR_PART },
      ...when(defaultsTo("maxSurge", ...ZERO), NOT_UNAVAILABLE_ZERO, BOTH_ZERO),
    }),
  ),
  "apps.StatefulSetUpdateStrategy": when(
    is("type", "OnDelete"),
    lacks("rollingUpdate"),
    "type OnDelete takes no rollingUpdate",
  ),
  "apps.RollingUpdateStatefulSetStrategy.partition": NOT_NEGATIVE,
  "apps.RollingUpdateStatefulSetStrategy.maxUnavailable": { ...POSITIVE, ...PERCENTAGE_TO_100 },
  "apps.StatefulSetOrdinals.start": NOT_NEGATIVE,
  "apps.StatefulSetPersistentVolumeClaimRetentionPolicy.{whenDeleted,whenScaled}": oneOf("Retain", "Delete", ""),
  "apps.StatefulSetSpec.serviceName": since(33, orEmpty(DNS_LABEL)),
  "apps.StatefulSetSpec.volumeClaimTemplates": UNVALIDATED,
  // The controller sets both on each Pod.
  "apps.StatefulSetSpec.template.spec.{hostname,subdomain}": UNVALIDATED,
  "apps.ControllerRevision.data": NEEDED,
  "apps.ControllerRevision.revision": NOT_NEGATIVE,

  "batch.{Job,CronJob,JobTemplateSpec}.spec": NEEDED,
  "batch.JobSpec.template.spec.restartPolicy": needed(oneOf("Never", "OnFailure")),
  "batch.JobSpec.{parallelism,completions,activeDeadlineSeconds,backoffLimit,ttlSecondsAfterFinished,backoffLimitPerIndex,maxFailedIndexes}":
    NOT_NEGATIVE,
  "batch.PodFailurePolicyRule": [
    atLeastOne("onExitCodes", "onPodConditions:list"),
    atMostOne("onExitCodes", "onPodConditions:list"),
  ],
  "batch.PodFailurePolicyOnExitCodesRequirement.values": { uniqueItems: true },
  "batch.PodFailurePolicyOnPodConditionsPattern.status": oneOf("True", "False", "Unknown", ""),
  "batch.SuccessPolicyRule": atLeastOne("succeededCount", "succeededIndexes"),
  "batch.SuccessPolicyRule.succeededCount": NOT_NEGATIVE,
  "batch.CronJobSpec.schedule": SCHEDULE,
  "batch.CronJobSpec.{startingDeadlineSeconds,successfulJobsHistoryLimit,failedJobsHistoryLimit}": NOT_NEGATIVE,
  "batch.CronJobSpec.timeZone": { minLength: 1 },

  "policy.{IDRange,HostPortRange}.{min,max}": until(24, OPTIONAL),
  "policy.PodDisruptionBudgetSpec": atMostOne("minAvailable", "maxUnavailable"),
  "policy.PodDisruptionBudgetSpec.{minAvailable,maxUnavailable}": COUNT_OR_PART,
};

export const AUTOSCALING: Table = {
  "autoscaling.HorizontalPodAutoscaler.spec": NEEDED,
  "autoscaling.HorizontalPodAutoscalerSpec.maxReplicas": POSITIVE,
  // A gate allows 0.
  "autoscaling.HorizontalPodAutoscalerSpec.minReplicas": NOT_NEGATIVE,
  "autoscaling/v1.HorizontalPodAutoscalerSpec.targetCPUUtilizationPercentage": POSITIVE,
  "autoscaling/v2.HorizontalPodAutoscalerSpec": when(
    is("minReplicas", 0),
    having("metrics", { contains: is("type", "Object", "External") }),
    "minReplicas 0 needs an Object or External metric",
  ),
  "autoscaling.CrossVersionObjectReference.{kind,name}": PATH_SEGMENT,
  "autoscaling.MetricSpec": [
    ...union("type", {
      Resource: "resource",
      ContainerResource: "containerResource",
      Pods: "pods",
      Object: "object",
      External: "external",
    }),
    atMostOne("resource", "containerResource", "pods", "object", "external"),
  ],
  "autoscaling.MetricSpec.type": oneOf("Resource", "ContainerResource", "Pods", "Object", "External"),
  "autoscaling.MetricTarget": atLeastOne("averageUtilization", "averageValue", "value"),
  "autoscaling.MetricTarget.type": oneOf("Utilization", "AverageValue", "Value"),
  "autoscaling.MetricTarget.averageUtilization": POSITIVE,
  "autoscaling.{,Container}ResourceMetricSource.target": [atMostOne("averageUtilization", "averageValue")],
  "autoscaling.PodsMetricSource.target": when({}, has("averageValue"), "a Pods metric needs averageValue"),
  "autoscaling.HPAScalingRules.selectPolicy": oneOf("Max", "Min", "Disabled"),
  "autoscaling.HPAScalingRules.stabilizationWindowSeconds": between(0, 3600),
  "autoscaling.HPAScalingPolicy.type": oneOf("Pods", "Percent"),
  "autoscaling.HPAScalingPolicy.value": POSITIVE,
  "autoscaling.HPAScalingPolicy.periodSeconds": between(1, 1800),
  "autoscaling.MetricIdentifier.selector": UNVALIDATED,
  "autoscaling/v2beta1.{{Object,Pods}MetricSource.selector,ExternalMetricSource.metricSelector}": until(
    24,
    UNVALIDATED,
  ),
};
