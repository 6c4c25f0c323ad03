import { isAbsolute } from "node:path";
import { isSwitchedOff } from "../api/announcements.js";
import { parseTag } from "../api/versions.js";
import type { Catalog } from "../check/catalog.js";
import type { Step } from "../check/context.js";
import { batchReader } from "../inputs/as-written.js";
import type { Batch, Item } from "../inputs/manifest.js";
import { type InputText, isOnDisk, readInputs, unreadable } from "../inputs/read-inputs.js";
import { realPath } from "../io/boundary.js";
import { keepHeapSmall } from "../io/heap.js";
import { ClusterNames } from "./cluster-names.js";
import type { Checkout } from "./controller.js";
import { preparePiped } from "./manifests.js";
import type { GitopsOptions } from "./options.js";
import { Origins } from "./origins.js";
import { pinnedProjects } from "./pins.js";
import { Renderer } from "./renderer.js";
import type { RenderSettings } from "./rendering.js";
import { inTextOrder, Repository } from "./repository.js";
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
  const { files, streams, errors } = await sortedInputs(options, repository);
  const names = new ClusterNames(repository);
  const checkout: Checkout = {
    repository,
    settings,
    renderer: new Renderer(settings),
    origins: await Origins.read(repository, boundary),
    written: new Written(
      [...files.keys()].map((path) => repository.read(path)),
      names,
    ),
    hasGatesOn: switchesGatesOn(repository, boundary.tops),
    given: new Map(Object.entries(options.variables).map(([name, value]) => [name, { value }])),
  };
  const batchesIn = batchReader(options.skipOtherFiles);
  const itemsOf = (path: string): Item[] => {
    const file = repository.read(path);
    const input = { origin: file.name, text: file.text, from: files.get(path) as InputText["from"] };
    return [...batchesIn(input, inTextOrder(file))].flatMap(({ items }) => [...items]);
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

/** From here on, what is held is worth collecting garbage more often for. */
const MANY_FILES = 10_000;

/** `files` are by their absolute paths, and the repository has read them. */
async function sortedInputs(
  options: GitopsOptions,
  repository: Repository,
): Promise<{ files: Map<string, InputText["from"]>; streams: InputText[]; errors: Item[] }> {
  const files = new Map<string, InputText["from"]>();
  const streams: InputText[] = [];
  const errors: Item[] = [];
  for (const read of await readInputs(options, () => {})) {
    const input = await read();
    if (input instanceof Error) errors.push(unreadable(input));
    else if (!isOnDisk(input)) streams.push(input);
    else {
      const path = repository.canonical(input.origin);
      files.set(path, input.from);
      if (files.size === MANY_FILES) keepHeapSmall();
      repository.read(path, input.text);
    }
  }
  return { files, streams, errors };
}

function fileOf(item: Item): string | undefined {
  if (item.type === "manifest") return item.document.origin;
  return item.type === "unreadable" ? undefined : item.file;
}
