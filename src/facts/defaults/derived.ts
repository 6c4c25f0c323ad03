// The defaults that depend on other fields. The constant ones are measured, and stand in types.json.
import { mapValues } from "../../base/json.js";
import { listAt, member, textAt } from "../../base/path.js";
import { rememberedByText } from "../../base/sharing.js";
import { typeName } from "../../schema/types.js";
import { type Derivation, type Derivations, type Members, membersAt, unlessEmpty } from "./derivation.js";
import { POD_DERIVATIONS } from "./derived-pods.js";
import { WORKLOAD_DERIVATIONS } from "./derived-workloads.js";

function toBase64(text: unknown): string {
  const bytes = new TextEncoder().encode(String(text));
  return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
}

export const isExternal = (service: Members): boolean =>
  service.type === "NodePort" ||
  service.type === "LoadBalancer" ||
  (service.type === "ClusterIP" && !!service.externalIPs);

const DATA_SOURCES = ["/PersistentVolumeClaim", "snapshot.storage.k8s.io/VolumeSnapshot"];

/** A claim's two ways to name its source are kept the same, unless the source is in another namespace. */
function withBothSources(spec: Members): Members {
  const source = membersAt(spec, "dataSource");
  // The older field is dropped without a word if it names any other kind.
  const reference =
    spec.dataSourceRef ?? (DATA_SOURCES.includes(`${source.apiGroup ?? ""}/${source.kind}`) ? source : undefined);
  const isLocal = membersAt(reference).namespace === undefined;
  return {
    ...spec,
    dataSourceRef: reference,
    dataSource: reference && isLocal ? (spec.dataSource ?? reference) : undefined,
  };
}

const forContainers =
  (field: string, ...fallbacks: string[]): Derivation =>
  (limit) => {
    if (limit.type !== "Container") return limit[field];
    const sources = [field, ...fallbacks].map((name) => membersAt(limit, name));
    return unlessEmpty(Object.assign({}, ...sources.toReversed()));
  };

/** Before `exactly`, a request with alternatives had these fields too, and left them empty. */
const DEVICE_REQUEST: Derivations[string] = {
  allocationMode: (request) => request.allocationMode ?? (request.deviceClassName ? "ExactCount" : undefined),
  count: (request) => request.count ?? (request.allocationMode === "ExactCount" ? 1 : undefined),
};

const lowerKind = (names: Members): string | undefined => textAt(names, "kind")?.toLowerCase();

const DERIVATIONS: Derivations = {
  ...POD_DERIVATIONS,
  ...WORKLOAD_DERIVATIONS,
  // Its default is where the request was sent.
  ObjectMeta: { namespace: (metadata) => metadata.namespace },
  Secret: {
    data: (secret) =>
      unlessEmpty({ ...membersAt(secret, "data"), ...mapValues(membersAt(secret, "stringData"), toBase64) }),
    stringData: () => undefined,
  },
  Namespace: {
    metadata(namespace) {
      const metadata = membersAt(namespace, "metadata");
      const labels = { ...membersAt(metadata, "labels"), "kubernetes.io/metadata.name": metadata.name };
      return metadata.name ? { ...metadata, labels } : metadata;
    },
    spec: (namespace) => ({ finalizers: [...new Set([...listAt(namespace, "spec", "finalizers"), "kubernetes"])] }),
  },
  NodeSpec: {
    // The older field wins where the two disagree.
    podCIDRs: (spec) =>
      !spec.podCIDR || spec.podCIDR === listAt(spec, "podCIDRs")[0] ? spec.podCIDRs : [spec.podCIDR],
    podCIDR: (spec) => spec.podCIDR ?? listAt(spec, "podCIDRs")[0],
  },
  LimitRangeItem: {
    default: forContainers("default", "max"),
    defaultRequest: forContainers("defaultRequest", "default", "min"),
  },
  PersistentVolumeClaim: {
    // A StatefulSet's templates of claims get these two as well.
    apiVersion: () => "v1",
    kind: () => "PersistentVolumeClaim",
    spec: (claim) => withBothSources(membersAt(claim, "spec")),
  },
  PersistentVolume: {
    spec: (volume) => ({
      persistentVolumeReclaimPolicy: "Retain",
      volumeMode: "Filesystem",
      ...membersAt(volume, "spec"),
    }),
  },
  ServicePort: { targetPort: (port) => port.targetPort || port.port },
  ServiceSpec: {
    sessionAffinityConfig(spec) {
      const clientIP = { timeoutSeconds: 10800, ...membersAt(spec, "sessionAffinityConfig", "clientIP") };
      return spec.sessionAffinity === "ClientIP" ? { clientIP } : undefined;
    },
    clusterIPs: (spec) => spec.clusterIPs ?? (spec.clusterIP && [spec.clusterIP]),
    externalTrafficPolicy: (spec) => spec.externalTrafficPolicy ?? (isExternal(spec) ? "Cluster" : undefined),
    internalTrafficPolicy: (spec) =>
      spec.internalTrafficPolicy ?? (spec.type === "ExternalName" ? undefined : "Cluster"),
    allocateLoadBalancerNodePorts: (spec) =>
      spec.allocateLoadBalancerNodePorts ?? (spec.type === "LoadBalancer" ? true : undefined),
  },
  NetworkPolicySpec: { policyTypes: (spec) => spec.policyTypes ?? ["Ingress", ...(spec.egress ? ["Egress"] : [])] },
  Subject: {
    // A FlowSchema has subjects too, which hold their names one level down.
    apiGroup: ({ apiGroup, kind, name }) =>
      apiGroup ?? (name && (kind === "User" || kind === "Group") ? "rbac.authorization.k8s.io" : undefined),
  },
  CustomResourceDefinitionSpec: {
    conversion: (spec) => spec.conversion ?? { strategy: "None" },
    names(spec) {
      const names = membersAt(spec, "names");
      return { singular: lowerKind(names), listKind: names.kind && `${names.kind}List`, ...names };
    },
  },
  DeviceRequest: DEVICE_REQUEST,
  DeviceSubRequest: DEVICE_REQUEST,
  ExactDeviceRequest: DEVICE_REQUEST,
  // Its default is the time of the request.
  DeviceTaint: { timeAdded: (taint) => taint.timeAdded },
};

export const derivationsOf = rememberedByText(
  (type: string): ReadonlyMap<string, Derivation> => new Map(Object.entries(member(DERIVATIONS, typeName(type)) ?? {})),
);
