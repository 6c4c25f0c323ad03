import { below, changesNamedItem, differAsSets, fixed, type UpdateRule, type UpdateRules } from "./rule.js";

const PLACEMENT = ["priority", "priorityClassName", "preemptionPolicy", "schedulingConstraints"];

const groupSettings = (kind: string): UpdateRule => ({
  summary: `A ${kind}'s priority, constraints, Workload and parent cannot be changed.`,
  kind: `scheduling.k8s.io/${kind}`,
  at: below("spec", ...PLACEMENT, "workloadRef", "parentCompositePodGroupName"),
  verdict: "refused",
  witness: { at: "spec.workloadRef", to: { workloadName: "other", templateName: "other" } },
});

const OTHER_POD = { to: { pod: { name: "other" } } };

export const SCHEDULING_RULES: UpdateRules = {
  "priority-class-value": fixed("scheduling.k8s.io/PriorityClass", "value", { to: 1 }),
  "priority-class-preemption": fixed("scheduling.k8s.io/PriorityClass", "preemptionPolicy", { to: "Never" }),
  "pod-group-settings": groupSettings("PodGroup"),
  "composite-pod-group-settings": groupSettings("CompositePodGroup"),
  "workload-controller": fixed("scheduling.k8s.io/Workload", "spec.controllerRef", { to: { name: "other" } }),
  "workload-templates": {
    summary: "A Workload's templates cannot be added or removed, nor their priority and constraints changed.",
    kind: "scheduling.k8s.io/Workload",
    at: below("spec", "podGroupTemplates", "compositePodGroupTemplates"),
    when: (from, to) => differAsSets(from.each("name"), to.each("name")) || changesNamedItem(...PLACEMENT)(from, to),
    verdict: "refused",
    witness: { at: "spec.podGroupTemplates[].name", to: "other" },
  },
  "eviction-target": fixed("lifecycle.k8s.io/Eviction", "spec.target", OTHER_POD),
  "eviction-request-target": fixed("lifecycle.k8s.io/EvictionRequest", "spec.target", OTHER_POD),
  "eviction-requester": fixed("lifecycle.k8s.io/EvictionRequest", "spec.requester", { to: "example.com/other" }),
};
