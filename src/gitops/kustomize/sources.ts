import { describeError, Failure } from "../../base/errors.js";
import { formatPath, listAt } from "../../base/path.js";
import { decodeText } from "../../base/text.js";
import { shownUrl } from "../../base/urls.js";
import type { Place } from "../../inputs/manifest.js";
import { Boundary, OUTSIDE } from "../../io/boundary.js";
import { readLocalDocument } from "../../io/local-file.js";
import { Exhausted } from "../allowance.js";
import { NEEDS_REMOTE, type RenderSettings } from "../rendering.js";
import type { SourceFile } from "../repository.js";
import { build } from "./build.js";
import { CHART_FIELDS, type ChartEntry, chartEntriesOf, inflate } from "./charts.js";
import { isInline, KUSTOMIZATION, knownPart, type Reference, splitKey } from "./fields.js";
import { foreignFile, type Ground, remoteGround, resolveLocation } from "./ground.js";
import { type LayerContext, type Mention, stageData, stageInline, stageParsed } from "./inputs.js";
import { type Kustomization, kustomizationFileIn, readKustomization } from "./kustomization.js";
import { stagePlugins, type Walk } from "./plugins.js";
import { downloadFile, isPage, isRemote, needsGit, withCheckout } from "./remote.js";
import { setAt } from "./rewrite.js";
import { secretsOfLiterals } from "./secrets.js";
import { type Layer, layerName, type Staging } from "./staging.js";

/** Far deeper than any real chain of bases. A remote one can lead on for ever. */
const DEEPEST_BASE = 50;

/** What Kustomize is to have in place of a reference. Undefined leaves the entry out, for a reason that has been noted. */
type Staged = Promise<string | undefined>;

/**
 * Finds all that a build reads, without running Kustomize. What is remote, missing, outside or a plugin is left out
 * and named, so that the rest can still be built.
 */
export class Sources implements Walk {
  readonly allowsPlugins: boolean;
  /** The folders on the way to the layer at hand. */
  private readonly open: string[] = [];

  constructor(
    readonly staging: Staging,
    private readonly settings: RenderSettings,
  ) {
    this.allowsPlugins = settings.allowPlugins;
  }

  async addLayer(
    { folder, document: written, resources = [] }: Kustomization,
    ground: Ground,
    firstCovered?: number,
  ): Promise<Layer> {
    const { staging } = this;
    const { document, references, strays } = knownPart(written, KUSTOMIZATION);
    const layer = staging.openLayer(ground.shown(folder), document, firstCovered);
    const context: LayerContext = { layer, folder, ground };
    staging.used.add(folder);
    staging.noteSecrets(listAt(document.value, "secretGenerator").flatMap(secretsOfLiterals));
    for (const { path, reason } of strays) staging.refuse(document.locate(path), `${formatPath(path)} ${reason}`);
    layer.omitted.push(...strays.map(({ path }) => path));
    layer.omitted.push(...CHART_FIELDS.filter((field) => field in layer.value).map((field) => [field]));

    const others = references.filter((each) => !isResource(each));
    this.open.push(folder);
    try {
      await this.addReferences(references.filter(isResource), context);
      staging.addResources(layer, resources);
      await this.addCharts(chartEntriesOf(document), context);
      await this.addReferences(others, context);
    } finally {
      this.open.pop();
    }
    if (strays.length > 0) staging.noteLeftOut("settings");
    staging.closeLayer(layer);
    return layer;
  }

  private async addReferences(references: Reference[], context: LayerContext): Promise<void> {
    const { layer } = context;
    for (const reference of references) {
      const text = await this.add({ owner: layer.document, entry: reference.path, ...reference, ...context });
      setAt(layer.value, reference.path, text);
      if (text !== undefined) continue;
      layer.omitted.push(reference.path);
      this.staging.noteLeftOut(reference.role);
    }
  }

  async addCharts(entries: ChartEntry[], { layer, folder, ground }: LayerContext): Promise<void> {
    const inflated = await Promise.all(entries.map((entry) => inflate(entry, folder, ground, this.settings)));
    for (const rendered of inflated) this.staging.addChart(layer, rendered);
  }

  async add(mention: Mention): Staged {
    const { role, text, folder } = mention;
    try {
      if (isInline(mention)) {
        const file = stageInline(mention, this.staging, this.settings.repository);
        if (!file) return undefined;
        return role === "inline" ? text.trim() : await this.addFile(file, mention);
      }
      const { key, location } = splitKey(mention);
      const name = await (isRemote(location, folder)
        ? this.addRemote(location, mention)
        : this.addLocal(location, mention));
      return name === undefined || key === undefined ? name : `${key}=${name}`;
    } catch (error) {
      if (!(error instanceof Failure) || error instanceof Exhausted) throw error;
      return this.staging.refuse(placeOf(mention), describeError(error));
    }
  }

  private async addLocal(location: string, mention: Mention): Staged {
    const { role, folder, ground } = mention;
    const target = resolveLocation(location, folder, ground);
    if (target.type === "refused") return this.staging.refuse(placeOf(mention), target.reason);
    if (target.type === "folder") return this.addFolder(location, target.path, mention);
    this.staging.used.add(target.path);
    if (role !== "data") return this.addFile(ground.read(target.path), mention);
    return stageData(readLocalDocument(target.path).bytes, ground.shown(target.path), mention, this.staging);
  }

  private async addRemote(location: string, mention: Mention): Staged {
    const place = placeOf(mention);
    const shown = shownUrl(location);
    if (/^(git::)?file:/i.test(location)) return this.staging.refuse(place, `${shown} ${OUTSIDE}`);
    if (!this.settings.allowRemote) return this.staging.refuse(place, `${shown} ${NEEDS_REMOTE}`);
    const clone = (): Staged =>
      withCheckout(location, (top, path) => {
        const ground = remoteGround(new Boundary([top]), mention.ground.rules, place);
        return this.addLocal(path || ".", { ...mention, folder: top, ground });
      });
    const mayBeFolder = FOLDER_ROLES.includes(mention.role);
    if (mayBeFolder && needsGit(location)) return clone();
    // As Kustomize does, an address that gives no file is tried as a repository.
    const bytes = await downloadFile(location).catch((error: Error) => error);
    if (bytes instanceof Error && (!mayBeFolder || /\.(ya?ml|json)($|\?)/.test(location))) throw bytes;
    if (bytes instanceof Error || (mayBeFolder && isPage(bytes))) return clone();
    if (mention.role === "data") return stageData(bytes, shown, mention, this.staging);
    return this.addFile(foreignFile(decodeText(bytes), place), mention);
  }

  private async addFolder(location: string, folder: string, mention: Mention): Staged {
    const { role, layer, ground } = mention;
    const refuse = (why: string): undefined => this.staging.refuse(placeOf(mention), `${location} ${why}`);
    const file = kustomizationFileIn(folder);
    if (!FOLDER_ROLES.includes(role)) return refuse("is a folder");
    if (this.open.includes(folder) || this.open.length > DEEPEST_BASE) return refuse("includes itself");
    if (!file || ground.rules.isIgnored?.(file)) return refuse("has no kustomization.yaml");
    if (!ground.boundary.holds(file)) return refuse(`has a kustomization that ${OUTSIDE}`);
    this.staging.used.add(folder);
    const inner = readKustomization(folder, ground);
    if (Array.isArray(inner)) return void this.staging.problems.push(...inner);

    // A component also transforms what its parent has gathered so far.
    const base = await this.addLayer(inner, ground, role === "component" ? layer.firstCovered : undefined);
    if (role === "resource") layer.bases.push(base);
    if (role !== "plugin") return `../${layerName(base)}`;
    // Its patches may change what the plugins read, so only what comes of it can be looked at.
    const built = await build(this.staging, base, [], this.settings);
    if (!Array.isArray(built)) return this.staging.refuse(placeOf(mention), built.error);
    return stagePlugins(built, base.name, mention, this);
  }

  private async addFile(file: SourceFile, mention: Mention): Staged {
    const isPlugin = mention.role === "plugin" && file.faults.length === 0;
    return isPlugin ? stagePlugins(file.documents, file.name, mention, this) : stageParsed(file, mention, this.staging);
  }
}

const FOLDER_ROLES = ["resource", "component", "plugin"];

const placeOf = ({ owner, path }: Mention): Place => owner.locate(path);

const isResource = ({ role }: Reference): boolean => role === "resource";
