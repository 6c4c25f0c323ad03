import { realpathSync } from "node:fs";
import { join, resolve } from "node:path";
import { isRecord } from "../../base/json.js";
import { type FieldPath, listAt, textAt, valueAt } from "../../base/path.js";
import { inlineDocuments } from "../kustomize/patches.js";
import { foldersAbove, isFile, isKind, nameOf, type Repository, type Traced } from "../repository.js";
import { isChart } from "./chart.js";
import { assigned } from "./parameters.js";
import type { Release } from "./release.js";

/** The charts of the repository that a resource installs, with its values. */
export function releasesOf(resource: Traced, repository: Repository): Release[] {
  if (isKind(resource, "helm.toolkit.fluxcd.io", "HelmRelease")) return fluxReleases(resource, repository);
  if (!isKind(resource, "argoproj.io", "Application")) return [];
  const sources = listAt(resource.value, "spec", "sources").map((_, index) => ["spec", "sources", index]);
  return [["spec", "source"], ...sources].flatMap((source) => argoReleases(resource, source, repository));
}

function fluxReleases(resource: Traced, repository: Repository): Release[] {
  const spec = valueAt(resource.value, ["spec"]);
  const template = valueAt(spec, ["chart", "spec"]);
  const found = findChart(resource, textAt(template, "chart"));
  if (!found || textAt(template, "sourceRef", "kind") === "HelmRepository") return [];
  const files = listAt(template, "valuesFiles").map((file) => join(found.root, String(file)));
  return [
    {
      chart: found.chart,
      name: textAt(spec, "releaseName") ?? nameOf(resource.value),
      namespace: textAt(spec, "targetNamespace") ?? textAt(resource.value, "metadata", "namespace"),
      values: [...valuesInFiles(files, repository), ...partOf(resource, ["spec", "values"])],
    },
  ];
}

function argoReleases(resource: Traced, source: FieldPath, repository: Repository): Release[] {
  const found = findChart(resource, textAt(resource.value, ...source, "path"));
  if (!found) return [];
  const helm = valueAt(resource.value, [...source, "helm"]);
  // A file is named from the chart, or from the top of a source: "/values.yaml", "$name/values.yaml".
  const files = listAt(helm, "valueFiles").map((file) => {
    const fromTop = /^(?:\$[\w-]+)?\/(.*)/.exec(String(file))?.[1];
    return fromTop === undefined ? resolve(found.chart, String(file)) : join(found.root, fromTop);
  });
  const object = partOf(resource, [...source, "helm", "valuesObject"]);
  const inline = object.length > 0 ? object : inlineDocuments(resource, [...source, "helm", "values"], repository);
  const values = [...valuesInFiles(files, repository), ...inline];
  for (const parameter of listAt(helm, "parameters")) {
    const text = `${textAt(parameter, "name")}=${textAt(parameter, "value")?.replace(/(?<!\\),/g, "\\,") ?? ""}`;
    const more = assigned(
      values,
      text,
      valueAt(parameter, ["forceString"]) ? "string" : "typed",
      resource.locate(source),
    );
    if (!("type" in more)) values.push(more);
  }
  return [
    {
      chart: found.chart,
      name: textAt(helm, "releaseName") ?? nameOf(resource.value),
      namespace: textAt(resource.value, "spec", "destination", "namespace"),
      values,
    },
  ];
}

function findChart(resource: Traced, path: string | undefined): { root: string; chart: string } | undefined {
  if (path === undefined) return undefined;
  const root = foldersAbove(resource.origin).find((folder) => isChart(join(folder, path)));
  return root === undefined ? undefined : { root, chart: realpathSync(join(root, path)) };
}

const valuesInFiles = (paths: string[], repository: Repository): Traced[] =>
  paths.filter(isFile).flatMap((path) => repository.read(path).documents);

function partOf(resource: Traced, path: FieldPath): Traced[] {
  const value = valueAt(resource.value, path);
  return isRecord(value) ? [{ ...resource, value, locate: (within) => resource.locate([...path, ...within]) }] : [];
}
