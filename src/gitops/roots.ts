import { dirname, join, sep } from "node:path";
import { kustomizationFor } from "./flux/kustomization.js";
import { type FluxPaths, isFluxKustomization } from "./flux/path.js";
import { CHART_FILE, chartFilesOf, isChart } from "./helm/chart.js";
import { releasesOf } from "./helm/releases.js";
import { kustomizationFileIn, readKustomization } from "./kustomize/kustomization.js";
import { pathsUsedBy } from "./kustomize/used.js";
import type { RenderSettings } from "./rendering.js";
import { foldersAbove, type Traced } from "./repository.js";

/** Something that is checked by itself unless another uses it. `path` is a kustomization's folder, a Chart.yaml or a file. */
export interface Root {
  type: "kustomization" | "chart" | "file";
  path: string;
}

/** The root that a file is part of. */
export function rootOf(file: string, documents: readonly Traced[]): Root {
  const folder = dirname(file);
  const isWithin = (chart: string): boolean =>
    ["templates", "crds", "charts"].some((part) => file.startsWith(join(chart, part, sep)));
  const chart = foldersAbove(file).find((each) => (isWithin(each) || file === join(each, CHART_FILE)) && isChart(each));
  if (chart) return { type: "chart", path: join(chart, CHART_FILE) };
  const isKustomization = kustomizationFileIn(folder) === file && !documents.some(isFluxKustomization);
  return isKustomization ? { type: "kustomization", path: folder } : { type: "file", path: file };
}

/** Which roots lead to which, as far as the files tell before anything is built. */
export class RootGraph {
  private readonly direct = new Map<string, string[]>();

  constructor(
    private readonly settings: RenderSettings,
    private readonly fluxPaths: FluxPaths,
    private readonly roots: ReadonlyMap<string, Root>,
  ) {}

  /** Those that no other leads to. Of roots that lead to each other, as `flux bootstrap` writes them, it is one. */
  topsOf(pending: readonly Root[]): Root[] {
    const reaches = pending.map((root) => ({ root, reach: this.reachOf(root) }));
    const covered = new Set<string>();
    const tops = new Set<Root>();
    // A root reaches all that those below it do, so it comes before them.
    for (const { root, reach } of reaches.sort((a, b) => b.reach.size - a.reach.size)) {
      if (covered.has(root.path)) continue;
      tops.add(root);
      for (const path of reach) covered.add(path);
    }
    return pending.filter((root) => tops.has(root));
  }

  private reachOf(root: Root): Set<string> {
    const reached = new Set([root.path]);
    for (const path of reached) {
      if (!this.direct.has(path)) this.direct.set(path, this.usedBy(this.roots.get(path)));
      for (const next of this.direct.get(path) ?? []) reached.add(next);
    }
    return reached;
  }

  private usedBy(root: Root | undefined): string[] {
    const { repository } = this.settings;
    if (!root) return [];
    if (root.type === "chart") return chartFilesOf(dirname(root.path), this.settings);
    if (root.type === "file") return repository.read(root.path).documents.flatMap((each) => this.installedBy(each));
    const kustomization = readKustomization(root.path, repository);
    return Array.isArray(kustomization) ? [] : pathsUsedBy(kustomization, this.settings);
  }

  private installedBy(resource: Traced): string[] {
    const { repository } = this.settings;
    const folder = isFluxKustomization(resource) ? this.fluxPaths.folderOf(resource) : undefined;
    if (!folder) return releasesOf(resource, repository).map(({ chart }) => join(String(chart), CHART_FILE));
    const kustomization = kustomizationFor(resource, folder, repository);
    return Array.isArray(kustomization) ? [folder] : pathsUsedBy(kustomization, this.settings);
  }
}
