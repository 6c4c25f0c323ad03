import { identityOf } from "../../schema/values.js";
import type { Field } from "../field.js";
import { below, type UpdateRule, type UpdateRules } from "./rule.js";

const POD = "/Pod";

const identities = (list: Field): string[] => list.items.map(({ value }) => identityOf(value));

const includesAll = (all: readonly string[], some: readonly string[]): boolean =>
  some.every((each) => all.includes(each));

const tolerated = (tolerations: Field): string[] =>
  tolerations.items.map(({ value }) => identityOf({ ...(value as object), tolerationSeconds: null }));

const isGated = (field: Field): boolean => field.root.get("spec", "schedulingGates").isSet;

/** Whether two values of `affinity` differ at most in the nodes that they ask for. */
export const keepsPodAffinity = (from: Field, to: Field): boolean =>
  ["podAffinity", "podAntiAffinity"].every(
    (field) => identityOf(from.get(field).value) === identityOf(to.get(field).value),
  );

/** Terms are alternatives, so none may be added; each may get more requirements at its end. */
function onlyNarrows(from: Field, to: Field): boolean {
  const termsOf = (affinity: Field): Field[] =>
    affinity.get("nodeAffinity", "requiredDuringSchedulingIgnoredDuringExecution", "nodeSelectorTerms").items;
  const [before, after] = [termsOf(from), termsOf(to)];
  const keeps = (term: Field, position: number): boolean =>
    ["matchExpressions", "matchFields"].every((list) => {
      const now = identities((after[position] as Field).get(list));
      return identities(term.get(list)).every((each, at) => each === now[at]);
    });
  return before.length === 0 || (before.length === after.length && before.every(keeps));
}

const allowed = (rule: Omit<UpdateRule, "kind" | "verdict">): UpdateRule => ({
  ...rule,
  kind: POD,
  verdict: "allowed",
});

const APP_ARMOR = "container.apparmor.security.beta.kubernetes.io/";

const appArmorProfiles = (annotations: Field): string =>
  identityOf(
    Object.fromEntries(
      annotations.members.filter(({ name }) => name.startsWith(APP_ARMOR)).map(({ name, text }) => [name, text]),
    ),
  );

export const POD_RULES: UpdateRules = {
  "pod-image": allowed({
    summary: "A Pod's images can be changed.",
    at: below("spec", "containers[].image", "initContainers[].image"),
    witness: { to: "other" },
  }),
  "pod-resources": allowed({
    summary: "Where resizing in place has no subresource yet, a Pod's processor and memory can be changed.",
    at: below("spec.containers[].resources", "requests.cpu", "requests.memory", "limits.cpu", "limits.memory"),
    witness: { to: "200m" },
  }),
  "pod-deadline": allowed({
    summary: "A Pod's `activeDeadlineSeconds` can be set or lowered.",
    at: ["spec.activeDeadlineSeconds"],
    when: (from, to) => to.number !== undefined && to.number <= (from.number ?? Number.POSITIVE_INFINITY),
    witness: { from: 60, to: 30 },
  }),
  "pod-grace-period": allowed({
    summary: "A Pod's negative `terminationGracePeriodSeconds` can become 1.",
    at: ["spec.terminationGracePeriodSeconds"],
    when: (from, to) => [from, to].every(({ number = 0 }) => number < 0 || number === 1),
    witness: { from: -1, to: 1 },
  }),
  "pod-tolerations": allowed({
    summary: "Tolerations can be added to a Pod, and their `tolerationSeconds` changed.",
    at: ["spec.tolerations"],
    when: (from, to) => includesAll(tolerated(to), tolerated(from)),
    witness: { to: [{ key: "spot", operator: "Exists" }] },
  }),
  "pod-scheduling-gates": allowed({
    summary: "A Pod's scheduling gates can be removed.",
    at: ["spec.schedulingGates"],
    when: (from, to) => includesAll(identities(from), identities(to)),
    witness: { from: [{ name: "example.com/quota" }], to: null },
  }),
  "gated-pod-node-selector": allowed({
    summary: "Labels can be added to the node selector of a Pod that has scheduling gates.",
    at: ["spec.nodeSelector"],
    when: (from, to) => isGated(from) && from.members.every(({ name, value }) => to.get(name).value === value),
    witness: { given: { spec: { schedulingGates: [{ name: "example.com/quota" }] } }, to: { pool: "batch" } },
  }),
  "gated-pod-node-affinity": allowed({
    summary: "The node affinity of a Pod that has scheduling gates can be narrowed.",
    at: ["spec.affinity"],
    when: (from, to) => isGated(from) && keepsPodAffinity(from, to) && onlyNarrows(from, to),
    witness: {
      given: { spec: { schedulingGates: [{ name: "example.com/quota" }] } },
      at: "spec.affinity.nodeAffinity",
      to: { preferredDuringSchedulingIgnoredDuringExecution: [{ weight: 1, preference: {} }] },
    },
  }),
  "pod-default-account": {
    summary: "A Pod's service account can be named later only if it is the one that admission gave it.",
    kind: POD,
    at: below("spec", "serviceAccountName", "serviceAccount"),
    when: (from, to) => !from.isSet && to.text === "default",
    verdict: "depends",
  },
  "pod-spec": {
    summary: "A Pod's `spec` cannot be changed, apart from its images and some of its scheduling.",
    kind: POD,
    at: ["spec"],
    verdict: "refused",
    witness: { at: "spec.containers[].workingDir", to: "/other" },
  },
  "pod-app-armor": {
    summary: "A Pod's AppArmor annotations cannot be changed.",
    kind: POD,
    at: ["metadata.annotations"],
    when: (from, to) => appArmorProfiles(from) !== appArmorProfiles(to),
    verdict: "refused",
    witness: { to: { [`${APP_ARMOR}web`]: "runtime/default" } },
  },
};
