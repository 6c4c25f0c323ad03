import { type Check, type Checks, type Report, repeats } from "../check.js";
import type { Field } from "../field.js";
import { isLabelValue } from "../values/names.js";
import { isInPod } from "../values/pod-spec.js";
import { requirementsOf } from "../values/selectors.js";

const OLD_OS = "beta.kubernetes.io/os";
const SUCCESSORS_OF_LABELS = new Map([
  [OLD_OS, "kubernetes.io/os"],
  ["beta.kubernetes.io/arch", "kubernetes.io/arch"],
  ["beta.kubernetes.io/instance-type", "node.kubernetes.io/instance-type"],
  ["failure-domain.beta.kubernetes.io/region", "topology.kubernetes.io/region"],
  ["failure-domain.beta.kubernetes.io/zone", "topology.kubernetes.io/zone"],
  ["node-role.kubernetes.io/master", "node-role.kubernetes.io/control-plane"],
]);

function reportOldLabel(field: Field, label: string, report: Report): void {
  const successor = SUCCESSORS_OF_LABELS.get(label);
  if (label === "app.kubernetes.io/created-by") report(field, `the label ${label} is deprecated`);
  if (successor) report(field, `the node label ${label} is deprecated: use ${successor}`);
}

const OLD_LABELS = {
  summary: "Beta node labels and the role master are deprecated.",
  warning: "deprecated-field",
} as const;

/** For a field that holds a node label's key. */
const oldLabelIn = (at: string): Check => ({
  ...OLD_LABELS,
  at,
  witness: OLD_OS,
  run: (key, report) => reportOldLabel(key, key.text, report),
});

/** For a map of node labels. */
const oldLabelsIn = (at: string): Check => ({
  ...OLD_LABELS,
  at,
  witness: { [OLD_OS]: "linux" },
  run({ members }, report) {
    for (const label of members) reportOldLabel(label, label.name, report);
  },
});

const POD_TERMS =
  "core.NodeAffinity.{requiredDuringSchedulingIgnoredDuringExecution.nodeSelectorTerms[],preferredDuringSchedulingIgnoredDuringExecution[].preference}";

/**
 * The server adds a requirement to a Pod's selector for each of `matchLabelKeys` that the Pod has as a label. It then
 * refuses a key that the selector has twice.
 */
function reportKeysSelectedTwice(term: Field, report: Report): void {
  const metadata = term.root.get("metadata");
  // An exported Pod has had its requirements added.
  const isMerged = isInPod(term) && !metadata.get("uid").isSet;
  for (const key of term.get("matchLabelKeys").items) {
    const [first, second] = requirementsOf(term.get("labelSelector")).filter((each) => each.key === key.text);
    const isAdded = isMerged && metadata.get("labels", key.text).isPresent;
    if (first && (second || isAdded)) report(key, `${key.quoted} is already in the selector`, first.field);
  }
}

const SELECTED_TWICE = {
  matchLabelKeys: ["a"],
  labelSelector: { matchLabels: { a: "b" }, matchExpressions: [{ key: "a", operator: "Exists" }] },
};
const NOT_IN_SELECTOR = "A key of matchLabelKeys is not also in labelSelector.";

export const SCHEDULING: Checks = {
  "match-or-mismatch": {
    summary: "No key is in both matchLabelKeys and mismatchLabelKeys.",
    at: "core.PodAffinityTerm",
    witness: { matchLabelKeys: ["a"], mismatchLabelKeys: ["a"] },
    run(term, report) {
      for (const key of term.get("matchLabelKeys").items) {
        const other = term.get("mismatchLabelKeys").items.find(({ text }) => text === key.text);
        if (other) report(key, `${key.quoted} cannot both match and mismatch`, other);
      }
    },
  },
  "affinity-keys-not-selected": {
    summary: NOT_IN_SELECTOR,
    at: "core.PodAffinityTerm",
    witness: SELECTED_TWICE,
    run: reportKeysSelectedTwice,
  },
  "spread-keys-not-selected": {
    summary: NOT_IN_SELECTOR,
    at: "core.TopologySpreadConstraint",
    until: 33,
    witness: { matchLabelKeys: ["a"], labelSelector: { matchLabels: { a: "b" } } },
    run(constraint, report) {
      for (const key of constraint.get("matchLabelKeys").items) {
        const selected = requirementsOf(constraint.get("labelSelector")).find((each) => each.key === key.text);
        if (selected) report(key, `${key.quoted} is already in the selector`, selected.field);
      }
    },
  },
  "spread-keys-not-selected-twice": {
    summary: NOT_IN_SELECTOR,
    at: "core.TopologySpreadConstraint",
    since: 34,
    witness: SELECTED_TWICE,
    run: reportKeysSelectedTwice,
  },
  "tolerations-differ": {
    summary: "No two tolerations are the same, their seconds apart.",
    at: "node.Scheduling.tolerations",
    witness: [{ key: "a" }, { key: "a", value: "" }],
    run({ items }, report) {
      const identityOf = (toleration: Field): string =>
        JSON.stringify(["key", "operator", "value", "effect"].map((name) => toleration.get(name).text));
      for (const [repeat, first] of repeats(items, identityOf)) {
        report(repeat, `repeats the toleration of ${first.get("key").quoted}`, first);
      }
    },
  },

  "old-label-in-node-selector": oldLabelsIn("core.PodSpec.nodeSelector"),
  "old-label-in-affinity": oldLabelIn(`${POD_TERMS}.matchExpressions[].key`),
  "old-label-in-spread": oldLabelIn("core.TopologySpreadConstraint.topologyKey"),
  "old-label-in-runtime-class": oldLabelsIn("node.Scheduling.nodeSelector"),
  "old-label-in-volume": oldLabelIn("core.VolumeNodeAffinity.required.nodeSelectorTerms[].matchExpressions[].key"),
  "old-label-in-storage-class": oldLabelIn("core.TopologySelectorLabelRequirement.key"),
  "old-label-in-capacity": oldLabelsIn("storage.CSIStorageCapacity.nodeTopology.matchLabels"),
  "old-label-in-capacity-expression": oldLabelIn("storage.CSIStorageCapacity.nodeTopology.matchExpressions[].key"),
  "preferred-label-value": {
    summary: "A preferred value should be one that a label can have.",
    at: "core.PreferredSchedulingTerm.preference.matchExpressions[]",
    warning: "suspect-value",
    witness: { operator: "In", values: ["b c"] },
    run(requirement, report) {
      for (const value of requirement.get("values").items) {
        if (!isLabelValue(value.text)) report(value, `no node can have ${value.quoted} as a label's value`);
      }
    },
  },
  "no-label-selector": {
    summary: "Without a labelSelector, no pod matches.",
    at: "core.{TopologySpreadConstraint,PodAffinityTerm}",
    warning: "suspect-value",
    witness: { labelSelector: null },
    run(term, report) {
      if (!term.get("labelSelector").isSet) report(term, "has no labelSelector, so it matches no pod");
    },
  },
};
