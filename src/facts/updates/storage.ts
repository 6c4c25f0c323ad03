import { identityOf } from "../../schema/values.js";
import type { Field } from "../field.js";
import { exceeds } from "../values/amounts.js";
import { below, changesNamedItem, fixed, fixedOnceSet, neverEmpty, type UpdateRules } from "./rule.js";

const CLAIM = "/PersistentVolumeClaim";
const SIZE = "spec.resources.requests.storage";
const BOUND = { phase: "Bound", capacity: { storage: "10Gi" } };
const NEW_CLAIM = "make a claim of another name, and copy the data to it";
const CLASS_ANNOTATION = "volume.beta.kubernetes.io/storage-class";

const annotatedClass = (field: Field): Field => field.root.get("metadata", "annotations", CLASS_ANNOTATION);

const CLAIM_RULES: UpdateRules = {
  "claim-growth": {
    summary: "A claim can grow only if it is bound and its StorageClass has `allowVolumeExpansion`.",
    kind: CLAIM,
    at: [SIZE],
    when: (from, to) => exceeds(to, from),
    verdict: "depends",
    remedy: "check both before you deploy",
  },
  "claim-shrinking": {
    summary: "A claim cannot shrink below the size of its volume.",
    kind: CLAIM,
    at: [SIZE],
    verdict: "refused",
    remedy: NEW_CLAIM,
    witness: { status: BOUND, to: "5Gi" },
  },
  "claim-first-class": {
    summary: "A claim can be given a class only if it has none, or has that one as the cluster's default.",
    kind: CLAIM,
    at: ["spec.storageClassName"],
    when: (from) => !from.isSet,
    verdict: "depends",
    remedy: "name the class that the stored claim has",
  },
  "claim-first-volume": {
    summary: "A claim can be given a volume only if it is unbound, or is bound to that one.",
    kind: CLAIM,
    at: ["spec.volumeName"],
    when: (from) => !from.isSet,
    verdict: "depends",
    remedy: "name the volume that the stored claim has",
    witness: { to: "local-1" },
  },
  "claim-empty-volume": {
    summary: "An empty `volumeName` is refused once the claim is bound.",
    kind: CLAIM,
    at: ["spec.volumeName"],
    isAboutEmpty: true,
    verdict: "depends",
    remedy: "remove the field",
  },
  "claim-attributes-class": {
    summary: "A claim's `volumeAttributesClassName` can be changed only while it is bound.",
    kind: CLAIM,
    at: ["spec.volumeAttributesClassName"],
    verdict: "depends",
    remedy: "check that before you deploy",
    witness: { status: BOUND, to: "quick" },
  },
  "claim-spec": {
    summary: "A claim's `spec` cannot be changed, apart from its size and its attributes class.",
    kind: CLAIM,
    at: ["spec"],
    verdict: "refused",
    remedy: NEW_CLAIM,
    witness: { status: BOUND, at: "spec.accessModes", to: ["ReadWriteMany"] },
  },
  "claim-class-annotation": {
    summary: `A claim's annotation \`${CLASS_ANNOTATION}\` cannot be changed, other than into \`storageClassName\`.`,
    kind: CLAIM,
    at: ["metadata.annotations"],
    when(from, to) {
      const [before, after] = [annotatedClass(from), annotatedClass(to)];
      const classOf = (field: Field): Field => field.root.get("spec", "storageClassName");
      const isMoved = !after.isSet && !classOf(from).isSet && classOf(to).value === before.value;
      return before.text !== after.text && !isMoved;
    },
    verdict: "refused",
    remedy: NEW_CLAIM,
    witness: { to: { [CLASS_ANNOTATION]: "fast" } },
  },
};

const VOLUME = "/PersistentVolume";

/** The server lets labels such as `failure-domain.beta.kubernetes.io/zone` take their final names. */
const lessBetaLabels = ({ value }: Field): string =>
  identityOf(value)
    .replace(/"failure-domain\.beta\.kubernetes\.io\/(zone|region)"/g, '"topology.kubernetes.io/$1"')
    .replace('"beta.kubernetes.io/instance-type"', '"node.kubernetes.io/instance-type"')
    .replace(/"beta\.kubernetes\.io\/(arch|os)"/g, '"kubernetes.io/$1"');

const VOLUME_RULES: UpdateRules = {
  "volume-affinity": {
    ...fixedOnceSet(VOLUME, "spec.nodeAffinity", {
      at: "spec.nodeAffinity.required.nodeSelectorTerms[].matchExpressions[].values",
      to: ["node-2"],
    }),
    when: (from, to) => from.isSet && lessBetaLabels(from) !== lessBetaLabels(to),
  },
  "volume-attributes-class": {
    summary: "A PersistentVolume's `volumeAttributesClassName` cannot be removed.",
    kind: VOLUME,
    at: ["spec.volumeAttributesClassName"],
    when: (_, to) => !to.isSet,
    verdict: "refused",
    remedy: "name another class",
    witness: { sample: "remote-1", from: "quick", to: null },
  },
  "volume-settings": {
    summary: "A PersistentVolume's size, modes of access, claim, classes, options and policy can be changed.",
    kind: VOLUME,
    at: [
      ...below("spec", "capacity", "accessModes", "claimRef", "persistentVolumeReclaimPolicy", "mountOptions"),
      ...below("spec", "storageClassName", "volumeAttributesClassName", "nodeAffinity"),
    ],
    verdict: "allowed",
    witness: { to: { storage: "200Gi" } },
  },
  "volume-expansion-secret": {
    summary: "A CSI volume can be given a `controllerExpandSecretRef`.",
    kind: VOLUME,
    at: ["spec.csi.controllerExpandSecretRef"],
    when: (from) => !from.isSet,
    verdict: "allowed",
    witness: { sample: "remote-1", to: { name: "disk", namespace: "default" } },
  },
  "volume-source": {
    summary: "A PersistentVolume's source and `volumeMode` cannot be changed.",
    kind: VOLUME,
    at: ["spec"],
    verdict: "refused",
    remedy: "make a volume and a claim of other names",
    witness: { at: "spec.local.path", to: "/mnt/other" },
  },
};

const CLASS = "storage.k8s.io/StorageClass";
const DRIVER = "storage.k8s.io/CSIDriver";
const ATTRIBUTES = "storage.k8s.io/VolumeAttributesClass";
const CAPACITY = "storage.k8s.io/CSIStorageCapacity";
const KEEPS_VOLUMES = { remedy: "delete it first, which leaves its volumes alone, or give it a new name" };

export const STORAGE_RULES: UpdateRules = {
  ...CLAIM_RULES,
  ...VOLUME_RULES,
  "storage-class-provisioner": fixed(CLASS, "provisioner", { to: "other.example.com" }, KEEPS_VOLUMES),
  "storage-class-parameters": fixed(CLASS, "parameters", { to: { type: "hdd" } }, KEEPS_VOLUMES),
  "storage-class-empty-parameters": neverEmpty(CLASS, "parameters", {}),
  "storage-class-reclaim-policy": fixed(CLASS, "reclaimPolicy", { to: "Retain" }, KEEPS_VOLUMES),
  "storage-class-binding-mode": fixed(CLASS, "volumeBindingMode", { to: "Immediate" }, KEEPS_VOLUMES),
  "attributes-class-driver": fixed(ATTRIBUTES, "driverName", { to: "other.example.com" }),
  "attributes-class-parameters": fixed(ATTRIBUTES, "parameters", { to: { iops: "1" } }),
  "csi-driver-attach": fixed(DRIVER, "spec.attachRequired", { to: false }),
  "csi-driver-modes": fixed(DRIVER, "spec.volumeLifecycleModes", { to: ["Ephemeral"] }),
  "csi-driver-pod-info": fixed(DRIVER, "spec.podInfoOnMount", { to: true }),
  "csi-driver-group-policy": fixed(DRIVER, "spec.fsGroupPolicy", { to: "None" }),
  "csi-capacity-class": fixed(CAPACITY, "storageClassName", { to: "slow" }),
  "csi-capacity-topology": fixed(CAPACITY, "nodeTopology", { to: { matchLabels: { zone: "south" } } }),
  "csi-node-driver": fixed(
    "storage.k8s.io/CSINode",
    "spec.drivers",
    { at: "spec.drivers[].nodeID", to: "two" },
    { summary: "A driver of a CSINode cannot be changed.", when: changesNamedItem("nodeID", "topologyKeys") },
  ),
  "csi-node-allocatable": fixed(
    "storage.k8s.io/CSINode",
    "spec.drivers",
    { at: "spec.drivers[].allocatable.count", to: 8 },
    { summary: "A CSINode's count of volumes cannot be changed.", when: changesNamedItem("allocatable") },
  ),
  "volume-attachment-spec": fixed("storage.k8s.io/VolumeAttachment", "spec", { to: { nodeName: "node-2" } }),
};
