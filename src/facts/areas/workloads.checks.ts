import type { Checks } from "../check.js";
import { equalities, reportUnselected, requirementsOf } from "../values/selectors.js";

const DEFAULT_PROGRESS_DEADLINE = 600;

export const WORKLOADS: Checks = {
  "selector-matches-template": {
    summary: "The selector matches the template's labels.",
    at: "apps.{Deployment,DaemonSet,ReplicaSet,StatefulSet}Spec",
    lasting: true,
    witness: { selector: { matchLabels: { absent: "label" } } },
    run: (spec, report) => reportUnselected(requirementsOf(spec.get("selector")), spec.get("template"), report),
  },
  "plain-selector-matches-template": {
    summary: "The selector matches the template's labels.",
    at: "core.ReplicationControllerSpec",
    lasting: true,
    witness: { selector: { absent: "label" } },
    run: (spec, report) => reportUnselected(equalities(spec.get("selector")), spec.get("template"), report),
  },
  "deadline-after-ready": {
    summary: "progressDeadlineSeconds, 600 by default, is above minReadySeconds.",
    at: "apps.DeploymentSpec",
    witness: { minReadySeconds: DEFAULT_PROGRESS_DEADLINE },
    run(spec, report) {
      const [ready, deadline] = [spec.get("minReadySeconds"), spec.get("progressDeadlineSeconds")];
      const seconds = deadline.number ?? DEFAULT_PROGRESS_DEADLINE;
      if (ready.number === undefined || ready.number < seconds) return;
      const origin = deadline.isSet ? "" : "default ";
      report(ready, `is ${ready.number}, but must be below the ${origin}progress deadline of ${seconds}`, deadline);
    },
  },
  "replicas-in-order": {
    summary: "minReplicas is at most maxReplicas.",
    at: "autoscaling.HorizontalPodAutoscalerSpec",
    lasting: true,
    witness: { minReplicas: 3, maxReplicas: 2 },
    run(spec, report) {
      const [least, most] = [spec.get("minReplicas"), spec.get("maxReplicas")];
      if (least.number === undefined || most.number === undefined || least.number <= most.number) return;
      report(least, `is ${least.number}, which is above the maximum of ${most.number}`, most);
    },
  },
  "negative-history-limit": {
    summary: "A negative limit keeps every revision.",
    at: "apps.StatefulSetSpec.revisionHistoryLimit",
    warning: "suspect-value",
    witness: -1,
    run(limit, report) {
      if ((limit.number ?? 0) < 0) report(limit, "is negative, which keeps every old revision");
    },
  },
};
