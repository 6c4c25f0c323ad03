import { describeError, Failure } from "../../base/errors.js";
import { formatPath, listAt, textAt } from "../../base/path.js";
import { decodeText } from "../../base/text.js";
import { shownUrl } from "../../base/urls.js";
import { type Place, unrendered } from "../../inputs/manifest.js";
import { Boundary, OUTSIDE } from "../../io/boundary.js";
import { writtenOut } from "../../io/confined.js";
import { readLocalDocument } from "../../io/local-file.js";
import { Exhausted } from "../allowance.js";
import { NEEDS_REMOTE, type RenderSettings } from "../rendering.js";
import type { SourceFile, Traced } from "../repository.js";
import { build } from "./build.js";
import { CHART_FIELDS, type ChartEntry, chartEntriesOf, inflate } from "./charts.js";
import { BUILTIN, BUILTIN_CHART, isInline, KUSTOMIZATION, knownPart, type Reference, splitKey } from "./fields.js";
import { findTarget, foreignFile, type Ground, remoteGround } from "./ground.js";
import { type Mention, type Site, stageData, stageInline, stageParsed } from "./inputs.js";
import { type Kustomization, kustomizationFileIn, readKustomization } from "./kustomization.js";
import { downloadFile, isPage, isRemote, needsGit, withCheckout } from "./remote.js";
import { setAt } from "./rewrite.js";
import { secretsOfLiterals, secretsOfResource } from "./secrets.js";
import { type Layer, layerName, type Staging } from "./staging.js";

/** Far deeper than any real chain of bases. A remote one can lead on for ever. */
const DEEPEST_BASE = 50;

/** What Kustomize is to have in place of a reference. Undefined leaves the entry out, for a reason that has been noted. */
type Staged = Promise<string | undefined>;

/**
 * Finds all that a build reads, without running Kustomize. What is remote, missing, outside or a plugin is left out
 * and named, so that the rest can still be built.
 */
export class Sources {
  /** The folders and addresses on the way to the layer at hand. */
  private readonly open: string[] = [];

  constructor(
    private readonly staging: Staging,
    private readonly settings: RenderSettings,
  ) {}

  async addLayer(
    { folder, document: written, resources = [] }: Kustomization,
    ground: Ground,
    firstCovered?: number,
  ): Promise<Layer> {
    const { staging } = this;
    const { document, references, strays } = knownPart(written, KUSTOMIZATION);
    const layer = staging.openLayer(ground.shown(folder), document, firstCovered);
    const site: Site = { layer, folder, ground };
    staging.used.add(folder);
    staging.secrets.push(...listAt(document.value, "secretGenerator").flatMap(secretsOfLiterals));
    for (const { path, reason } of strays) this.refuse(document.locate(path), `${formatPath(path)} ${reason}`);
    for (const field of CHART_FIELDS) delete layer.value[field];

    this.open.push(folder);
    try {
      // A component also transforms what its parent has gathered so far.
      await this.addReferences(
        references.filter(({ role }) => role === "resource"),
        site,
      );
      staging.secrets.push(...resources.flatMap(({ value }) => secretsOfResource(value)));
      staging.addResources(layer, resources);
      await this.addCharts(chartEntriesOf(document), site);
      await this.addReferences(
        references.filter(({ role }) => role !== "resource"),
        site,
      );
    } finally {
      this.open.pop();
    }
    // Kustomize refuses a kustomization of which nothing is left.
    if (strays.length > 0 || chartEntriesOf(document).length > 0) layer.value.resources ??= [];
    if (strays.length > 0) staging.lacksPatches = true;
    staging.closeLayer(layer);
    return layer;
  }

  private async addReferences(references: Reference[], site: Site): Promise<void> {
    const { layer } = site;
    for (const reference of references) {
      const text = await this.add({ ...reference, ...site, owner: layer.document, entry: reference.path });
      setAt(layer.value, reference.path, text);
      if (text !== undefined) continue;
      layer.omitted.push(reference.path);
      this.staging.lacksResources = true;
      if (reference.role !== "resource") this.staging.lacksPatches = true;
    }
  }

  private async addCharts(entries: ChartEntry[], { layer, folder, ground }: Site): Promise<void> {
    const { staging } = this;
    for (const rendered of await Promise.all(entries.map((entry) => inflate(entry, folder, ground, this.settings)))) {
      staging.problems.push(...rendered.problems);
      staging.askedApis.push(...(rendered.askedApis ?? []));
      staging.charts.push(...(rendered.charts ?? []));
      staging.secrets.push(...rendered.documents.flatMap(({ value }) => secretsOfResource(value)));
      for (const path of rendered.used) staging.used.add(path);
      if (rendered.problems.length > 0) staging.lacksResources = true;
      staging.addResources(layer, rendered.documents);
    }
  }

  private async add(mention: Mention): Staged {
    const { role, text, folder } = mention;
    try {
      if (isInline(mention)) {
        const file = stageInline(mention, this.staging, this.settings.repository);
        if (!file) return undefined;
        return role === "inline" ? text.trim() : await this.addFile(file, mention);
      }
      const { key, location } = splitKey(mention);
      const add = isRemote(location, folder) ? this.addRemote(location, mention) : this.addLocal(location, mention);
      const name = await add;
      return name === undefined || key === undefined ? name : `${key}=${name}`;
    } catch (error) {
      if (!(error instanceof Failure) || error instanceof Exhausted) throw error;
      return this.refuse(placeOf(mention), describeError(error));
    }
  }

  private async addLocal(location: string, mention: Mention): Staged {
    const { role, folder, ground } = mention;
    const target = findTarget(location, folder, ground);
    if (target.type === "refused") return this.refuse(placeOf(mention), target.reason);
    if (target.type === "folder") return this.addFolder(location, target.path, mention);
    this.staging.used.add(target.path);
    if (role !== "data") return this.addFile(ground.read(target.path), mention);
    return stageData(readLocalDocument(target.path).bytes, ground.shown(target.path), mention, this.staging);
  }

  private async addRemote(location: string, mention: Mention): Staged {
    const place = placeOf(mention);
    const shown = shownUrl(location);
    if (/^(git::)?file:/i.test(location)) return this.refuse(place, `${shown} ${OUTSIDE}`);
    if (!this.settings.allowRemote) return this.refuse(place, `${shown} ${NEEDS_REMOTE}`);
    const clone = (): Staged =>
      withCheckout(location, (top, path) => {
        const ground = remoteGround(new Boundary([top]), mention.ground.rules, place);
        return this.addLocal(path || ".", { ...mention, folder: top, ground, host: mention.host ?? mention });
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
    const refuse = (why: string): undefined => this.refuse(placeOf(mention), `${location} ${why}`);
    const file = kustomizationFileIn(folder);
    if (!FOLDER_ROLES.includes(role)) return refuse("is a folder");
    if (this.open.includes(folder) || this.open.length > DEEPEST_BASE) return refuse("includes itself");
    if (!file || ground.rules.isIgnored?.(file)) return refuse("has no kustomization.yaml");
    if (!ground.boundary.holds(file)) return refuse(`has a kustomization that ${OUTSIDE}`);
    this.staging.used.add(folder);
    const inner = readKustomization(folder, ground);
    if (Array.isArray(inner)) return void this.staging.problems.push(...inner);

    const base = await this.addLayer(inner, ground, role === "component" ? layer.firstCovered : undefined);
    if (role === "resource") layer.bases.push(base);
    if (role !== "plugin") return `../${layerName(base)}`;
    // Its patches may change what the plugins read, so only what comes of it can be looked at.
    const built = await build(this.staging, base, [], this.settings);
    if (!Array.isArray(built)) return this.refuse(placeOf(mention), built.error);
    return this.addPlugins(built, base.name, mention.host ? { ...mention, ...siteOf(mention.host) } : mention);
  }

  private async addFile(file: SourceFile, mention: Mention): Staged {
    const isPlugin = mention.role === "plugin" && file.faults.length === 0;
    return isPlugin ? this.addPlugins(file.documents, file.name, mention) : stageParsed(file, mention, this.staging);
  }

  private async addPlugins(documents: readonly Traced[], name: string, mention: Mention): Staged {
    const configurations: unknown[] = [];
    for (const document of documents) configurations.push(await this.addPlugin(document, mention));
    const content = configurations.flatMap((each) => (each === undefined ? [] : writtenOut(each))).join("\n---\n");
    return this.staging.addInput({
      layer: mention.layer,
      path: mention.entry,
      name,
      role: "plugin",
      content,
      documents: [],
    });
  }

  /** The configuration that Kustomize is to get, if any. */
  private async addPlugin(written: Traced, mention: Mention): Promise<unknown> {
    const kind = textAt(written.value, "kind") ?? "it";
    const omit = (): undefined => void Object.assign(this.staging, { lacksPatches: true, lacksResources: true });
    if (textAt(written.value, "apiVersion") !== "builtin") {
      if (!this.settings.allowPlugins)
        return this.refuse(written.locate([]), `${kind} is a plugin; --allow-plugins runs it`) ?? omit();
      if (!mention.ground.namedAt) mention.layer.pluginFolder = mention.folder;
      return written.value;
    }
    if (kind === "HelmChartInflationGenerator")
      return void (await this.addCharts([knownPart(written, BUILTIN_CHART).document], mention));

    // Kustomize passes over the fields that a built-in does not know.
    const { document, references } = knownPart(written, BUILTIN);
    const value = structuredClone(document.value);
    if (kind === "SecretGenerator") this.staging.secrets.push(...secretsOfLiterals(value));
    for (const reference of references) {
      const text = await this.add({ ...mention, ...reference, owner: document });
      if (text === undefined) return omit();
      setAt(value, reference.path, text);
    }
    return value;
  }

  private refuse(place: Place, reason: string): undefined {
    this.staging.problems.push(unrendered(place, reason));
  }
}

const FOLDER_ROLES = ["resource", "component", "plugin"];

const placeOf = ({ owner, path }: Mention): Place => owner.locate(path);

const siteOf = ({ layer, folder, ground }: Site): Site => ({ layer, folder, ground });
