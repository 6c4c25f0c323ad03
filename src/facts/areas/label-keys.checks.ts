import type { Checks, Report } from "../check.js";
import type { Field } from "../field.js";

// The schemas leave these limits out, since a pattern that has them is slow to load and a pod has dozens of such places.
const [LONGEST_PREFIX, LONGEST_NAME] = [253, 63];
const LONG_KEY = `${Array(4).fill("a".repeat(63)).join(".")}/a`;
const SUMMARY = `A label's key has at most ${LONGEST_NAME} characters, after a prefix of at most ${LONGEST_PREFIX}.`;

function reportLongKey(field: Field, key: string, report: Report): void {
  if (key.length <= LONGEST_NAME) return;
  const slash = key.indexOf("/");
  const length = key.length - slash - 1;
  if (slash > LONGEST_PREFIX) {
    report(field, `has a prefix of ${slash} characters, but may have at most ${LONGEST_PREFIX}`);
  } else if (length > LONGEST_NAME) {
    report(
      field,
      `has ${length} characters${slash < 0 ? "" : " after its prefix"}, but may have at most ${LONGEST_NAME}`,
    );
  }
}

const KEYS = [
  "meta.LabelSelectorRequirement.key",
  "core.{Toleration,Taint,TopologySelectorLabelRequirement}.key",
  "core.NodeSelectorTerm.matchExpressions[].key",
  "core.PodAffinityTerm.{topologyKey,matchLabelKeys[],mismatchLabelKeys[]}",
  "core.TopologySpreadConstraint.matchLabelKeys[]",
  "core.{PodReadinessGate.conditionType,PodSchedulingGate.name}",
  "batch.PodFailurePolicyOnPodConditionsPattern.type",
];

export const LABEL_KEYS: Checks = {
  "label-key-length": {
    summary: SUMMARY,
    at: `{${KEYS}}`,
    witness: LONG_KEY,
    run: (key, report) => reportLongKey(key, key.text, report),
  },
  "label-keys-length": {
    summary: SUMMARY,
    at: "{meta.LabelSelector.matchLabels,{core.PodSpec,node.Scheduling}.nodeSelector,core.ServiceSpec.selector}",
    witness: { [LONG_KEY]: "a" },
    run({ members }, report) {
      for (const label of members) reportLongKey(label, label.name, report);
    },
  },
};
