import { textsOf } from "../check.js";
import type { Field } from "../field.js";
import {
  differAsSets,
  fixed,
  fixedOnceSet,
  neverEmpty,
  type UpdateRule,
  type UpdateRules,
  type Witness,
} from "./rule.js";

const isFrozen = (from: Field): boolean => from.root.get("immutable").isTrue;

const frozen = (kind: string, at: string[], witness: Witness): UpdateRule => ({
  summary: `A ${kind} with \`immutable: true\` keeps that field and its data.`,
  kind: `/${kind}`,
  at,
  when: isFrozen,
  verdict: "refused",
  witness: { given: { immutable: true }, ...witness },
});

const CONFIGURATION_RULES: UpdateRules = {
  "frozen-config-map": frozen("ConfigMap", ["data", "binaryData", "immutable"], { to: { theme: "light" } }),
  "frozen-secret": frozen("Secret", ["data", "immutable"], { to: { token: "b3RoZXI=" } }),
  "frozen-config-map-empty-binary": neverEmpty("/ConfigMap", "binaryData", { immutable: true }, { when: isFrozen }),
  "frozen-secret-empty-data": neverEmpty("/Secret", "data", { immutable: true, stringData: null }, { when: isFrozen }),
  "secret-type": fixed("/Secret", "type", { to: "example.com/other" }),
  "quota-scopes": fixed(
    "/ResourceQuota",
    "spec.scopes",
    { to: ["Terminating"] },
    { when: (from, to) => differAsSets(from.items, to.items) },
  ),
};

const CRD = "apiextensions.k8s.io/CustomResourceDefinition";
const LOSES_RESOURCES = { remedy: "make a CRD of another name and move the resources, since deleting it deletes them" };

const droppedVersions = (from: Field, to: Field): Field[] =>
  from.items.filter((version) => !textsOf(to.each("name")).includes(version.get("name").text));

const CRD_RULES: UpdateRules = {
  "crd-scope": fixed(CRD, "spec.scope", { from: "Namespaced", to: "Cluster" }, LOSES_RESOURCES),
  "crd-kind": fixed(CRD, "spec.names.kind", { to: "Other" }, LOSES_RESOURCES),
  "crd-storage-version": {
    summary: "The version that a CRD stores cannot be removed.",
    kind: CRD,
    at: ["spec.versions"],
    when: (from, to) => droppedVersions(from, to).some((version) => version.get("storage").isTrue),
    verdict: "refused",
    remedy: "keep it with `served: false` until its resources are migrated and it has left `status.storedVersions`",
    witness: { at: "spec.versions[].name", to: "v9" },
  },
  "crd-former-version": {
    summary: "A version can be removed from a CRD only if it is not in `status.storedVersions`.",
    kind: CRD,
    at: ["spec.versions"],
    when: (from, to) => droppedVersions(from, to).length > 0,
    verdict: "depends",
    remedy: "if it ever was the stored version, migrate its resources and take it off that list first",
  },
};

const DEVICES = "resource.k8s.io";

const DEVICE_RULES: UpdateRules = {
  "resource-claim-spec": fixed(`${DEVICES}/ResourceClaim`, "spec", {
    at: "spec.devices.constraints[].matchAttribute",
    to: "example.com/other",
  }),
  "resource-claim-template-spec": fixed(`${DEVICES}/ResourceClaimTemplate`, "spec", {
    to: { metadata: { labels: { other: "a" } } },
  }),
  "resource-pool-request-spec": fixed(`${DEVICES}/ResourcePoolStatusRequest`, "spec", {
    to: { driver: "other.example.com" },
  }),
  "resource-slice-driver": fixed(`${DEVICES}/ResourceSlice`, "spec.driver", { to: "other.example.com" }),
  "resource-slice-pool": fixed(`${DEVICES}/ResourceSlice`, "spec.pool.name", { to: "other" }),
  "resource-slice-node": fixed(`${DEVICES}/ResourceSlice`, "spec.nodeName", { to: "other" }),
};

const EVENT_FIELDS = `action reason note type regarding related eventTime reportingController reportingInstance
  deprecatedSource deprecatedFirstTimestamp deprecatedLastTimestamp deprecatedCount`.split(/\s+/);

export const CLUSTER_RULES: UpdateRules = {
  ...CONFIGURATION_RULES,
  ...CRD_RULES,
  ...DEVICE_RULES,
  "role-binding-role": fixed("rbac.authorization.k8s.io/RoleBinding", "roleRef", { to: { name: "other" } }),
  "cluster-role-binding-role": fixed("rbac.authorization.k8s.io/ClusterRoleBinding", "roleRef", {
    to: { name: "other" },
  }),
  "runtime-class-handler": fixed("node.k8s.io/RuntimeClass", "handler", { to: "other" }),
  "node-pod-ranges": fixedOnceSet("/Node", "spec.podCIDRs", {
    sample: "node-2",
    at: "spec",
    to: { podCIDR: "10.3.0.0/24", podCIDRs: ["10.3.0.0/24"] },
  }),
  "node-provider": fixedOnceSet("/Node", "spec.providerID", { from: "example://a", to: "example://b" }),
  "node-external-id": fixed("/Node", "spec.externalID", { to: "other" }),
  "lease-candidate-lease": fixed("coordination.k8s.io/LeaseCandidate", "spec.leaseName", { to: "other" }),
  "storage-migration-resource": fixed("storagemigration.k8s.io/StorageVersionMigration", "spec.resource", {
    to: { resource: "configmaps" },
  }),
  "pod-certificate-request-spec": fixed("certificates.k8s.io/PodCertificateRequest", "spec", {
    to: { podName: "other" },
  }),
  "event-fields": {
    summary: "An Event of events.k8s.io cannot be changed, apart from its `series`.",
    kind: "events.k8s.io/Event",
    at: EVENT_FIELDS,
    when: (_, to) => to.root.get("apiVersion").text === "events.k8s.io/v1",
    verdict: "refused",
    witness: { to: "Other" },
  },
};
