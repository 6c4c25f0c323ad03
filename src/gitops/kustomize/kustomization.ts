import { basename, join } from "node:path";
import { describeError } from "../../base/errors.js";
import { isRecord } from "../../base/json.js";
import { syntaxResult } from "../../check/findings.js";
import { type Item, unrendered } from "../../inputs/manifest.js";
import { isFile, type Repository, type Traced } from "../repository.js";

/** A kustomization, and the folder that its paths start from. */
export interface Kustomization {
  folder: string;
  document: Traced;
  /** More resources, which are in no file. */
  resources?: readonly Traced[] | undefined;
}

export const KUSTOMIZATION_FILES = ["kustomization.yaml", "kustomization.yml", "Kustomization"];

export const kustomizationFileIn = (folder: string): string | undefined =>
  KUSTOMIZATION_FILES.map((name) => join(folder, name)).find(isFile);

/** The kustomization of a folder that has one, or what is wrong with it. */
export function readKustomization(
  folder: string,
  repository: Pick<Repository, "read" | "startOf">,
): Kustomization | Item[] {
  const path = kustomizationFileIn(folder) as string;
  try {
    const { name, documents, faults } = repository.read(path);
    const [document] = documents;
    const other = KUSTOMIZATION_FILES.find((each) => each !== basename(path) && isFile(join(folder, each)));
    if (other) return [unrendered(repository.startOf(path), `Kustomize refuses a folder that also has ${other}`)];
    if (faults.length > 0) return faults.map((fault) => syntaxResult(name, fault));
    const [repeated] = document?.duplicateKeys ?? [];
    if (document && repeated)
      return [unrendered(document.locate(repeated.path), `${repeated.path.at(-1)} is written twice`)];
    if (document && isRecord(document.value)) return { folder, document };
    return [unrendered(repository.startOf(path), "holds no kustomization")];
  } catch (error) {
    return [{ type: "unreadable", message: describeError(error) }];
  }
}

/** How the deployer's Kustomize differs from one that may do all within the repository. */
export interface BuildRules {
  /** Flux does not enable `helmCharts`. */
  refusesCharts?: boolean | undefined;
  /** Kustomize's default, which Argo CD keeps: a kustomization reads no file outside its folder. */
  staysInFolder?: boolean | undefined;
  /** Whether a file is not in what the deployer builds from. */
  isIgnored?(path: string): boolean;
  /** Texts that an error may not show, besides those of the Secrets that the build reads. */
  secrets?: readonly string[] | undefined;
}
