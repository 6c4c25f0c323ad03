import { groupKind, groupOf, type KindName } from "../../api/kind-name.js";
import { minorNumber } from "../../api/versions.js";
import { isRecord } from "../../base/json.js";
import { type FieldPath, textAt, valueAt } from "../../base/path.js";
import { asStored } from "../../facts/defaults/stored.js";
import { withDefaults } from "../../schema/defaults.js";
import type { KindSchema, ServedKind } from "../catalog.js";
import type { Subject } from "../subject.js";

/** What the server asks admission about. */
export interface Request {
  /** The resource that led to it. */
  subject: Subject;
  /** As the server holds it, after defaults. */
  object: KindName;
  /** Undefined for a create. */
  oldObject: unknown;
  /** The kind's plural. Undefined for a schema from elsewhere, which does not say. */
  resource: string | undefined;
  isNamespaced: boolean;
  /** Undefined for a namespaced object that lands wherever its user says. */
  namespace: string | undefined;
  /** Values that are not known, or that the server may yet add. */
  unknown: readonly FieldPath[];
  oldUnknown: readonly FieldPath[];
  /** Infinity for a collection that is no release. */
  minor: number;
}

export function requestFor(subject: Subject): Request {
  const { value, previous, served, schema, step, unresolved, previousUnresolved = [] } = subject;
  const minor = minorNumber(step.name ?? "") || Infinity;
  const isNamespaced = served.scope !== "Cluster";
  const isNamespaceKnown = !unresolved.some(
    ([top, field]) => top === "metadata" && (field ?? "namespace") === "namespace",
  );
  const namespace =
    isNamespaced && isNamespaceKnown ? textAt(value, "metadata", "namespace") || subject.namespace : undefined;
  const stored = (manifest: unknown): KindName =>
    inNamespace(afterDefaults(manifest, served, schema, minor), namespace);
  const object = stored(value);
  const oldObject = previous === undefined ? undefined : stored(previous);
  const added = [...addedByServer(object), ...(isNamespaced && !namespace ? [["metadata", "namespace"]] : [])];
  // Controllers add to a stored object too.
  const isOtherVersion = textAt(previous, "apiVersion") !== value.apiVersion;
  const oldUnknown = isOtherVersion
    ? [[]]
    : [...added, ["metadata", "finalizers"], ...previousUnresolved.flatMap(withDerived)];
  const unknown = [...added, ...unresolved.flatMap(withDerived)];
  return { subject, object, oldObject, resource: served.plural, isNamespaced, namespace, unknown, oldUnknown, minor };
}

/** A custom resource gets the defaults of its schema, and a built-in one those of the server's code. */
export function afterDefaults(manifest: unknown, served: ServedKind, schema: KindSchema, minor: number): unknown {
  const stored = asStored(manifest, minor);
  const isCustom = stored === manifest && served.collection?.type !== "release";
  return isCustom ? withDefaults(manifest, schema.matcher.root) : stored;
}

export function inNamespace(object: unknown, namespace: string | undefined): KindName {
  const written = valueAt(object, ["metadata"]);
  const { namespace: _written, ...metadata } = isRecord(written) ? written : {};
  return { ...(object as KindName), metadata: { ...metadata, ...(namespace && { namespace }) } } as KindName;
}

const dotted = (...paths: string[]): FieldPath[] => paths.map((path) => path.split("."));

const ON_EVERY_OBJECT = dotted(
  "status",
  ...["uid", "creationTimestamp", "generation", "resourceVersion", "managedFields"].map((name) => `metadata.${name}`),
);

/** What is allocated, or filled in from another object of the cluster, unless the manifest has it. */
const UNLESS_WRITTEN: Record<string, FieldPath[]> = {
  "/Service": dotted(
    "spec.clusterIP",
    "spec.clusterIPs",
    "spec.ipFamilies",
    "spec.ipFamilyPolicy",
    "spec.healthCheckNodePort",
  ),
  "/PersistentVolumeClaim": dotted("spec.storageClassName", "metadata.finalizers"),
  "/PersistentVolume": dotted("metadata.finalizers"),
  "networking.k8s.io/Ingress": dotted("spec.ingressClassName"),
  "batch/Job": dotted("spec.selector"),
};

export function addedByServer(object: KindName): FieldPath[] {
  const kind = groupKind(object);
  const candidates = [["metadata", "name"], ...(UNLESS_WRITTEN[kind] ?? []), ...nodePorts(object)];
  const byClass =
    kind === "/Pod" && textAt(object, "spec", "priorityClassName")
      ? dotted("spec.priority", "spec.preemptionPolicy")
      : [];
  return [...ON_EVERY_OBJECT, ...byClass, ...candidates.filter((path) => valueAt(object, path) === undefined)];
}

function nodePorts(object: KindName): FieldPath[] {
  const ports = valueAt(object, ["spec", "ports"]);
  const hasNodePorts = groupOf(object) === "" && /^(NodePort|LoadBalancer)$/.test(textAt(object, "spec", "type") ?? "");
  return hasNodePorts && Array.isArray(ports) ? ports.map((_, at) => ["spec", "ports", at, "nodePort"]) : [];
}

/** An unknown value, and those that the server derives from it. */
export function withDerived(path: FieldPath): FieldPath[] {
  if (path[0] === "stringData") return [["data", ...path.slice(1)]];
  if (path.at(-1) === "image") return [path, [...path.slice(0, -1), "imagePullPolicy"]];
  const limits = path.lastIndexOf("limits");
  return limits < 0 ? [path] : [path, path.with(limits, "requests")];
}
