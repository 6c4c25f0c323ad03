import { groupKind, type KindName } from "../../api/kind-name.js";
import { type FieldPath, isWithin, listAt, textAt, valueAt } from "../../base/path.js";
import { asStored } from "../../facts/defaults/stored.js";
import { addedByServer, inNamespace, type Request, withDerived } from "./request.js";

/** Something that a workload's controller would ask the server to create. */
export interface Offspring {
  request: Request;
  /** Where the workload has its template. */
  template: FieldPath;
  noun: "Pods" | "claims";
}

const TEMPLATE = ["spec", "template"];

/** Each kind's template, and the apiVersion and kind of what owns its Pods. */
const WORKLOADS: Record<string, [template: FieldPath, apiVersion: string, kind: string]> = {
  "/ReplicationController": [TEMPLATE, "v1", "ReplicationController"],
  "apps/DaemonSet": [TEMPLATE, "apps/v1", "DaemonSet"],
  "apps/Deployment": [TEMPLATE, "apps/v1", "ReplicaSet"],
  "apps/ReplicaSet": [TEMPLATE, "apps/v1", "ReplicaSet"],
  "apps/StatefulSet": [TEMPLATE, "apps/v1", "StatefulSet"],
  "batch/CronJob": [["spec", "jobTemplate", ...TEMPLATE], "batch/v1", "Job"],
  "batch/Job": [TEMPLATE, "batch/v1", "Job"],
};

export function offspringOf(workload: Request): Offspring[] {
  const { object } = workload;
  const [template, apiVersion, kind] = WORKLOADS[groupKind(object)] ?? [];
  if (!template) return [];
  const claims = listAt(object, "spec", "volumeClaimTemplates");
  // The volumes of the claims come last, so that the template's own keep their positions.
  const volumes = [
    ...listAt(object, ...template, "spec", "volumes"),
    ...claims
      .map((claim) => textAt(claim, "metadata", "name"))
      .map((name) => ({ name, persistentVolumeClaim: { claimName: name } })),
  ];
  const ownerReferences = [{ apiVersion, kind, controller: true, blockOwnerDeletion: true }];
  const pod = made(workload, template, "Pod", { ownerReferences }, volumes.length > 0 ? { volumes } : {});
  const claimTemplates = claims.map((_, position) => ["spec", "volumeClaimTemplates", position]);
  return [
    { request: pod, template, noun: "Pods" },
    ...claimTemplates.map(
      (path): Offspring => ({ request: made(workload, path, "PersistentVolumeClaim"), template: path, noun: "claims" }),
    ),
  ];
}

/** A controller makes up the names. */
const MADE_UP: FieldPath[] = [
  ["metadata", "name"],
  ["metadata", "generateName"],
  ["metadata", "ownerReferences", 0, "name"],
  ["metadata", "ownerReferences", 0, "uid"],
];

function made(workload: Request, template: FieldPath, kind: string, metadata = {}, spec = {}): Request {
  const { subject, namespace, minor } = workload;
  const part = (name: string): object => valueAt(workload.object, [...template, name]) ?? {};
  const manifest = {
    apiVersion: "v1",
    kind,
    metadata: { ...part("metadata"), ...metadata },
    spec: { ...part("spec"), ...spec },
  };
  const object: KindName = inNamespace(asStored(manifest, minor), namespace);
  const unresolved = subject.unresolved.flatMap((path) => {
    if (isWithin(template, path)) return [[]];
    return isWithin(path, template) ? withDerived(path.slice(template.length)) : [];
  });
  const unknown = [
    ...addedByServer(object),
    ...MADE_UP,
    ...unresolved,
    ...(namespace ? [] : [["metadata", "namespace"]]),
  ];
  return { ...workload, object, oldObject: undefined, resource: `${kind.toLowerCase()}s`, unknown };
}
