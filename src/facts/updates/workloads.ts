import type { Field } from "../field.js";
import { keepsPodAffinity } from "./pods.js";
import { below, fixed, type UpdateRules, type Witness } from "./rule.js";

const OTHER_SELECTOR: Witness = { to: { matchExpressions: [{ key: "other", operator: "DoesNotExist" }] } };

const KEEP_PODS = { remedy: "delete it with `--cascade=orphan` first, which keeps its Pods and claims" };

export const WORKLOAD_RULES: UpdateRules = {
  "deployment-selector": fixed("apps/Deployment", "spec.selector", OTHER_SELECTOR),
  "daemon-set-selector": fixed("apps/DaemonSet", "spec.selector", OTHER_SELECTOR),
  "replica-set-selector": fixed("apps/ReplicaSet", "spec.selector", OTHER_SELECTOR),
  "stateful-set-selector": fixed("apps/StatefulSet", "spec.selector", OTHER_SELECTOR),
  "stateful-set-service": fixed("apps/StatefulSet", "spec.serviceName", { to: "other" }, KEEP_PODS),
  "stateful-set-policy": fixed("apps/StatefulSet", "spec.podManagementPolicy", { to: "Parallel" }, KEEP_PODS),
  "stateful-set-history": fixed("apps/StatefulSet", "spec.revisionHistoryLimit", { to: 3 }, KEEP_PODS),
  "stateful-set-claims": fixed(
    "apps/StatefulSet",
    "spec.volumeClaimTemplates",
    { at: "spec.volumeClaimTemplates[].spec.resources.requests.storage", to: "20Gi" },
    KEEP_PODS,
  ),
  "controller-revision-data": fixed("apps/ControllerRevision", "data", { to: { other: true } }),
};

const JOB = "batch/Job";
const TEMPLATE = "spec.template.spec";
const SUSPENDED = {
  sample: "once",
  given: { spec: { suspend: true } },
  // The Job controller writes this at once, and 1.35 asks for it.
  status: { conditions: [{ type: "Suspended", status: "True" }] },
};
const PER_RUN = { remedy: "give each run its own name, or have the deployer replace the Job" };

const isSuspended = (field: Field): boolean => field.root.get("spec", "suspend").isTrue;

export const JOB_RULES: UpdateRules = {
  "suspended-job-scheduling": {
    summary: "A suspended Job's scheduling can be changed only if it has not started.",
    kind: JOB,
    at: [
      ...below(TEMPLATE, "nodeSelector", "tolerations", "affinity", "schedulingGates"),
      ...below("spec.template.metadata", "labels", "annotations"),
    ],
    when: (from, to) => isSuspended(from) && (from.name !== "affinity" || keepsPodAffinity(from, to)),
    verdict: "depends",
    witness: { ...SUSPENDED, to: { pool: "batch" } },
  },
  "suspended-job-resources": {
    summary: "A suspended Job's resources can be changed only while it has no Pods.",
    kind: JOB,
    at: below(TEMPLATE, "containers[].resources", "initContainers[].resources"),
    when: isSuspended,
    verdict: "depends",
    witness: { ...SUSPENDED, to: { requests: { cpu: "2" } } },
  },
  "job-template": fixed(JOB, "spec.template", { at: `${TEMPLATE}.containers[].image`, to: "other" }, PER_RUN),
  "indexed-job-scale": {
    summary: "An Indexed Job's `completions` can be changed together with `parallelism`, to the same number.",
    kind: JOB,
    at: ["spec.completions"],
    when: (_, to) => to.sibling("completionMode").text === "Indexed" && to.number === to.sibling("parallelism").number,
    verdict: "allowed",
    witness: { at: "spec", to: { completions: 6, parallelism: 6 } },
  },
  "job-completions": fixed(JOB, "spec.completions", { sample: "once", to: 2 }, PER_RUN),
  "job-completion-mode": fixed(
    JOB,
    "spec.completionMode",
    { sample: "once", given: { spec: { completions: 2 } }, to: "Indexed" },
    PER_RUN,
  ),
  "job-selector": fixed(
    JOB,
    "spec.selector",
    {
      sample: "once",
      given: {
        spec: {
          manualSelector: true,
          selector: { matchLabels: { app: "a" } },
          template: { metadata: { labels: { app: "a" } } },
        },
      },
      ...OTHER_SELECTOR,
    },
    PER_RUN,
  ),
  "job-failure-policy": fixed(
    JOB,
    "spec.podFailurePolicy",
    { at: "spec.podFailurePolicy.rules[].onExitCodes.values", to: [43] },
    PER_RUN,
  ),
  "job-success-policy": fixed(JOB, "spec.successPolicy", { to: { rules: [{ succeededCount: 3 }] } }, PER_RUN),
  "job-backoff-per-index": fixed(JOB, "spec.backoffLimitPerIndex", { from: 1, to: 2 }, PER_RUN),
  "job-manager": fixed(JOB, "spec.managedBy", { to: "example.com/other" }, PER_RUN),
};
