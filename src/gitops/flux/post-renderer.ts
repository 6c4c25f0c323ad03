import { dirname, resolve } from "node:path";
import { stringifyJson } from "../../base/json.js";
import { type FieldPath, listAt, valueAt } from "../../base/path.js";
import { identityOf } from "../cluster.js";
import type { Checkout } from "../controller.js";
import type { Rendered } from "../rendering.js";
import { nameOf, type Traced } from "../repository.js";

/** One of `spec.postRenderers`. */
export async function postRender(
  rendered: Rendered,
  step: Traced,
  { cluster, secrets }: { cluster: string; secrets: string[] },
  { renderer, repository }: Checkout,
): Promise<Rendered> {
  const kustomize = valueAt(step.value, ["kustomize"]);
  if (!kustomize || rendered.documents.length === 0) return rendered;
  const document = {
    ...step,
    value: withTextPatches(kustomize),
    locate: (path: FieldPath) => step.locate(["kustomize", ...path]),
  };
  // A hook may repeat a resource, which Kustomize would refuse.
  const firsts = new Map(rendered.documents.toReversed().map((each) => [identityOf(each.value), each]));
  const isKept = (each: Traced): boolean => firsts.get(identityOf(each.value)) !== each || !nameOf(each.value);
  const resources = rendered.documents.filter((each) => !isKept(each));
  const folder = repository.foldersAbove(step.origin)[0] ?? dirname(resolve(step.origin));
  const built = await renderer.build({ folder, document, resources }, cluster, { secrets });
  return {
    ...rendered,
    documents: [...built.documents, ...rendered.documents.filter(isKept)],
    partial: [...rendered.partial, ...built.partial],
    problems: [...rendered.problems, ...built.problems],
  };
}

/** Older HelmReleases hold these patches as objects, and Kustomize takes texts. */
function withTextPatches(kustomize: unknown): unknown {
  const merges = listAt(kustomize, "patchesStrategicMerge").map((patch) => ({ patch: stringifyJson(patch) }));
  const operations = listAt(kustomize, "patchesJson6902").map((each) => ({
    target: valueAt(each, ["target"]),
    patch: stringifyJson(valueAt(each, ["patch"])),
  }));
  return { patches: [...listAt(kustomize, "patches"), ...merges, ...operations], images: listAt(kustomize, "images") };
}
