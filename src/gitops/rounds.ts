import { dirname, sep } from "node:path";
import type { Catalog } from "../check/catalog.js";
import type { Item } from "../inputs/manifest.js";
import { isBelow } from "../io/boundary.js";
import { identityOf } from "./cluster.js";
import type { ClusterNames } from "./cluster-names.js";
import type { Checkout } from "./controller.js";
import { Deployment, type Start } from "./deployment.js";
import { folderOf, type Root, RootGraph } from "./roots.js";
import { asPluginInput, buildAlone, readAlone, renderAlone } from "./standalone.js";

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
      await deployment.run(await this.starts(tops, started, deployment));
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
    const early = started.filter(({ path }) => (users.get(path)?.length ?? 0) > 1 && !this.postponed.has(path));
    for (const { path } of early)
      this.postponed.set(path, [...users.values()].filter((tops) => tops.includes(path)).length);
    return early.length > 0;
  }

  private async starts(tops: readonly Root[], started: readonly Root[], { handedOver }: Deployment): Promise<Start[]> {
    const { names, areWhole } = this.inputs;
    const reachers = new Map<string, Root>();
    for (const top of started) {
      for (const path of this.graph.reach(top))
        if (path !== top.path || top.type === "kustomization") reachers.set(path, top);
    }
    const first = (top: Root) => this.first(top, reachers.has(top.path), handedOver);
    const firsts = await Promise.all(tops.map(async (top) => ({ top, ...(await first(top)) })));
    names.tellApart(
      firsts
        .filter(({ top }) => top.type !== "chart")
        .map(({ top, delivery }) => ({
          folder: folderOf(top),
          identities: delivery.builds.flatMap(({ documents }) => documents.map(({ value }) => identityOf(value))),
        })),
    );
    return firsts.map(({ top, delivery, scope }) => {
      const folder = folderOf(top);
      const isEntry = areWhole || folder.split(sep).includes("clusters");
      const lacksParents = !isEntry || isSwitchedOff(top, reachers);
      // A file that its kustomization leaves out is applied by hand, if ever, so no stored copy is known.
      if (top.type === "file" && reachers.has(folder)) delivery.handle = () => ({ isNeverUpdated: true });
      return { delivery, scope, chain: { top: top.path, folder, lacksParents }, cluster: names.name(folder) };
    });
  }

  private async first(
    top: Root,
    isAwaited: boolean,
    handedOver: ReadonlySet<string>,
  ): Promise<Pick<Start, "delivery" | "scope">> {
    const { type, path } = top;
    const isForPlugin = handedOver.has(folderOf(top));
    if (type === "file" && isForPlugin)
      return readAlone([{ type: "skipped", file: this.checkout.repository.shown(path) }]);
    // Further down, a file may be one of the plugin's patches, or none of its business.
    if (type === "file")
      return readAlone(
        this.inputs.itemsOf(path),
        [...handedOver].some((folder) => isBelow(path, folder)),
      );
    const cluster = this.inputs.names.name(folderOf(top));
    const delivery = await (type === "chart"
      ? renderAlone(path, cluster, isAwaited, this.checkout)
      : buildAlone(path, cluster, this.checkout));
    return { delivery: isForPlugin ? asPluginInput(delivery) : delivery };
  }
}

/** It lies in a folder that another top builds, and is not among that one's resources: commented out, most likely. */
function isSwitchedOff(top: Root, reachers: ReadonlyMap<string, Root>): boolean {
  for (let folder = dirname(top.path); folder !== dirname(folder); folder = dirname(folder)) {
    if ((reachers.get(folder) ?? top) !== top) return true;
  }
  return false;
}
