import { isAbsolute } from "node:path";
import { isSwitchedOff } from "../api/announcements.js";
import { parseTag } from "../api/versions.js";
import type { Catalog } from "../check/catalog.js";
import type { Step } from "../check/context.js";
import { batchReader } from "../inputs/as-written.js";
import type { Batch, Item } from "../inputs/manifest.js";
import { type InputText, isOnDisk, readInputs, unreadable } from "../inputs/read-inputs.js";
import { realPath } from "../io/boundary.js";
import { ClusterNames } from "./cluster-names.js";
import type { Checkout } from "./controller.js";
import { preparePiped } from "./manifests.js";
import type { GitopsOptions } from "./options.js";
import { Origins } from "./origins.js";
import { pinnedProjects } from "./pins.js";
import { Renderer } from "./renderer.js";
import type { RenderSettings } from "./rendering.js";
import { canonical, Repository } from "./repository.js";
import { rootsAmong } from "./roots.js";
import { Rounds } from "./rounds.js";
import { switchesGatesOn } from "./server-gates.js";
import { Written } from "./written.js";

/**
 * What the clusters will be sent, if the inputs are deployed. `step` is the release that charts are rendered for, and
 * `added` are the further kinds that every cluster has.
 */
export async function renderInputs(
  options: GitopsOptions,
  step: Step | undefined,
  added: Catalog = new Map(),
): Promise<Batch[]> {
  const { boundary, paths } = options;
  const kinds = new Map([...(step?.kinds ?? []), ...added]);
  const settings = renderSettings(options, step, kinds);
  const { repository } = settings;
  const { files, streams, errors } = await sortedInputs(options);
  const names = new ClusterNames(repository);
  const checkout: Checkout = {
    repository,
    settings,
    renderer: new Renderer(settings),
    origins: await Origins.read(repository, boundary),
    written: new Written(
      [...files].map(([path, { text }]) => repository.read(path, text)),
      names,
    ),
    hasGatesOn: switchesGatesOn(repository, boundary.tops),
    given: new Map(Object.entries(options.variables).map(([name, value]) => [name, { value }])),
  };
  const batchesIn = batchReader(options.skipOtherFiles);
  const itemsOf = (path: string): Item[] => {
    const held = repository.held(path);
    const batches = [...batchesIn({ ...(files.get(path) as InputText), origin: repository.shown(path) })];
    const shared = (item: Item): Item => (item.type === "manifest" ? { ...item, document: held(item.document) } : item);
    return batches.flatMap(({ items }) => Array.from(items, shared));
  };
  const roots = rootsAmong([...files.keys()], repository);
  const areWhole = paths.some((path) => boundary.tops.includes(realPath(path)));
  const deployment = await new Rounds({ roots, names, areWhole, kinds, itemsOf }, checkout).deploy();

  const items = [...errors, ...deployment.items].filter((item) => !options.isExcluded(fileOf(item) ?? "-"));
  const pins = await pinnedProjects(new Map([...deployment.clusters].map(([name, cluster]) => [name, cluster.pins])));
  const piped = streams
    .flatMap((input) => [...batchesIn(input)])
    .map((batch) => ({ ...batch, items: [...batch.items].map((item) => preparePiped(item, checkout.given)) }));
  return [{ items, pins, linesOf: (file) => repository.linesOf(file) }, ...piped];
}

function renderSettings(options: GitopsOptions, step: Step | undefined, kinds: Catalog): RenderSettings {
  const { boundary, allowRemote, allowPlugins, cache, onRender } = options;
  const served = [...kinds.values()].filter((kind) => !isSwitchedOff(kind, step?.name));
  return {
    repository: new Repository(options.paths.some(isAbsolute), boundary),
    boundary,
    allowRemote,
    allowPlugins,
    cache,
    kubeVersion: step?.name && parseTag(step.name) ? step.name : undefined,
    apiVersions: [...new Set(served.flatMap(({ apiVersion, kind }) => [apiVersion, `${apiVersion}/${kind}`]))],
    onRender,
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
    if (input instanceof Error) errors.push(unreadable(input));
    else if (isOnDisk(input)) files.set(canonical(input.origin), input);
    else streams.push(input);
  }
  return { files, streams, errors };
}

function fileOf(item: Item): string | undefined {
  if (item.type === "manifest") return item.document.origin;
  return item.type === "unreadable" ? undefined : item.file;
}
