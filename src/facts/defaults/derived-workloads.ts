import { listAt, textAt } from "../../base/path.js";
import { type Derivation, type Derivations, type Members, membersAt, unlessEmpty } from "./derivation.js";

const templateLabels = (workload: Members): Members | undefined =>
  unlessEmpty(membersAt(workload, "spec", "template", "metadata", "labels"));

const labelledAsTemplate: Derivation = (workload) => ({
  labels: templateLabels(workload),
  ...membersAt(workload, "metadata"),
});

const rollingUpdate: Derivation = (strategy) =>
  strategy.rollingUpdate ?? (strategy.type === "RollingUpdate" ? {} : undefined);

const LARGEST_INT32 = 2 ** 31 - 1;

/** A CronJob's template of a Job gets none of these. */
function jobDefaults(spec: Members, minor: number): Members {
  return {
    parallelism: 1,
    completionMode: "NonIndexed",
    suspend: false,
    backoffLimit: spec.backoffLimitPerIndex === undefined ? 6 : LARGEST_INT32,
    ...(spec.parallelism === undefined && { completions: 1 }),
    ...(minor >= 29 && {
      manualSelector: false,
      podReplacementPolicy: spec.podFailurePolicy ? "Failed" : "TerminatingOrFailed",
    }),
  };
}

/** The labels with the Job's uid, and the selector that is made of them, are the cluster's to say. */
function withJobName(template: Members, name: string, minor: number): Members {
  const metadata = membersAt(template, "metadata");
  const generated = { "job-name": name, ...(minor >= 27 && { "batch.kubernetes.io/job-name": name }) };
  return { ...template, metadata: { ...metadata, labels: { ...generated, ...membersAt(metadata, "labels") } } };
}

function withConditionStatuses(policy: Members): Members {
  const rules = listAt(policy, "rules").map((rule) => {
    const patterns = listAt(rule, "onPodConditions").map((pattern) => membersAt(pattern));
    const onPodConditions = patterns.map((pattern) => ({ ...pattern, status: pattern.status || "True" }));
    return patterns.length > 0 ? { ...membersAt(rule), onPodConditions } : rule;
  });
  return rules.length > 0 ? { rules } : policy;
}

const jobSpec: Derivation = (job, { minor }) => {
  const spec = membersAt(job, "spec");
  const name = spec.manualSelector ? undefined : textAt(job, "metadata", "name");
  return {
    ...jobDefaults(spec, minor),
    ...spec,
    ...(name && { template: withJobName(membersAt(spec, "template"), name, minor) }),
    podFailurePolicy: spec.podFailurePolicy && withConditionStatuses(membersAt(spec, "podFailurePolicy")),
  };
};

const POD_GROUP: Derivations[string] = {
  disruptionMode: (spec, { minor }) => spec.disruptionMode ?? (minor >= 37 ? { single: {} } : undefined),
};

const scalingPolicy = (type: string, value: number): Members => ({ type, value, periodSeconds: 15 });

export const WORKLOAD_DERIVATIONS: Derivations = {
  DeploymentStrategy: { rollingUpdate },
  DaemonSetUpdateStrategy: { rollingUpdate },
  StatefulSetUpdateStrategy: {
    rollingUpdate: (strategy, { given }) => strategy.rollingUpdate ?? (given.type ? undefined : {}),
  },
  // It has a default only behind a gate that is off.
  RollingUpdateStatefulSetStrategy: { maxUnavailable: (strategy) => strategy.maxUnavailable },
  ReplicationController: {
    metadata: labelledAsTemplate,
    spec: (controller) => ({ selector: templateLabels(controller), ...membersAt(controller, "spec") }),
  },
  // A Job without labels also gets those that are generated for its template.
  Job: { spec: jobSpec, metadata: labelledAsTemplate },
  PodGroupSpec: POD_GROUP,
  CompositePodGroupSpec: POD_GROUP,
  HorizontalPodAutoscalerBehavior: {
    scaleUp: (behavior) => ({
      stabilizationWindowSeconds: 0,
      selectPolicy: "Max",
      policies: [scalingPolicy("Pods", 4), scalingPolicy("Percent", 100)],
      ...membersAt(behavior, "scaleUp"),
    }),
    scaleDown: (behavior) => ({
      selectPolicy: "Max",
      policies: [scalingPolicy("Percent", 100)],
      ...membersAt(behavior, "scaleDown"),
    }),
  },
};
