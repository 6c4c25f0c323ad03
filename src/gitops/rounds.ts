import { dirname, sep } from "node:path";
import type { Catalog } from "../check/catalog.js";
import type { Item } from "../inputs/manifest.js";
import { identityOf } from "./cluster.js";
import type { ClusterNames } from "./cluster-names.js";
import type { Checkout } from "./controller.js";
import { Deployment, type Start } from "./deployment.js";
import { traced } from "./repository.js";
import { folderOf, type Root, RootGraph } from "./roots.js";
import { buildAlone, renderAlone } from "./standalone.js";
import { MAYBE_SUBSTITUTED } from "./variables.js";

export interface Inputs {
  roots: ReadonlyMap<string, Root>;
  names: ClusterNames;
  /** Whether they are all of their repository. */
  areWhole: boolean;
  kinds: Catalog;
  itemsOf(file: string): Item[];
}

/**
 * Deploys every root that no other uses. Only a build tells for sure what a root uses and which CRDs a cluster has, so
 * this starts over where it has learnt better. That costs little, since nothing is rendered twice.
 */
export class Rounds {
  private readonly graph: RootGraph;
  /** The roots that were taken too early, each with the number of paths that it used. */
  private readonly postponed = new Map<string, number>();

  constructor(
    private readonly inputs: Inputs,
    private readonly checkout: Checkout,
  ) {
    this.graph = new RootGraph(checkout, inputs.roots);
  }

  async deploy(): Promise<Deployment> {
    const deployment = new Deployment(this.checkout, this.inputs.kinds);
    const started: Root[] = [];
    for (let pending = [...this.inputs.roots.values()]; pending.length > 0; ) {
      const tops = this.next(pending);
      for (const top of tops) started.push(top);
      await deployment.run(await this.starts(tops, started));
      pending = pending.filter(({ path }) => !deployment.users.has(path));
    }
    const wasEarly = this.postponeUsed(started, deployment);
    if (this.checkout.renderer.learn(deployment.clusters.values()) || wasEarly) return this.deploy();
    deployment.review();
    return deployment;
  }

  private next(pending: readonly Root[]): Root[] {
    const tops = this.graph.tops(pending);
    const timely = tops.filter(({ path }) => !this.postponed.has(path));
    const deploying = timely.filter((top) => this.graph.mayDeploy(top));
    if (timely.length > 0) return deploying.length > 0 ? deploying : timely;
    const size = ({ path }: Root): number => this.postponed.get(path) ?? 0;
    return tops.sort((a, b) => size(b) - size(a)).slice(0, 1);
  }

  private postponeUsed(started: readonly Root[], { users }: Deployment): boolean {
    const early = started.filter(({ path }) => (users.get(path)?.size ?? 0) > 1 && !this.postponed.has(path));
    for (const { path } of early) this.postponed.set(path, [...users.values()].filter((tops) => tops.has(path)).length);
    return early.length > 0;
  }

  private async starts(tops: readonly Root[], started: readonly Root[]): Promise<Start[]> {
    const { names, areWhole } = this.inputs;
    const reachers = new Map<string, Root>();
    for (const top of started) {
      for (const path of this.graph.reach(top))
        if (path !== top.path || top.type === "kustomization") reachers.set(path, top);
    }
    const firsts = await Promise.all(tops.map(async (top) => ({ top, ...(await this.first(top, reachers)) })));
    names.tellApart(
      firsts
        .filter(({ top }) => top.type !== "chart")
        .map(({ top, delivery }) => ({
          folder: folderOf(top),
          identities: delivery.builds.flatMap(({ documents }) => documents.map(({ value }) => identityOf(value))),
        })),
    );
    return firsts.map(({ top, ...first }) => {
      const folder = folderOf(top);
      const isEntry = areWhole || folder.split(sep).includes("clusters");
      const lacksParents = !isEntry || isSwitchedOff(top, reachers);
      return { ...first, chain: { top: top.path, folder, lacksParents }, cluster: names.name(folder) };
    });
  }

  private async first(top: Root, reachers: ReadonlyMap<string, Root>): Promise<Pick<Start, "delivery" | "scope">> {
    const { type, path } = top;
    const cluster = this.inputs.names.name(folderOf(top));
    if (type === "kustomization") return { delivery: await buildAlone(path, cluster, this.checkout) };
    if (type === "chart")
      return { delivery: await renderAlone(dirname(path), cluster, reachers.has(path), this.checkout) };
    const items = this.inputs.itemsOf(path);
    const manifests = items.filter((item) => item.type === "manifest");
    const documents = manifests.map(({ document }) => traced(document));
    const problems = items.filter((item) => item.type !== "manifest");
    const builds = [{ documents, partial: [], problems, used: [] }];
    return { delivery: { builds, substitution: MAYBE_SUBSTITUTED }, scope: manifests[0]?.scope };
  }
}

/** It lies in a folder that another top builds, and is not among that one's resources: commented out, most likely. */
function isSwitchedOff(top: Root, reachers: ReadonlyMap<string, Root>): boolean {
  for (let folder = dirname(top.path); folder !== dirname(folder); folder = dirname(folder)) {
    if ((reachers.get(folder) ?? top) !== top) return true;
  }
  return false;
}
