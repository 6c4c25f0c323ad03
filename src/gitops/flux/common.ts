import { isRecord } from "../../base/json.js";
import { type FieldPath, textAt, valueAt } from "../../base/path.js";
import type { Place } from "../../inputs/manifest.js";
import type { Rendered } from "../rendering.js";
import type { Traced } from "../repository.js";
import type { Resource } from "../resource.js";

// The fields that Flux's kinds share.

/** Flux reads its switches from a label or an annotation, in any case. */
export function switchOf({ value }: Traced, name: string): string | undefined {
  return (textAt(value, "metadata", "annotations", name) ?? textAt(value, "metadata", "labels", name))?.toLowerCase();
}

/** The name of the cluster that `spec.kubeConfig` leads to. */
export function remoteCluster(resource: Resource): string | undefined {
  const name = ["secretRef", "configMapRef"]
    .map((field) => resource.text("spec", "kubeConfig", field, "name"))
    .find(Boolean);
  return name && `${resource.namespace ?? ""}/${name}`;
}

export function withCommonMetadata(rendered: Rendered, resource: Resource): Rendered {
  if (!resource.at("spec", "commonMetadata")) return rendered;
  const add = (document: Traced): Traced => withMetadata(document, resource);
  return { ...rendered, documents: rendered.documents.map(add), partial: rendered.partial.map(add) };
}

function withMetadata(document: Traced, resource: Resource): Traced {
  const { value } = document;
  if (!isRecord(value) || !isRecord(value.metadata)) return document;
  const metadata = { ...value.metadata };
  for (const field of ["labels", "annotations"]) {
    const common = resource.at("spec", "commonMetadata", field);
    const own = metadata[field] ?? {};
    if (isRecord(common) && isRecord(own)) metadata[field] = { ...own, ...common };
  }
  function locate(path: FieldPath): Place {
    const within = ["spec", "commonMetadata", ...path.slice(1)];
    const isCommon =
      path[0] === "metadata" && path.length === 3 && valueAt(resource.document.value, within) !== undefined;
    return isCommon ? resource.place(...within) : document.locate(path);
  }
  return { ...document, value: { ...value, metadata }, locate };
}

/** Warns once of each circle of `spec.dependsOn`: none in it is ever applied. */
export function warnOfCycles(resources: readonly Resource[]): void {
  const byName = new Map(resources.map((each) => [`${each.namespace}/${each.name}`, each]));
  const finished = new Set<Resource>();
  function visit(resource: Resource, way: readonly Resource[]): void {
    for (const index of resource.list("spec", "dependsOn").keys()) {
      const { name, namespace } = resource.reference("spec", "dependsOn", index);
      const next = byName.get(`${namespace}/${name}`);
      if (!next || finished.has(next)) continue;
      if (!way.includes(next)) visit(next, [...way, next]);
      else {
        const circle = [resource, ...way.slice(way.indexOf(next))].map((each) => each.name).join(" → ");
        resource.warn(["spec", "dependsOn", index], `they wait for each other, so none is applied: ${circle}`);
      }
    }
    finished.add(resource);
  }
  for (const resource of byName.values()) if (!finished.has(resource)) visit(resource, [resource]);
}
