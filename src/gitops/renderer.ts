import { shortDigest } from "../base/digest.js";
import { stringifyJson } from "../base/json.js";
import { definedApis } from "./cluster.js";
import { renderChartAlone } from "./helm/alone.js";
import type { Release } from "./helm/release.js";
import { renderChart } from "./helm/render.js";
import type { BuildRules, Kustomization } from "./kustomize/kustomization.js";
import { renderKustomization } from "./kustomize/render.js";
import type { Rendered, RenderSettings } from "./rendering.js";

/** What a controller lets its charts see, where that is not the cluster's own. */
export type Capabilities = Partial<Pick<RenderSettings, "kubeVersion" | "apiVersions" | "keepsBuiltinApis">>;

export interface BuildOptions extends BuildRules {
  capabilities?: Capabilities;
  /** What `isIgnored` was made from. */
  ignoredBy?: unknown;
}

type Render = (settings: RenderSettings) => Promise<Rendered[]>;

/** Renders each thing once, since clusters often share a build, and lets a chart see the CRDs of its cluster. */
export class Renderer {
  private readonly renderings = new Map<string, Promise<Rendered[]>>();
  /** For each cluster, the custom APIs that it is known to have, and those that a chart was told it lacks. */
  private readonly served = new Map<string, ReadonlySet<string>>();
  private readonly denied: { cluster: string; apis: string[] }[] = [];

  constructor(readonly settings: RenderSettings) {}

  async chart(release: Release, cluster: string, capabilities: Capabilities = {}): Promise<Rendered> {
    const render: Render = async (settings) => [await renderChart(release, settings)];
    return (await this.render([release], cluster, capabilities, render))[0] as Rendered;
  }

  chartAlone(folder: string, cluster: string): Promise<Rendered[]> {
    return this.render([folder], cluster, {}, (settings) => renderChartAlone(folder, settings));
  }

  async build(root: Kustomization, cluster: string, options: BuildOptions = {}): Promise<Rendered> {
    const { capabilities = {}, ignoredBy: _, ...rules } = options;
    const render: Render = async (settings) => [await renderKustomization(root, settings, rules)];
    return (await this.render([root, options], cluster, capabilities, render))[0] as Rendered;
  }

  /** Takes note of what the clusters turned out to have. Returns whether a chart was told otherwise. */
  learn(clusters: Iterable<{ name: string; apis: ReadonlySet<string> }>): boolean {
    for (const { name, apis } of clusters) this.served.set(name, new Set([...(this.served.get(name) ?? []), ...apis]));
    return this.denied.splice(0).some(({ cluster, apis }) => apis.some((api) => this.served.get(cluster)?.has(api)));
  }

  private async render(
    inputs: unknown[],
    cluster: string,
    capabilities: Capabilities,
    render: Render,
  ): Promise<Rendered[]> {
    const settings = { ...this.settings, ...capabilities };
    const withApis = (apis: readonly string[]): Promise<Rendered[]> => {
      const key = shortDigest(stringifyJson([inputs, capabilities, apis]));
      const apiVersions = [...settings.apiVersions, ...apis];
      const rendering = this.renderings.get(key) ?? render({ ...settings, apiVersions });
      this.renderings.set(key, rendering);
      return rendering;
    };
    const plain = await withApis([]);
    const asked = capabilities.apiVersions ? [] : openQuestions(plain, settings);
    if (asked.length === 0) return plain;
    const served = asked.filter((api) => this.served.get(cluster)?.has(api));
    this.denied.push({ cluster, apis: asked.filter((api) => !served.includes(api)) });
    const rendered = await withApis(served);
    if (!hasFailed(rendered) || served.length === asked.length) return rendered;
    // The repository need not show every CRD that the cluster has.
    const indulged = await withApis(asked);
    return hasFailed(indulged) ? rendered : indulged;
  }
}

const hasFailed = (builds: readonly Rendered[]): boolean => builds.some((each) => each.hasFailed);

/** The custom APIs that charts asked for. Not those of their own CRDs, which some install only where they are absent. */
function openQuestions(builds: readonly Rendered[], settings: RenderSettings): string[] {
  const asked = new Set(builds.flatMap(({ askedApis = [] }) => askedApis));
  if (asked.size === 0) return [];
  const own = new Set([...settings.apiVersions, ...builds.flatMap(({ documents }) => documents.flatMap(definedApis))]);
  return [...asked].filter((api) => !own.has(api) && !isBuiltin(api, settings));
}

/** Of a group that the release has, though perhaps not in this version. */
function isBuiltin(api: string, { apiVersions }: RenderSettings): boolean {
  const group = api.slice(0, api.indexOf("/") + 1);
  return group.endsWith(".k8s.io/") && apiVersions.some((each) => each.startsWith(group));
}
