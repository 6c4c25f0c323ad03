import { formatPath, listAt, textAt, valueAt, valuesIn } from "../../base/path.js";
import type { Checkout } from "../controller.js";
import { inlineDocuments, patchesIn } from "../kustomize/patches.js";
import type { Repository, Traced } from "../repository.js";

/** The fields that the patches of some Flux Kustomization give to every resource of a kind, each as "Kind spec.field". */
export function patchedFields({ written, repository }: Checkout): Set<string> {
  return new Set(written.ofKind("Kustomization").flatMap((each) => fieldsPatchedBy(each, repository)));
}

/** A patch for child Kustomizations may hand them patches in turn. */
function fieldsPatchedBy(resource: Traced, repository: Repository): string[] {
  return listAt(resource.value, "spec", "patches").flatMap((entry, index) => {
    const target = valueAt(entry, ["target"]);
    const kind = textAt(target, "kind");
    if (!kind || textAt(target, "name")) return [];
    return inlineDocuments(resource, ["spec", "patches", index, "patch"], repository).flatMap((document) => [
      ...patchesIn(document, target)
        .flatMap(({ value, pointer }) => [...valuesIn(value, pointer)])
        .map(([path]) => `${kind} ${formatPath(path)}`),
      ...fieldsPatchedBy(document, repository),
    ]);
  });
}
