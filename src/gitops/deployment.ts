import { dirname, resolve } from "node:path";
import { stringifyJson } from "../base/json.js";
import { listAt, textAt, valueAt } from "../base/path.js";
import type { Finding } from "../check/results.js";
import { type Item, unrendered } from "../inputs/manifest.js";
import { patchedFields } from "./flux/defaults.js";
import { kustomizationFor } from "./flux/kustomization.js";
import { isFluxOperatorSource } from "./flux/operator.js";
import { FluxPaths, isFluxKustomization } from "./flux/path.js";
import { variablesOf } from "./flux/post-build.js";
import { releasesOf } from "./helm/releases.js";
import { type Release, renderChart } from "./helm/render.js";
import { renderKustomization } from "./kustomize/render.js";
import type { Rendered, RenderSettings } from "./rendering.js";
import { isBelow, nameOf, type Traced, traced } from "./repository.js";
import { substitute, type Variables } from "./variables.js";

/** The way from a file or a root to the resources at hand. */
export interface Chain {
  /** The path that it starts at. */
  top: string;
  /** The resources that were applied on the way. */
  applied: readonly Traced[];
  /** What was followed on the way, so that nothing is followed into itself. */
  followed: readonly string[];
  /** Those of the last Flux Kustomization, if it has `postBuild`. */
  variables?: Variables | undefined;
  /** Whether a Flux Kustomization on the way had patches. */
  isPatched?: boolean;
}

export const chainFrom = (top: string): Chain => ({ top, applied: [], followed: [] });

const AS_WRITTEN = chainFrom("");

/** Takes resources as Flux and Argo CD would: each Kustomization or release among them brings in more. */
export class Deployment {
  /** The files and folders that something has accounted for. */
  readonly used = new Set<string>();
  readonly paths: FluxPaths;
  private readonly patchedFields: Set<string>;
  private readonly renderings = new Map<string, Promise<Rendered>>();
  /** The folders of files that could not be read or built in full. */
  private readonly faultyFolders = new Set<string>();
  private scopes = 0;

  /** `written` are the documents of all the files, and `given` the variables of the command line. */
  constructor(
    private readonly settings: RenderSettings,
    private readonly written: readonly Traced[],
    private readonly given: Variables,
  ) {
    this.paths = new FluxPaths(written);
    const parents = written.filter(isFluxKustomization);
    this.patchedFields = new Set(parents.flatMap((each) => patchedFields(each, settings.repository)));
  }

  /** What one build gave, with all that it leads to. */
  apply({ documents, partial, problems, used }: Rendered, chain: Chain): Promise<Item[]> {
    for (const path of used) this.used.add(path);
    for (const each of problems) if ("file" in each) this.faultyFolders.add(dirname(each.file));
    const scope = this.newScope();
    const items = [
      ...problems,
      ...documents.map((each) => this.manifestOf(each, chain, scope)),
      ...partial.map((each) => this.manifestOf(each, chain, this.newScope(), true)),
    ];
    return this.withChildren(items, chain);
  }

  /** The same for a file that no build uses. */
  applyWritten(items: readonly Item[], chain: Chain): Promise<Item[]> {
    return this.withChildren(this.substituteIn(items), chain);
  }

  /** Resources as they are written, but for variables and encryption. */
  substituteIn(items: readonly Item[]): Item[] {
    return items.map((item) =>
      item.type === "manifest" ? this.manifestOf(traced(item.document), AS_WRITTEN, item.scope) : item,
    );
  }

  private newScope(): string {
    return `build ${this.scopes++}`;
  }

  private async withChildren(items: readonly Item[], chain: Chain): Promise<Item[]> {
    const resources = items.flatMap((item) => (item.type === "manifest" ? traced(item.document) : []));
    const next = { ...chain, applied: [...chain.applied, ...resources] };
    const children = await Promise.all(resources.map((resource) => this.follow(resource, next)));
    return [...items, ...children.flat()];
  }

  private async follow(resource: Traced, chain: Chain): Promise<Item[]> {
    if (isFluxKustomization(resource)) return this.followKustomization(resource, chain);
    const releases = releasesOf(resource, this.settings.repository);
    return (await Promise.all(releases.map((release) => this.install(release, chain)))).flat();
  }

  async install(release: Release, chain: Chain): Promise<Item[]> {
    const step = `${release.chart} ${release.name}`;
    if (chain.followed.includes(step)) return [];
    const key = [step, release.namespace, release.values.map(({ origin, value }) => [origin, value])];
    const rendered = await this.once(key, () => renderChart(release, this.settings));
    return this.apply(rendered, { ...chain, followed: [...chain.followed, step], variables: undefined });
  }

  private async followKustomization(resource: Traced, chain: Chain): Promise<Item[]> {
    const folder = this.paths.folderOf(resource);
    if (!folder) return this.withoutFolder(resource);
    const step = `${folder} ${nameOf(resource.value)}`;
    if (chain.followed.includes(step)) return [];
    const root = kustomizationFor(resource, folder, this.settings.repository);
    if (Array.isArray(root)) return root;
    const key = [folder, resource.origin, root.document.value];
    const rendered = await this.once(key, () => renderKustomization(root, this.settings));
    const hasPostBuild = Boolean(valueAt(resource.value, ["spec", "postBuild"]));
    return this.apply(rendered, {
      ...chain,
      followed: [...chain.followed, step],
      variables: hasPostBuild ? variablesOf(resource, chain.applied, this.written, chain.top) : undefined,
      isPatched:
        chain.isPatched || (rendered.documents.length > 0 && listAt(resource.value, "spec", "patches").length > 0),
    });
  }

  /** The path of another repository is no more ours to render than the chart of a HelmRelease. */
  private withoutFolder(resource: Traced): Item[] {
    if (!this.paths.isFromHere(resource)) return [];
    const path = textAt(resource.value, "spec", "path") ?? "";
    const reason = path.includes("${") ? "has a variable with no value; --var gives one" : "is not in the repository";
    return [unrendered(resource.locate(["spec", "path"]), `${path} ${reason}`)];
  }

  /** Clusters often share a build, and differ only in their variables. */
  private once(inputs: unknown[], render: () => Promise<Rendered>): Promise<Rendered> {
    const key = stringifyJson(inputs);
    const rendering = this.renderings.get(key) ?? render();
    this.renderings.set(key, rendering);
    return rendering;
  }

  private manifestOf(resource: Traced, chain: Chain, scope: string, isPartial = false): Item {
    const { document, unknown, retyped } = substitute(resource, new Map([...(chain.variables ?? []), ...this.given]));
    const untyped = unknown.find(([field]) => field === "apiVersion" || field === "kind");
    if (untyped)
      return unrendered(document.locate(untyped), `its ${untyped[0]} is encrypted, or has a variable with no value`);
    // A kustomization with a fault may have been meant to use a file that nothing uses.
    const mayBeLostPatch = (): boolean =>
      chain === AS_WRITTEN &&
      [...this.faultyFolders].some((folder) => isBelow(resolve(document.origin), resolve(folder)));
    const excuses = ({ code, kind, path, message }: Finding): boolean => {
      if (code === "bad-value") return isFluxOperatorSource(document.value, path);
      // Only Flux is known to drop the quotes around a variable.
      if (code === "wrong-type") return !chain.variables && retyped.has(path) && / (a string|text)\b/.test(message);
      // What is switched off for now would get its parent's patches once it is switched on.
      const wouldBePatched = !chain.isPatched && this.patchedFields.has(`${kind} ${path}`);
      return code === "missing-field" && (isPartial || wouldBePatched || mayBeLostPatch());
    };
    return { type: "manifest", document, scope, unknown, excuses };
  }
}
