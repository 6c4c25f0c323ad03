import { realpathSync } from "node:fs";
import { join, relative, resolve } from "node:path";
import { describeError } from "../../base/errors.js";
import { isRecord } from "../../base/json.js";
import type { FieldPath } from "../../base/path.js";
import { textAt } from "../../base/path.js";
import { shownUrl } from "../../base/urls.js";
import { syntaxResult } from "../../check/findings.js";
import { type Item, type Place, unrendered } from "../../inputs/manifest.js";
import { CHART_FILE } from "../helm/chart.js";
import { NEEDS_REMOTE, type RenderSettings } from "../rendering.js";
import { isFile, isFolder, sourceFile, type Traced } from "../repository.js";
import { chartEntriesOf, chartSources } from "./charts.js";
import {
  builtinReferencesOf,
  isInline,
  isRemote,
  type Kustomization,
  kustomizationFileIn,
  type Reference,
  type Role,
  readKustomization,
  referencesOf,
} from "./kustomization.js";
import { markOmitted, setAt, withoutOmitted } from "./rewrite.js";

/** One kustomization of a build. */
export interface Layer extends Kustomization {
  /** As it is run: without what may not be used. */
  value: Record<string, unknown>;
  /** The files of the resources that it transforms. */
  covers: string[];
  /** The configurations of its built-in transformers. */
  builtins: Traced[];
  host: Layer | undefined;
}

/**
 * All that a build reads, found without running Kustomize. What is remote, missing or a plugin is left out and named,
 * so that the rest can still be built.
 */
export class Sources {
  /** In the order in which they apply, the root last. */
  readonly layers: Layer[] = [];
  readonly files = new Map<string, Role>();
  /** Folders that are needed whole: charts, and those of plugins. */
  readonly folders = new Set<string>();
  /** Folders whose kustomization does not parse. */
  readonly broken = new Set<string>();
  readonly omissions: Item[] = [];
  /** Whether something that was left out may have changed the other resources. */
  lacksPatches = false;
  private readonly resources: string[] = [];
  private readonly open = new Set<string>();

  constructor(
    root: Kustomization,
    private readonly settings: RenderSettings,
    private readonly without: ReadonlySet<string> = new Set(),
  ) {
    this.addLayer(root, 0);
  }

  /** The folders of the layers, their files, and the Chart.yaml of their charts. */
  paths(): string[] {
    const charts = [...this.folders].map((folder) => join(folder, CHART_FILE));
    return [...this.layers.map(({ folder }) => folder), ...this.broken, ...this.files.keys(), ...charts];
  }

  /** `host` is the layer that names this one under `transformers` or the like: its resources configure those. */
  private addLayer({ folder, document }: Kustomization, firstResource: number, host?: Layer): void {
    const value = structuredClone(isRecord(document.value) ? document.value : {});
    const layer: Layer = { folder, document, value, covers: [], builtins: [], host };
    this.open.add(folder);
    for (const reference of referencesOf(value)) {
      const role = host && reference.role === "resource" ? "plugin" : reference.role;
      const text = this.add({ ...reference, role }, layer, document.locate(reference.path), firstResource);
      if (text === undefined && role !== "resource") this.lacksPatches = true;
      if (text === undefined) markOmitted(value, reference.path);
      else setAt(value, reference.path, text);
    }
    for (const path of chartEntriesOf(value)) {
      if (!this.addChart(layer, path)) markOmitted(value, path);
    }
    this.open.delete(folder);
    this.layers.push({
      ...layer,
      value: withoutOmitted(value) as Layer["value"],
      covers: this.resources.slice(firstResource),
    });
  }

  private addChart(layer: Layer, path: FieldPath): boolean {
    const chart = chartSources(layer, path, this.settings);
    if (typeof chart === "string") {
      this.omit(layer.document.locate(path), chart);
      return false;
    }
    if (chart.folder) this.folders.add(chart.folder);
    for (const file of chart.files) this.files.set(file, "data");
    return true;
  }

  /** Returns what the build is to have in place of the reference, or undefined to leave it out. */
  private add(reference: Reference, layer: Layer, place: Place, firstResource: number): string | undefined {
    const { role, text } = reference;
    if (isInline(reference)) {
      const documents = role === "plugin" ? sourceFile("", text).documents : [];
      return documents.every((each) => this.addPlugin({ ...each, locate: () => place }, layer)) ? text : undefined;
    }
    // A generator's file may be written as key=path.
    const key = reference.path.at(-2) === "files" ? text.slice(0, text.indexOf("=") + 1) : "";
    const location = text.slice(key.length);
    const target = resolve(layer.folder, location);
    if (isRemote(location) && (location.includes(":") || !isFile(target)))
      return this.settings.allowRemote ? text : this.omit(place, `${shownUrl(location)} ${NEEDS_REMOTE}`);
    if (isFile(target))
      return this.addFile(target, role, layer, place) ? `${key}./${relative(layer.folder, target)}` : undefined;
    if (!isFolder(target)) return this.omit(place, `${location} does not exist`);

    const folder = realpathSync(target);
    if (this.open.has(folder)) return this.omit(place, `${location} includes itself`);
    if (!kustomizationFileIn(folder)) return this.omit(place, `${location} has no kustomization.yaml`);
    const inner = readKustomization(folder, this.settings.repository);
    if (Array.isArray(inner)) {
      this.broken.add(folder);
      this.omissions.push(...inner);
      return undefined;
    }
    // A component also transforms what its parent has gathered so far.
    const first = role === "component" ? firstResource : this.resources.length;
    this.addLayer(inner, first, role === "plugin" ? (layer.host ?? layer) : undefined);
    return `./${relative(layer.folder, folder)}`;
  }

  private addFile(path: string, role: Role, layer: Layer, place: Place): boolean {
    if (this.without.has(path)) return false;
    if (role !== "data" || !this.files.has(path)) this.files.set(path, role);
    if (role === "data") return true;
    try {
      const { documents, faults } = this.settings.repository.read(path);
      if (role === "resource") this.resources.push(path);
      if (role !== "plugin") return true;
      // What cannot be read here might name anything.
      this.omissions.push(...faults.map((fault) => syntaxResult(this.settings.repository.shown(path), fault)));
      return faults.length === 0 && documents.every((document) => this.addPlugin(document, layer.host ?? layer));
    } catch (error) {
      this.files.delete(path);
      this.omit(place, describeError(error));
      return false;
    }
  }

  private addPlugin(configuration: Traced, layer: Layer): boolean {
    const { value, locate } = configuration;
    const kind = textAt(value, "kind") ?? "it";
    if (textAt(value, "apiVersion") !== "builtin" || kind === "HelmChartInflationGenerator") {
      if (this.settings.allowPlugins) this.folders.add(layer.folder);
      else this.omit(locate([]), `${kind} is a plugin; --allow-plugins runs it`);
      return this.settings.allowPlugins;
    }
    layer.builtins.push(configuration);
    return builtinReferencesOf(value).every((each) => this.add(each, layer, locate(each.path), 0) !== undefined);
  }

  private omit(place: Place, reason: string): undefined {
    this.omissions.push(unrendered(place, reason));
  }
}
