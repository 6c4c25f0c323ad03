import { isRecord } from "../../base/json.js";
import { type FieldPath, valueAt } from "../../base/path.js";
import { goFieldName } from "../../io/confined.js";
import type { Traced } from "../repository.js";

// Every field that Kustomize may be given, after its api/types and its built-in plugins. No other reaches it.

/**
 * What a text is to Kustomize. A "plugin" configures a generator, a transformer or a validator; "settings" is other
 * YAML that it parses; "data" is what a generator takes as it is. An "inline" text is a patch itself.
 */
export type Role = "resource" | "component" | "patch" | "inline" | "plugin" | "settings" | "data";

/** PLAIN is a value in which nothing names a file, and nothing is parsed again. */
type Shape = typeof PLAIN | Role | [Shape] | Fields;
type Fields = { readonly [name: string]: Shape };

const PLAIN = null;
const plain = (names: string): Fields => Object.fromEntries(names.split(/\s+/).map((name) => [name, PLAIN]));

const PATCH: Fields = { path: "patch", patch: "inline", ...plain("target options") };
const GENERATOR: Fields = {
  files: ["data"],
  envs: ["data"],
  env: "data",
  ...plain("name namespace behavior literals options type"),
};
const REPLACEMENT: Fields = { path: "settings", ...plain("source sourceValue targets") };

/** These never reach Kustomize: the charts are rendered beforehand. */
const CHART = plain(`name version repo releaseName namespace valuesFile additionalValuesFiles valuesInline valuesMerge
  includeCRDs skipHooks skipTests apiVersions kubeVersion nameTemplate debug devel`);
const CHART_GLOBALS = plain("chartHome configHome");
const OLD_CHART = plain(`chartName chartVersion chartRepoUrl chartRepoName chartHome helmBin helmHome values valuesLocal
  valuesMerge releaseName releaseNamespace extraArgs`);

/** In the order in which Kustomize takes them. */
export const KUSTOMIZATION: Fields = {
  resources: ["resource"],
  bases: ["resource"],
  configMapGenerator: [GENERATOR],
  secretGenerator: [GENERATOR],
  generators: ["plugin"],
  components: ["component"],
  patchesStrategicMerge: ["patch"],
  patches: [PATCH],
  patchesJson6902: [PATCH],
  replacements: [REPLACEMENT],
  transformers: ["plugin"],
  validators: ["plugin"],
  configurations: ["settings"],
  crds: ["settings"],
  openapi: { path: "settings", version: PLAIN },
  helmCharts: [CHART],
  helmGlobals: CHART_GLOBALS,
  helmChartInflationGenerator: [OLD_CHART],
  ...plain(`apiVersion kind metadata namePrefix nameSuffix namespace commonLabels labels commonAnnotations images
    imageTags replicas vars sortOptions generatorOptions buildMetadata`),
};

/** The fields of all the built-in generators and transformers. */
export const BUILTIN: Fields = {
  ...PATCH,
  ...GENERATOR,
  paths: ["patch"],
  patches: "inline",
  jsonOp: "inline",
  replacements: [REPLACEMENT],
  targetFilePath: "settings",
  ...plain(`apiVersion kind metadata annotations labels fieldSpecs imageTag prefix suffix replica unsetOnly
    setRoleBindingSubjects value targets sortOptions cloud kubernetesService serviceAccount`),
};

export const BUILTIN_CHART: Fields = { ...CHART, ...CHART_GLOBALS };

export interface Reference {
  role: Role;
  path: FieldPath;
  text: string;
}

export interface KnownDocument {
  /** With only the known fields, under their usual names. */
  document: Traced;
  references: Reference[];
  /** What was left out, by its path as it is written. */
  strays: { path: FieldPath; reason: string }[];
}

export function knownPart(written: Traced, fields: Fields): KnownDocument {
  const references: Reference[] = [];
  const strays: KnownDocument["strays"] = [];
  const stray = (path: FieldPath, reason: string): undefined => void strays.push({ path, reason });

  function take(value: unknown, shape: Shape, path: FieldPath): unknown {
    if (shape === PLAIN || value === null) return value;
    if (typeof shape === "string") {
      if (typeof value !== "string") return stray(path, "must be text");
      if (value !== "") references.push({ role: shape, path, text: value });
      return value;
    }
    if (Array.isArray(shape))
      return Array.isArray(value)
        ? value.map((item, index) => take(item, shape[0], [...path, index]))
        : stray(path, "must be a list");
    return isRecord(value) ? takeFields(value, shape, path) : stray(path, "must be a map");
  }

  function takeFields(record: Record<string, unknown>, shape: Fields, path: FieldPath): unknown {
    const names = Object.keys(shape);
    const keys = new Map(Object.keys(record).map((key) => [goFieldName(key, names), key]));
    for (const key of Object.keys(record))
      if (!goFieldName(key, names)) stray([...path, key], "is no field of Kustomize");
    const present = names.filter((name) => keys.has(name));
    return Object.fromEntries(
      present.map((name) => [name, take(record[keys.get(name) as string], shape[name] ?? PLAIN, [...path, name])]),
    );
  }

  const value = take(written.value, fields, []);
  const locate: Traced["locate"] = (path) => written.locate(asWritten(written.value, path));
  return { document: { ...written, value, locate }, references, strays };
}

function asWritten(value: unknown, [step, ...rest]: FieldPath): FieldPath {
  if (step === undefined) return [];
  const isSpelled = typeof step === "number" || !isRecord(value) || Object.hasOwn(value, step);
  const key = isSpelled ? step : (goFieldName(step, Object.keys(value)) ?? step);
  return [key, ...asWritten(valueAt(value, [key]), rest)];
}

/** Some fields take the YAML itself in place of a file's name. */
export const isInline = ({ role, path, text }: Reference): boolean =>
  role === "inline" ||
  ((role === "plugin" || (role === "patch" && typeof path.at(-1) === "number")) && /\n|^\s*\{/.test(text));

/** A generator's file may be written as key=path. */
export function splitKey({ path, text }: Reference): { key: string | undefined; location: string } {
  if (path.at(-2) !== "files") return { key: undefined, location: text };
  const end = text.indexOf("=");
  return { key: end < 0 ? (text.split("/").at(-1) as string) : text.slice(0, end), location: text.slice(end + 1) };
}
