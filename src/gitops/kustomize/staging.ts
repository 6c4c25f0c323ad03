import { cpSync, lstatSync } from "node:fs";
import { basename, join } from "node:path";
import { type FieldPath, listAt } from "../../base/path.js";
import { type Item, type Place, unrendered } from "../../inputs/manifest.js";
import type { Boundary } from "../../io/boundary.js";
import { writtenOut } from "../../io/confined.js";
import { Allowance } from "../allowance.js";
import type { RenderJob } from "../programs.js";
import type { Rendered, RenderedChart } from "../rendering.js";
import { isFile, type Traced } from "../repository.js";
import type { Role } from "./fields.js";
import { KUSTOMIZATION_FILES } from "./kustomization.js";
import type { Patch } from "./patches.js";
import { without } from "./rewrite.js";
import { secretsOfResource } from "./secrets.js";

// Kustomize sees each kustomization in a folder of its own, with its files beside it, all under names that we make.
// So no path of the repository's reaches it, and its own restriction to a kustomization's folder stays on.

/** One kustomization of a build. Layers and inputs are numbered in the order in which they are met. */
export interface Layer {
  id: number;
  /** The first number after all that it leads to. */
  end: number;
  /** The first number whose resources it transforms. */
  firstCovered: number;
  name: string;
  /** Its known fields, as they are written. */
  document: Traced;
  /** The same with the names that Kustomize is to see. */
  value: Record<string, unknown>;
  /** The entries that Kustomize is not to see. */
  omitted: FieldPath[];
  bases: Layer[];
  /** In the order in which they apply. */
  patches: Patch[];
  /** Where the patches of each entry are written. */
  patchEntries: { path: FieldPath; place: Place }[];
  /** Its folder, if it runs a plugin, which may read anything there. */
  pluginFolder?: string;
}

/** A file that a layer reads. */
export interface Input extends Entry {
  id: number;
  name: string;
  role: Role;
  content: string | Uint8Array;
  documents: readonly Traced[];
}

/** A place in a layer's value. */
export interface Entry {
  layer: Layer;
  path: FieldPath;
}

export const layerName = ({ id }: Layer): string => `kubeschemas-layer-${id}`;
export const inputName = ({ id }: Input): string => `kubeschemas-file-${id}`;

const STAGED_PATH = /(?:[\w./\\-]{0,300}[/\\])?kubeschemas-(?:layer|file)-(\d+)/g;

/** All that a build reads, and all that it has to do without. */
export class Staging {
  /** By their numbers. */
  private readonly members: (Layer | Input)[] = [];
  private readonly allowance = new Allowance();
  /** In the order in which they apply, the root last. */
  readonly layers: Layer[] = [];
  readonly problems: Item[] = [];
  /** The resources of files that Kustomize does not get. */
  readonly partial: Traced[] = [];
  readonly used = new Set<string>();
  readonly secrets = new Set<string>();
  readonly charts: RenderedChart[] = [];
  readonly askedApis: string[] = [];
  /** Whether something that was left out may have changed the other resources. */
  lacksPatches = false;
  /** Whether something was left out that a patch may be meant for. */
  lacksResources = false;

  /** `isKept` is whether the output may go to the cache. */
  constructor(private readonly isKept: boolean) {}

  openLayer(name: string, document: Traced, firstCovered = this.members.length): Layer {
    this.allowance.spend(name, 0);
    const id = this.members.length;
    const value = structuredClone(document.value) as Layer["value"];
    const lists = { omitted: [], bases: [], patches: [], patchEntries: [] };
    const layer: Layer = { id, end: id, firstCovered, name, document, value, ...lists };
    this.members.push(layer);
    return layer;
  }

  closeLayer(layer: Layer): void {
    layer.end = this.members.length;
    this.layers.push(layer);
  }

  /** Returns the name under which its layer finds it. */
  addInput(fields: Omit<Input, "id">): string {
    this.allowance.spend(fields.layer.name, fields.content.length);
    const input = { id: this.members.length, ...fields };
    this.members.push(input);
    return inputName(input);
  }

  /** Adds resources that are in no file to those of a layer. */
  addResources(layer: Layer, documents: readonly Traced[]): void {
    if (documents.length === 0) return;
    this.noteSecrets(documents.flatMap(({ value }) => secretsOfResource(value)));
    const listed = listAt(layer.value, "resources");
    const content = documents.map(({ value }) => writtenOut(value)).join("---\n");
    const path = ["resources", listed.length];
    const name = documents[0]?.origin ?? "";
    layer.value.resources = [...listed, this.addInput({ layer, path, name, role: "resource", content, documents })];
  }

  addChart(layer: Layer, { documents, problems, used, secrets = [], charts = [], askedApis = [] }: Rendered): void {
    this.noteSecrets(secrets);
    this.problems.push(...problems);
    this.charts.push(...charts);
    this.askedApis.push(...askedApis);
    for (const path of used) this.used.add(path);
    if (problems.length > 0) this.noteLeftOut("resource");
    this.addResources(layer, documents);
  }

  refuse(place: Place, reason: string): undefined {
    this.problems.push(unrendered(place, reason));
  }

  noteLeftOut(role: Role): void {
    this.lacksResources = true;
    if (role !== "resource") this.lacksPatches = true;
  }

  noteSecrets(texts: readonly string[]): void {
    for (const text of texts) if (text !== "") this.secrets.add(text);
  }

  layersWithin({ id, end }: Layer): Layer[] {
    return this.layers.filter((each) => id <= each.id && each.id < end);
  }

  inputsWithin({ id, end }: Layer): Input[] {
    return this.members.slice(id, end).filter((each) => "content" in each);
  }

  /** What Kustomize means by a path that it prints. A resource can claim any origin, so it is only looked up. */
  memberAt(path: string): Layer | Input | undefined {
    return this.members[Number([...path.matchAll(STAGED_PATH)].at(-1)?.[1])];
  }

  /** The job that builds `root` without the entries `omitted`. */
  jobFor(root: Layer, omitted: readonly Entry[], boundary: Boundary): RenderJob {
    const layers = this.layersWithin(root);
    const files = new Map<string, string | Uint8Array>();
    for (const input of this.inputsWithin(root))
      files.set(`${layerName(input.layer)}/${inputName(input)}`, input.content);
    for (const layer of layers) {
      const paths = [...layer.omitted, ...omitted.filter((each) => each.layer === layer).map(({ path }) => path)];
      const value = without(layer.value, paths) as Layer["value"];
      // Kustomize refuses a kustomization of which nothing is left.
      if (paths.length > 0) value.resources ??= [];
      if (layer === root) value.buildMetadata = [...new Set([...listAt(value, "buildMetadata"), "originAnnotations"])];
      files.set(`${layerName(layer)}/kustomization.yaml`, writtenOut(value));
    }
    const hosts = layers.filter(({ pluginFolder }) => pluginFolder !== undefined);
    return {
      name: root.name,
      args: [layerName(root)],
      files,
      secrets: [...this.secrets],
      isKept: this.isKept,
      reword: (errors) => errors.replace(STAGED_PATH, (path, id) => this.members[Number(id)]?.name ?? path),
      trusted: hosts.length > 0 ? (folder) => copyPluginFolders(hosts, folder, boundary) : undefined,
    };
  }
}

function copyPluginFolders(layers: readonly Layer[], target: string, boundary: Boundary): void {
  const isWanted = (path: string): boolean =>
    !KUSTOMIZATION_FILES.includes(basename(path)) &&
    boundary.holds(path) &&
    (isFile(path) || lstatSync(path).isDirectory());
  for (const layer of layers)
    cpSync(layer.pluginFolder ?? "", join(target, layerName(layer)), {
      recursive: true,
      dereference: true,
      filter: isWanted,
    });
}
