import { defaultsTo, has, is, lacks, when, within } from "../conditions.js";
import { DNS_LABEL, DNS_SUBDOMAIN, grammar, LABEL_REFERENCE, LABEL_VALUE, orEmpty } from "../grammars.js";
import {
  between,
  lasting,
  needed,
  oneOf,
  POSITIVE,
  type Rule,
  type Table,
  UNVALIDATED,
  unique,
  until,
} from "../rule.js";
import { labelsAt, SELECTOR_VALUES } from "./metadata.table.js";

const ONE_VALUE: Rule = { minItems: 1, maxItems: 1 };

export const TOLERATION: Rule[] = [
  when(is("operator", "Exists"), lacks("value:text"), "operator Exists takes no value"),
  when(defaultsTo("operator", "Equal"), within("value", LABEL_VALUE)),
];

export const PLACEMENT: Table = {
  ...labelsAt("core.PodSpec.nodeSelector", lasting),

  "core.Toleration": [
    when(lacks("key:text"), is("operator", "Exists"), "a toleration without a key needs operator Exists"),
    when(has("tolerationSeconds"), is("effect", "NoExecute"), "tolerationSeconds needs effect NoExecute"),
    ...TOLERATION,
    when(is("operator", "Lt", "Gt"), {
      required: ["value"],
      ...within("value", grammar("an integer, for the operators Lt and Gt", "(0|-?[1-9][0-9]*)")),
    }),
  ],
  "core.Toleration.key": orEmpty(LABEL_REFERENCE),

  "core.NodeSelectorTerm.matchExpressions[]": [
    ...SELECTOR_VALUES,
    when(
      is("operator", "Gt", "Lt"),
      { required: ["values"], ...within("values", { type: "array", ...ONE_VALUE }) },
      "the operators Gt and Lt need exactly one value",
    ),
  ],
  "core.NodeSelectorTerm.matchExpressions[].key": LABEL_REFERENCE,
  // A preferred term may have any value.
  "core.NodeSelector.nodeSelectorTerms[].matchExpressions[].values[]": LABEL_VALUE,
  "core.NodeSelectorTerm.matchFields[].key": oneOf("metadata.name"),
  "core.NodeSelectorTerm.matchFields[].operator": oneOf("In", "NotIn"),
  "core.NodeSelectorTerm.matchFields[].values": needed(ONE_VALUE),
  "core.NodeSelectorTerm.matchFields[].values[]": DNS_SUBDOMAIN,
  "core.{PreferredSchedulingTerm,WeightedPodAffinityTerm}.weight": between(1, 100),

  "core.PodAffinityTerm": when(
    lacks("labelSelector"),
    lacks("matchLabelKeys:list", "mismatchLabelKeys:list"),
    "matchLabelKeys and mismatchLabelKeys need a labelSelector",
  ),
  "core.PodAffinityTerm.{topologyKey,matchLabelKeys[],mismatchLabelKeys[]}": LABEL_REFERENCE,
  "core.PodAffinityTerm.namespaces[]": DNS_LABEL,

  "core.PodSpec.topologySpreadConstraints": unique("topologyKey", "whenUnsatisfiable"),
  "core.TopologySpreadConstraint": [
    when(
      has("minDomains"),
      is("whenUnsatisfiable", "DoNotSchedule"),
      "minDomains needs whenUnsatisfiable DoNotSchedule",
    ),
    when(has("matchLabelKeys:list"), has("labelSelector"), "matchLabelKeys needs a labelSelector"),
  ],
  "core.TopologySpreadConstraint.{maxSkew,minDomains}": POSITIVE,
  "core.TopologySpreadConstraint.matchLabelKeys[]": LABEL_REFERENCE,
  "core.TopologySpreadConstraint.labelSelector": until(28, UNVALIDATED),
};
