import { basename, join } from "node:path";
import { textAt, valueAt } from "../../base/path.js";
import { type Item, unrendered } from "../../inputs/manifest.js";
import { manifestsIn } from "../../inputs/other-files.js";
import { amended } from "../amend.js";
import { CHART_FILE, isChart } from "../helm/chart.js";
import { type Kustomization, kustomizationFileIn, readKustomization } from "../kustomize/kustomization.js";
import { isFile, nameOf, partAt, partsAt, pathFrom, type Repository, type Traced } from "../repository.js";

export interface FluxBuild {
  root: Kustomization;
  /** For each file that Flux takes for a manifest, and is none. */
  strays: Item[];
}

/** What Flux builds for `resource`: the kustomization of `folder`, or one of all its manifests, with the spec's additions. */
export function fluxBuild(
  resource: Traced,
  folder: string,
  isIgnored: (path: string) => boolean,
  repository: Repository,
): FluxBuild | Item[] {
  if (kustomizationFileIn(folder)) {
    const own = readKustomization(folder, repository);
    return Array.isArray(own) ? own : { root: withAdditions(own, resource), strays: [] };
  }
  const { paths, strays } = scan(folder, isIgnored, repository);
  const value = { resources: paths.map((path) => `./${pathFrom(folder, path)}`) };
  const document = { ...resource, value, duplicateKeys: [], locate: () => resource.locate(["spec", "path"]) };
  const why = `is no manifest, and Kustomization ${nameOf(resource.value)} applies every YAML file in this folder; add a kustomization.yaml, or a line in .sourceignore`;
  return {
    root: withAdditions({ folder, document }, resource),
    strays: strays.map((path) => unrendered(repository.startOf(path), why)),
  };
}

/** A subfolder with a kustomization stands for all that is in it (fluxcd/pkg, kustomize_generator.go). */
function scan(
  top: string,
  isIgnored: (path: string) => boolean,
  repository: Repository,
): { paths: string[]; strays: string[] } {
  const paths: string[] = [];
  const strays: string[] = isChart(top) && !isIgnored(join(top, CHART_FILE)) ? [join(top, CHART_FILE)] : [];
  const enters = (folder: string): boolean =>
    !kustomizationFileIn(folder) && !isChart(folder) && basename(folder) !== "node_modules";
  for (const { path, isFolder } of strays.length > 0 ? [] : repository.walk(top, enters)) {
    const file = isFolder ? (kustomizationFileIn(path) ?? join(path, CHART_FILE)) : path;
    if (!/(\.ya?ml|Kustomization)$/.test(file) || isIgnored(file)) continue;
    const holds = isFolder && kustomizationFileIn(path) ? "manifests" : content(file, repository);
    if (holds === "manifests") paths.push(path);
    if (holds === "other") strays.push(file);
  }
  return { paths, strays };
}

function content(file: string, repository: Repository): "manifests" | "other" | "nothing" {
  // It is for the build to refuse a link that leads outside.
  if (!repository.hasFile(file)) return isFile(file) ? "manifests" : "nothing";
  const { name, text, documents, faults } = repository.read(file);
  if (documents.length === 0 && faults.length === 0) return "nothing";
  const isNamed = ({ value }: Traced): boolean => Boolean(textAt(value, "kind") && nameOf(value));
  const isManifest =
    (faults.length === 0 && documents.every(isNamed)) ||
    !manifestsIn(name, text, [...documents, ...faults]).next().done;
  return isManifest ? "manifests" : "other";
}

function withAdditions(own: Kustomization, resource: Traced): Kustomization {
  const spec = partAt(resource, ["spec"]);
  const isOptional = valueAt(spec.value, ["ignoreMissingComponents"]) === true;
  const components = partsAt(spec, ["components"]).filter(
    ({ value }) => !isOptional || kustomizationFileIn(join(own.folder, String(value))),
  );
  return amended(own, {
    set: {
      namespace: partAt(spec, ["targetNamespace"]),
      namePrefix: partAt(spec, ["namePrefix"]),
      nameSuffix: partAt(spec, ["nameSuffix"]),
    },
    append: { patches: partsAt(spec, ["patches"]), images: partsAt(spec, ["images"]), components },
  });
}
