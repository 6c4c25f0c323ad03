import { basename, dirname, join, sep } from "node:path";
import { isTemplate } from "../inputs/templates.js";
import type { Checkout } from "./controller.js";
import { controllerOf } from "./controllers.js";
import { CHART_FILE, chartFilesOf, isChart } from "./helm/chart.js";
import { KUSTOMIZATION_FILES, kustomizationFileIn, readKustomization } from "./kustomize/kustomization.js";
import { pathsUsedBy } from "./kustomize/used.js";
import { isUnreadable, type Repository } from "./repository.js";

/** Something that is checked by itself unless another uses it. `path` is a kustomization's folder, a Chart.yaml or a file. */
export interface Root {
  type: "kustomization" | "chart" | "file";
  path: string;
}

export const folderOf = ({ type, path }: Root): string => (type === "kustomization" ? path : dirname(path));

/** The roots that these files are parts of, by their paths. */
export function rootsAmong(files: readonly string[], repository: Repository): Map<string, Root> {
  // A folder's walk passes over a kustomization whose name has no extension.
  const unlisted = [...new Set(files.map(dirname))]
    .filter((folder) => kustomizationFileIn(folder) === join(folder, "Kustomization"))
    .map((path): Root => ({ type: "kustomization", path }));
  return new Map([...files.map((file) => rootOf(file, repository)), ...unlisted].map((root) => [root.path, root]));
}

function rootOf(file: string, repository: Repository): Root {
  const folder = dirname(file);
  const isPartOf = (chart: string): boolean =>
    file === join(chart, CHART_FILE) ||
    ["templates", "crds", "charts", "ci"].some((part) => file.startsWith(join(chart, part, sep)));
  const chart = repository.foldersAbove(file).find((each) => isPartOf(each) && isChart(each));
  if (chart) return { type: "chart", path: join(chart, CHART_FILE) };
  // Flux has a kind called Kustomization too, and people name its file after it.
  const isNamedSo = KUSTOMIZATION_FILES.includes(basename(file)) && kustomizationFileIn(folder) === file;
  const source = isNamedSo && repository.read(file);
  const isKustomization = source && !source.documents.some(controllerOf) && !isTemplate(file, source.text);
  return isKustomization ? { type: "kustomization", path: folder } : { type: "file", path: file };
}

/** Which roots lead to which, as far as the files tell before anything is built. */
export class RootGraph {
  private readonly direct = new Map<string, string[]>();

  constructor(
    private readonly checkout: Checkout,
    private readonly roots: ReadonlyMap<string, Root>,
  ) {}

  /** Those that no other leads to. Of roots that lead to each other, as `flux bootstrap` writes them, it is one. */
  tops(pending: readonly Root[]): Root[] {
    const reaches = pending.map((root) => ({ root, reach: this.reach(root) }));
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

  /** Whether it may use more than the files tell, as an ApplicationSet or a chart of Applications does. */
  mayDeploy(root: Root): boolean {
    const { repository } = this.checkout;
    return [...this.reach(root)].some((path) => {
      const type = this.roots.get(path)?.type;
      if (type === "file") return repository.read(path).documents.some(controllerOf);
      if (type !== "chart") return false;
      const files = [path, ...[...repository.walk(join(dirname(path), "templates"))].map((entry) => entry.path)];
      return files.some((file) => repository.hasFile(file) && DEPLOYER.test(repository.text(file)));
    });
  }

  reach(root: Root): Set<string> {
    const reached = new Set([root.path]);
    for (const path of reached) for (const next of this.usedBy(path)) reached.add(next);
    return reached;
  }

  private usedBy(path: string): string[] {
    const root = this.roots.get(path);
    try {
      if (root && !this.direct.has(path)) this.direct.set(path, this.predict(root));
    } catch (error) {
      // The build will name it.
      if (!isUnreadable(error)) throw error;
    }
    return this.direct.get(path) ?? [];
  }

  private predict({ type, path }: Root): string[] {
    const { repository, settings } = this.checkout;
    if (type === "chart") return chartFilesOf(dirname(path), settings);
    if (type === "file")
      return repository.read(path).documents.flatMap((each) => controllerOf(each)?.mayUse?.(each, this.checkout) ?? []);
    const kustomization = readKustomization(path, repository);
    return Array.isArray(kustomization) ? [] : pathsUsedBy(kustomization, settings);
  }
}

const DEPLOYER = /kind: (Application|ApplicationSet|HelmRelease|Kustomization|ResourceSet)\b|argocd-apps/;
