import { formatPath, listAt, textAt, valueAt, valuesIn } from "../../base/path.js";
import { inlineDocuments, patchesIn } from "../kustomize/patches.js";
import type { Repository, Traced } from "../repository.js";

/**
 * The fields that a Flux Kustomization's patches give to every resource of a kind, each as "Kind spec.field".
 * A patch for child Kustomizations may hand them patches in turn.
 */
export function patchedFields(resource: Traced, repository: Repository): string[] {
  return listAt(resource.value, "spec", "patches").flatMap((entry, index) => {
    const target = valueAt(entry, ["target"]);
    const kind = textAt(target, "kind");
    if (!kind || textAt(target, "name")) return [];
    return inlineDocuments(resource, ["spec", "patches", index, "patch"], repository).flatMap((document) => [
      ...patchesIn(document, target)
        .flatMap(({ value, pointer }) => [...valuesIn(value, pointer)])
        .map(([path]) => `${kind} ${formatPath(path)}`),
      ...patchedFields(document, repository),
    ]);
  });
}
