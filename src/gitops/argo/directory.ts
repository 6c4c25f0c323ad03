import { textAt, valueAt } from "../../base/path.js";
import { syntaxResult } from "../../check/findings.js";
import { unrendered, unseen } from "../../inputs/manifest.js";
import { manifestsIn } from "../../inputs/other-files.js";
import { OUTSIDE } from "../../io/boundary.js";
import { YamlFailure } from "../../yaml/documents.js";
import { unbuilt } from "../controller.js";
import type { Rendered } from "../rendering.js";
import { inTextOrder, isFile, pathFrom, type Repository, type Traced } from "../repository.js";
import { looseGlob } from "./globs.js";

const SKIPPED = "+argocd:skip-file-rendering";

/** The files that a source of plain manifests looks at, and whether it takes each (Argo CD's findManifests). */
export function directoryFiles(
  source: Traced,
  folder: string,
  repository: Repository,
): { path: string; isTaken: boolean }[] {
  const recurses = valueAt(source.value, ["directory", "recurse"]) === true;
  const isIncluded = looseGlob(textAt(source.value, "directory", "include") || "*");
  const isExcluded = looseGlob(textAt(source.value, "directory", "exclude") ?? "");
  return [...repository.walk(folder, () => recurses)]
    .filter(({ path }) => /\.(ya?ml|json|jsonnet)$/.test(path) && isFile(path))
    .map(({ path }) => ({ path, isTaken: isIncluded(pathFrom(folder, path)) && !isExcluded(pathFrom(folder, path)) }));
}

export function readDirectory(source: Traced, folder: string, repository: Repository): Rendered {
  const files = directoryFiles(source, folder, repository);
  const rendered = { ...unbuilt(), used: files.map(({ path }) => path) };
  const place = source.locate(["path"]);
  for (const { path } of files.filter(({ isTaken }) => isTaken)) {
    const name = repository.shown(path);
    if (!repository.hasFile(path)) rendered.problems.push(unrendered(place, `${name} ${OUTSIDE}`));
    else if (path.endsWith(".jsonnet"))
      rendered.problems.push(unseen(place, "unsupported", "its Jsonnet is not evaluated"));
    else if (!repository.text(path).includes(SKIPPED)) {
      const file = repository.read(path);
      for (const each of manifestsIn(name, file.text, inTextOrder(file))) {
        if (each instanceof YamlFailure) rendered.problems.push(syntaxResult(name, each));
        else rendered.documents.push(each);
      }
    }
  }
  return rendered;
}
