import { atLeastOne, atMostOne, exactlyOne, has, having, is, union, when } from "../conditions.js";
import { ABOVE_ZERO, DNS_LABEL, grammar, NON_NEGATIVE_QUANTITY, PATH_SEGMENT } from "../grammars.js";
import { between, NEEDED, NOT_NEGATIVE, oneOf, POSITIVE, type Table, UNVALIDATED, until } from "../rule.js";
import { CONTAINER_RESOURCE } from "./resources.table.js";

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
  // In v1 such a metric can only be given in an annotation.
  "autoscaling/v1.HorizontalPodAutoscaler": {
    ...when(
      having("spec", is("minReplicas", 0)),
      having("metadata.annotations", { required: ["autoscaling.alpha.kubernetes.io/metrics"] }),
      "minReplicas 0 needs an Object or External metric",
    ),
    witness: { spec: { minReplicas: 0 } },
  },
  "autoscaling.CrossVersionObjectReference.{kind,name}": PATH_SEGMENT,
  "autoscaling.CrossVersionObjectReference.apiVersion": grammar("an API version such as apps/v1", "[^/]*(/[^/]*)?"),
  "autoscaling.HorizontalPodAutoscalerSpec.scaleTargetRef": when(
    { not: is("kind", "ReplicationController") },
    having("apiVersion", { ...grammar("an API version with a group, such as apps/v1", "[^/]+/[^/]*"), type: "string" }),
  ),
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
  "autoscaling.MetricTarget.type": oneOf("Utilization", "AverageValue", "Value"),
  "autoscaling.MetricTarget.averageUtilization": POSITIVE,
  "autoscaling.{,Container}ResourceMetricSource.target": exactlyOne("averageUtilization", "averageValue"),
  "autoscaling.ExternalMetricSource.target": exactlyOne("value", "averageValue"),
  "autoscaling.ObjectMetricSource.target": atLeastOne("value", "averageValue"),
  "autoscaling.MetricTarget.{value,averageValue}": { allOf: [ABOVE_ZERO] },
  "autoscaling.MetricIdentifier.name": PATH_SEGMENT,
  "autoscaling.ContainerResourceMetricSource.name": CONTAINER_RESOURCE,
  "autoscaling.ContainerResourceMetricSource.container": DNS_LABEL,
  "autoscaling.PodsMetricSource.target": when({}, has("averageValue"), "a Pods metric needs averageValue"),
  "autoscaling.HPAScalingRules.selectPolicy": oneOf("Max", "Min", "Disabled"),
  "autoscaling.HPAScalingRules.stabilizationWindowSeconds": between(0, 3600),
  // Only an omitted list gets the default policies.
  "autoscaling.HPAScalingRules.policies": { minItems: 1 },
  "autoscaling.HPAScalingRules.tolerance": NON_NEGATIVE_QUANTITY,
  "autoscaling.HPAScalingPolicy.type": oneOf("Pods", "Percent"),
  "autoscaling.HPAScalingPolicy.value": POSITIVE,
  "autoscaling.HPAScalingPolicy.periodSeconds": between(1, 1800),
  "autoscaling.MetricIdentifier.selector": UNVALIDATED,
  "autoscaling/v2beta1.{{Object,Pods}MetricSource.selector,ExternalMetricSource.metricSelector}": until(
    24,
    UNVALIDATED,
  ),
};
