import { join } from "node:path";
import { describeError } from "../../base/errors.js";
import { isRecord } from "../../base/json.js";
import { type FieldPath, valueAt } from "../../base/path.js";
import { syntaxResult } from "../../check/findings.js";
import { type Item, unrendered } from "../../inputs/manifest.js";
import { isFile, type Repository, type Traced } from "../repository.js";

/** A kustomization, and the folder that its paths start from. */
export interface Kustomization {
  folder: string;
  document: Traced;
}

const FILE_NAMES = ["kustomization.yaml", "kustomization.yml", "Kustomization"];

export const kustomizationFileIn = (folder: string): string | undefined =>
  FILE_NAMES.map((name) => join(folder, name)).find(isFile);

/** The kustomization of a folder that has one, or what is wrong with it. */
export function readKustomization(folder: string, repository: Repository): Kustomization | Item[] {
  const path = kustomizationFileIn(folder) as string;
  try {
    const { name, documents, faults } = repository.read(path);
    const [document] = documents;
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

/** What a path is to Kustomize. A "plugin" configures a generator, a transformer or a validator. */
export type Role = "resource" | "component" | "patch" | "plugin" | "data";

export interface Reference {
  role: Role;
  /** Where in the kustomization it is written. */
  path: FieldPath;
  text: string;
}

/** Every field that names a file or a folder, in the order in which Kustomize takes them. `*` is each item of a list. */
const KUSTOMIZATION_FIELDS: Record<string, Role> = {
  "resources.*": "resource",
  "bases.*": "resource",
  "components.*": "component",
  "patchesStrategicMerge.*": "patch",
  "patches.*.path": "patch",
  "patchesJson6902.*.path": "patch",
  "generators.*": "plugin",
  "transformers.*": "plugin",
  "validators.*": "plugin",
  "configMapGenerator.*.files.*": "data",
  "configMapGenerator.*.envs.*": "data",
  "configMapGenerator.*.env": "data",
  "secretGenerator.*.files.*": "data",
  "secretGenerator.*.envs.*": "data",
  "secretGenerator.*.env": "data",
  "replacements.*.path": "data",
  "configurations.*": "data",
  "crds.*": "data",
  "openapi.path": "data",
};

/** The same for the configuration of a built-in generator or transformer. */
const BUILTIN_FIELDS: Record<string, Role> = {
  path: "patch",
  "paths.*": "patch",
  "files.*": "data",
  "envs.*": "data",
  env: "data",
  "replacements.*.path": "data",
  targetFilePath: "data",
};

export const referencesOf = (kustomization: unknown): Reference[] => referencesIn(kustomization, KUSTOMIZATION_FIELDS);

export const builtinReferencesOf = (configuration: unknown): Reference[] => referencesIn(configuration, BUILTIN_FIELDS);

function referencesIn(value: unknown, fields: Record<string, Role>): Reference[] {
  return Object.entries(fields).flatMap(([field, role]) =>
    pathsMatching(value, field).flatMap((path) => {
      const text = valueAt(value, path);
      return typeof text === "string" ? [{ role, path, text }] : [];
    }),
  );
}

/** Kustomize is written in Go, which takes a field's name in any case. */
export function pathsMatching(root: unknown, field: string): FieldPath[] {
  let paths: FieldPath[] = [[]];
  for (const step of field.toLowerCase().split(".")) {
    paths = paths.flatMap((path) => {
      const value = valueAt(root, path);
      const names = isRecord(value) ? Object.keys(value).filter((key) => key.toLowerCase() === step) : [];
      const keys = step === "*" && Array.isArray(value) ? [...value.keys()] : names;
      return keys.map((key) => [...path, key]);
    });
  }
  return paths;
}

/** Some fields take the YAML itself in place of a file's name. */
export const isInline = ({ role, text }: Reference): boolean =>
  (role === "patch" || role === "plugin") && /\n|^\s*\{/.test(text);

/** The forms that Kustomize downloads or clones. */
export const isRemote = (text: string): boolean =>
  /^([a-z][\w+.-]*:\/\/|git::|[a-z][\w-]*@|github\.com[/:])/i.test(text);
