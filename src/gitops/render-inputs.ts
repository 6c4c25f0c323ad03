import { dirname, isAbsolute, join } from "node:path";
import { parseTag } from "../api/versions.js";
import { describeError } from "../base/errors.js";
import { stringifyJson } from "../base/json.js";
import { textAt } from "../base/path.js";
import type { Step } from "../check/context.js";
import { batchReader } from "../inputs/as-written.js";
import type { Batch, Item } from "../inputs/manifest.js";
import { exclusions, type InputText, isOnDisk, readInputs } from "../inputs/read-inputs.js";
import { Boundary } from "../io/boundary.js";
import { chainFrom, Deployment } from "./deployment.js";
import { kustomizationFileIn, readKustomization } from "./kustomize/kustomization.js";
import { renderComponent, renderKustomization } from "./kustomize/render.js";
import type { GitopsOptions } from "./options.js";
import type { Rendered, RenderSettings } from "./rendering.js";
import { canonical, Repository, type Traced } from "./repository.js";
import { type Root, RootGraph, rootOf } from "./roots.js";

/** What the cluster will be sent, if the inputs are deployed. `step` is the release that charts are rendered for. */
export async function renderInputs(options: GitopsOptions, step: Step | undefined): Promise<Batch[]> {
  const settings = settingsFor(options, step);
  const { repository } = settings;
  const { files, streams, errors } = await sortedInputs(options);
  const documents = new Map([...files].map(([path, { text }]) => [path, repository.read(path, text).documents]));
  const variables = new Map(Object.entries(options.variables ?? {}).map(([name, value]) => [name, { value }]));
  const deployment = new Deployment(settings, [...documents.values()].flat(), variables);

  const roots = rootsAmong(documents);
  const graph = new RootGraph(settings, deployment.paths, roots);
  const renderRoot = async ({ type, path }: Root): Promise<Item[]> => {
    const chain = chainFrom(type === "kustomization" ? path : dirname(path));
    deployment.used.add(path);
    if (type === "chart") return deployment.install({ chart: dirname(path), values: [] }, chain);
    if (type === "kustomization") return deployment.apply(await buildFolder(path, settings), chain);
    const file = { ...(files.get(path) as InputText), origin: repository.shown(path) };
    const items = [...batchReader(options.skipOtherFiles)(file)].flatMap((batch) => [...batch.items]);
    return deployment.applyWritten(items, chain);
  };

  // Only a build tells for sure what a root uses, so what it was expected to use is looked at again afterwards.
  const rendered: Item[][] = [errors];
  for (let pending = [...roots.values()]; pending.length > 0; ) {
    rendered.push(...(await Promise.all(graph.topsOf(pending).map(renderRoot))));
    pending = pending.filter(({ path }) => !deployment.used.has(path));
  }
  const isExcluded = exclusions(options);
  const items = distinct(rendered.flat()).filter((item) => !isExcluded(fileOf(item) ?? "-"));
  const piped = streams
    .flatMap((input) => [...batchReader(options.skipOtherFiles)(input)])
    .map((batch) => ({ ...batch, items: deployment.substituteIn([...batch.items]) }));
  return [{ items, linesOf: (file) => repository.linesOf(file) }, ...piped];
}

function settingsFor(options: GitopsOptions, step: Step | undefined): RenderSettings {
  const kinds = [...(step?.kinds.values() ?? [])];
  return {
    repository: new Repository(options.paths?.some(isAbsolute) ?? false),
    boundary: new Boundary(options.paths ?? []),
    allowRemote: options.allowRemote ?? false,
    allowPlugins: options.allowPlugins ?? false,
    kubeVersion: step?.name && parseTag(step.name) ? step.name : undefined,
    apiVersions: [...new Set(kinds.flatMap(({ apiVersion, kind }) => [apiVersion, `${apiVersion}/${kind}`]))],
    onRender: options.onRender ?? (() => {}),
  };
}

/** `files` are by their absolute paths. */
async function sortedInputs(
  options: GitopsOptions,
): Promise<{ files: Map<string, InputText>; streams: InputText[]; errors: Item[] }> {
  const files = new Map<string, InputText>();
  const streams: InputText[] = [];
  const errors: Item[] = [];
  for (const read of await readInputs(options, () => {})) {
    const input = await read();
    if (input instanceof Error) errors.push({ type: "unreadable", message: describeError(input) });
    else if (isOnDisk(input)) files.set(canonical(input.origin), input);
    else streams.push(input);
  }
  return { files, streams, errors };
}

function rootsAmong(documents: ReadonlyMap<string, Traced[]>): Map<string, Root> {
  const roots = [...documents].map(([path, each]) => rootOf(path, each));
  // A folder's walk passes over a kustomization whose name has no extension.
  const unlisted = [...new Set([...documents.keys()].map(dirname))]
    .filter((folder) => kustomizationFileIn(folder) === join(folder, "Kustomization"))
    .map((path): Root => ({ type: "kustomization", path }));
  return new Map([...roots, ...unlisted].map((root) => [root.path, root]));
}

/** A component that nothing includes cannot be built, since its patches have no targets. */
async function buildFolder(folder: string, settings: RenderSettings): Promise<Rendered> {
  const root = readKustomization(folder, settings.repository);
  if (Array.isArray(root)) return { documents: [], partial: [], problems: root, used: [] };
  const isComponent = textAt(root.document.value, "kind") === "Component";
  return isComponent ? renderComponent(root, settings) : renderKustomization(root, settings);
}

/** Clusters often share a resource to the letter. It is checked once. */
function distinct(items: readonly Item[]): Item[] {
  const seen = new Set<string>();
  return items.filter((item) => {
    if (item.type !== "manifest") return true;
    const key = stringifyJson([item.document.locate([]), item.document.value]);
    const isNew = !seen.has(key);
    seen.add(key);
    return isNew;
  });
}

function fileOf(item: Item): string | undefined {
  if (item.type === "manifest") return item.document.origin;
  return item.type === "unreadable" ? undefined : item.file;
}
