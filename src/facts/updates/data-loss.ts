import { groupKind } from "../../api/kind-name.js";
import { textAt } from "../../base/path.js";

/** What else goes when a resource is deleted, as a clause that follows a comma. Undefined if no data does. */
export function lossOnDeletion(manifest: unknown): string | undefined {
  const deletes = (...path: string[]): boolean => textAt(manifest, "spec", ...path) === "Delete";
  switch (groupKind(manifest)) {
    case "/PersistentVolumeClaim":
      return "which deletes its volume's data unless the volume is set to be retained";
    case "/PersistentVolume":
      return deletes("persistentVolumeReclaimPolicy") ? "which deletes its data" : undefined;
    case "/Namespace":
      return "which deletes all that is in it";
    case "apiextensions.k8s.io/CustomResourceDefinition":
      return "which deletes all its resources";
    case "apps/StatefulSet":
      return deletes("persistentVolumeClaimRetentionPolicy", "whenDeleted") ? "which deletes its claims" : undefined;
    default:
      return undefined;
  }
}
