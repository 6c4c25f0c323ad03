import { resolve } from "node:path";
import { textAt, valuesIn } from "../../base/path.js";
import { syntaxResult } from "../../check/findings.js";
import { type Item, type Place, unrendered } from "../../inputs/manifest.js";
import { YamlFailure } from "../../yaml/documents.js";
import type { Rendered, RenderSettings } from "../rendering.js";
import { nameOf, type SourceFile, type Traced } from "../repository.js";
import { build } from "./build.js";
import { buildWithoutFailingPatches } from "./failing-patches.js";
import { type Kustomization, referencesOf } from "./kustomization.js";
import { type Layer, Sources } from "./sources.js";

/** Builds a kustomization. If that fails, it finds the file or the base to blame, and gives what can still be had. */
export async function renderKustomization(root: Kustomization, settings: RenderSettings): Promise<Rendered> {
  let sources = new Sources(root, settings);
  const rendered: Rendered = { documents: [], partial: [], problems: [...sources.omissions], used: sources.paths() };
  let built = await build(sources, settings);

  const faulty = typeof built === "string" ? faultyFiles(sources, settings) : new Map<string, SourceFile>();
  for (const [path, file] of faulty) {
    const isResource = sources.files.get(path) === "resource";
    rendered.problems.push(...faultsOf(file, isResource));
    if (isResource) rendered.partial.push(...file.documents);
  }
  if (faulty.size > 0) {
    sources = new Sources(root, settings, new Set(faulty.keys()));
    built = await build(sources, settings);
  }
  if (typeof built !== "string" && faulty.size === 0 && !sources.lacksPatches) return { ...rendered, documents: built };
  if (typeof built !== "string") return { ...rendered, partial: [...rendered.partial, ...built] };

  const patched = await buildWithoutFailingPatches(sources, settings);
  if (patched) {
    const problems = [...rendered.problems, ...(faulty.size > 0 ? [] : patched.problems)];
    return { ...rendered, partial: [...rendered.partial, ...patched.documents], problems, hasFailed: true };
  }

  const parts = await renderParts(sources, settings);
  const isExplained = parts.hasFailed || faulty.size > 0;
  const failure = isExplained ? [] : [unrendered(placeOfError(built, root), built)];
  return {
    ...rendered,
    partial: [...rendered.partial, ...parts.partial],
    problems: [...rendered.problems, ...parts.problems, ...failure],
    hasFailed: true,
  };
}

function placeOfError(error: string, { document }: Kustomization): Place {
  const key = /unknown field "([^"]+)"/.exec(error)?.[1];
  const [path = []] = [...valuesIn(document.value)].find(([at]) => at.at(-1) === key) ?? [];
  return document.locate(path);
}

/** The resources of a kustomization's files and bases, without its own patches. */
export async function renderParts(sources: Sources, settings: RenderSettings): Promise<Rendered> {
  const root = sources.layers.at(-1) as Layer;
  const paths = referencesOf(root.value).flatMap(({ role, text }) =>
    role === "resource" ? resolve(root.folder, text) : [],
  );
  const files = paths.filter((path) => sources.files.has(path)).map((path) => settings.repository.read(path));
  const bases = paths.flatMap((path) => sources.layers.find(({ folder }) => folder === path) ?? []);
  const parts = await Promise.all(bases.map((base) => renderKustomization(base, settings)));
  return {
    documents: [],
    partial: [
      ...files.flatMap((file) => file.documents),
      ...parts.flatMap((part) => [...part.documents, ...part.partial]),
    ],
    problems: [
      ...sources.omissions,
      ...files.flatMap((file) => faultsOf(file, true)),
      ...parts.flatMap((part) => part.problems),
    ],
    used: sources.paths(),
    hasFailed: parts.some((part) => part.hasFailed),
  };
}

/** The files that Kustomize cannot load, for a reason that a finding tells better than its message. */
function faultyFiles({ files }: Sources, { repository }: RenderSettings): Map<string, SourceFile> {
  const isUnnamed = ({ value }: Traced): boolean => !textAt(value, "kind") || !nameOf(value);
  const faulty = new Map<string, SourceFile>();
  for (const [path, role] of files) {
    if (role !== "resource" && role !== "patch") continue;
    const file = repository.read(path);
    const unnamed = role === "resource" && file.documents.some(isUnnamed);
    if (unnamed || faultsOf(file, false).length > 0) faulty.set(path, file);
  }
  return faulty;
}

/** The checker finds the repeated keys of a resource by itself. */
function faultsOf({ name, faults, documents }: SourceFile, isChecked: boolean): Item[] {
  const repeated = (isChecked ? [] : documents)
    .flatMap(({ duplicateKeys }) => duplicateKeys)
    .map(({ path, ...position }) => new YamlFailure(name, position, `${path.at(-1)} is written twice in the same map`));
  return [...faults, ...repeated].map((fault) => syntaxResult(name, fault));
}
