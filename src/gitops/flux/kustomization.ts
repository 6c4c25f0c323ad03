import { readdirSync } from "node:fs";
import { join } from "node:path";
import { type FieldPath, listAt, valueAt } from "../../base/path.js";
import type { Item, Place } from "../../inputs/manifest.js";
import { manifestsIn } from "../../inputs/other-files.js";
import { type Kustomization, kustomizationFileIn, readKustomization } from "../kustomize/kustomization.js";
import { isFile, type Repository, type Traced } from "../repository.js";

/** The lists that Flux appends to the kustomization at its path. */
const APPENDED = ["patches", "components", "images"];

/** The fields that it sets there, by the names that they have in its own spec. */
const REPLACED = { namespace: "targetNamespace", namePrefix: "namePrefix", nameSuffix: "nameSuffix" };

/** The kustomization that Flux builds for `resource`: that of `folder`, or one of all its manifests, with the spec's additions. */
export function kustomizationFor(resource: Traced, folder: string, repository: Repository): Kustomization | Item[] {
  const own = kustomizationFileIn(folder)
    ? readKustomization(folder, repository)
    : generated(resource, folder, repository);
  if (Array.isArray(own)) return own;
  const written = own.document.value as Record<string, unknown>;
  const value = { ...written };
  const renamed = new Map<unknown, string>();
  for (const field of APPENDED) {
    const added = listAt(resource.value, "spec", field);
    if (added.length > 0) value[field] = [...listAt(written, field), ...added];
  }
  for (const [field, name] of Object.entries(REPLACED)) {
    const given = valueAt(resource.value, ["spec", name]);
    if (!given) continue;
    value[field] = given;
    renamed.set(field, name);
  }
  if (valueAt(resource.value, ["spec", "ignoreMissingComponents"]) === true)
    value.components = listAt(value, "components").filter((each) => kustomizationFileIn(join(folder, String(each))));

  function locate(path: FieldPath): Place {
    const [field = "", index, ...rest] = path;
    const name = renamed.get(field);
    if (name) return resource.locate(["spec", name]);
    const position =
      typeof index === "number" && APPENDED.includes(String(field)) ? index - listAt(written, field).length : -1;
    return position >= 0
      ? resource.locate(["spec", field, position, ...rest])
      : (own as Kustomization).document.locate(path);
  }
  return { folder, document: { ...own.document, value, locate } };
}

function generated(resource: Traced, folder: string, repository: Repository): Kustomization {
  const value = { resources: manifestsBelow(folder, ".", repository) };
  return { folder, document: { ...resource, value, locate: () => resource.locate(["spec", "path"]) } };
}

/** A subfolder with a kustomization stands for all that is in it. */
function manifestsBelow(top: string, folder: string, repository: Repository): string[] {
  return readdirSync(join(top, folder), { withFileTypes: true }).flatMap((entry) => {
    const path = `${folder}/${entry.name}`;
    if (entry.name.startsWith(".") || entry.name === "node_modules") return [];
    if (entry.isDirectory())
      return kustomizationFileIn(join(top, path)) ? [path] : manifestsBelow(top, path, repository);
    if (!/\.ya?ml$/.test(entry.name) || !isFile(join(top, path))) return [];
    const { name, text } = repository.read(join(top, path));
    return manifestsIn(name, text).next().done ? [] : [path];
  });
}
