import { dirname, resolve } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { describeError } from "../base/errors.js";
import { textAt } from "../base/path.js";
import type { Catalog } from "../check/catalog.js";
import { type Item, unrendered, unseen } from "../inputs/manifest.js";
import { isBelow } from "../io/boundary.js";
import { Cluster, type TracedManifest } from "./cluster.js";
import { type Checkout, type Controller, type Delivery, type Handling, undelivered } from "./controller.js";
import { CONTROLLERS, controllerOf } from "./controllers.js";
import { patchedFields } from "./flux/defaults.js";
import { GivenTwice } from "./given-twice.js";
import { prepare, type Shipment } from "./manifests.js";
import { masked } from "./masking.js";
import { namedPins, renderedPins } from "./pins.js";
import type { Rendered } from "./rendering.js";
import { isUnreadable, type Traced } from "./repository.js";
import { type Chain, Resource, resourceName } from "./resource.js";
import { NOT_SUBSTITUTED } from "./variables.js";

/** Something that nothing else uses, and what it gives by itself. */
export interface Start {
  chain: Pick<Chain, "top" | "folder" | "lacksParents">;
  cluster: string;
  delivery: Delivery;
  /** For a file. Each build is a scope of its own. */
  scope?: string | undefined;
}

interface Task {
  resource: Resource;
  controller: Controller;
}

const BLANK = { followed: [], isPartial: false, lacksValues: false, isPatched: false, unresolved: [], secrets: [] };

const always = (): boolean => true;

/** One template may make the Applications of several levels, but it may also make itself without end. */
const MOST_RETURNS = 4;

/** Takes resources as Flux and Argo CD would: each that has a controller brings in more. */
export class Deployment {
  readonly items: Item[] = [];
  readonly clusters = new Map<string, Cluster>();
  /** The files and folders that something has accounted for, with the starts that led to each. */
  readonly users = new Map<string, readonly string[]>();
  readonly handedOver = new Set<string>();
  private readonly waiting: Task[] = [];
  private readonly done: Task[] = [];
  private readonly givenTwice = new GivenTwice();
  private readonly patchedFields: ReadonlySet<string>;
  /** The folders of files that could not be read or built in full. */
  private readonly faultyFolders = new Set<string>();
  private scopes = 0;

  constructor(
    private readonly checkout: Checkout,
    private readonly kinds: Catalog,
  ) {
    this.patchedFields = patchedFields(checkout);
  }

  /** Deploys them, and all that they lead to. */
  async run(starts: readonly Start[]): Promise<void> {
    for (const { chain, cluster, delivery, scope } of starts) {
      this.use([chain.top], chain.top);
      this.receive(delivery, { cluster: this.cluster(cluster), ...BLANK, ...chain }, undefined, scope);
    }
    while (this.waiting.length > 0) {
      const tasks = this.takeReady();
      const deliveries = await Promise.all(tasks.map((task) => this.deploy(task)));
      for (const [index, { resource }] of tasks.entries()) {
        const { file, line } = resource.place();
        const chain = { ...resource.chain, followed: [...resource.chain.followed, `${file}:${line}`] };
        this.receive(deliveries[index] as Delivery, chain, resource);
      }
    }
  }

  /** What only shows once everything is deployed. */
  review(): void {
    for (const cluster of this.clusters.values()) {
      const tasks = this.done.filter(({ resource }) => resource.chain.cluster === cluster);
      for (const each of CONTROLLERS)
        each.review?.(
          tasks.flatMap(({ resource, controller }) => (controller === each ? resource : [])),
          this.checkout,
        );
    }
  }

  private takeReady(): Task[] {
    const all = this.waiting
      .splice(0)
      .map((task) => ({ task, patience: task.controller.patience?.(task.resource) ?? 0 }));
    const least = all.reduce((lowest, { patience }) => Math.min(lowest, patience), Number.POSITIVE_INFINITY);
    const ready: Task[] = [];
    for (const { task, patience } of all) (patience === least ? ready : this.waiting).push(task);
    return ready;
  }

  private async deploy(task: Task): Promise<Delivery> {
    const { resource, controller } = task;
    const { file, line } = resource.place();
    this.done.push(task);
    if (resource.chain.followed.filter((each) => each === `${file}:${line}`).length >= MOST_RETURNS)
      return undelivered(unseen(resource.place(), "unsupported", "it leads to itself again and again"));
    try {
      return await controller.deploy(resource, this.checkout);
    } catch (error) {
      if (!isUnreadable(error)) throw error;
      return undelivered(unrendered(resource.place(), describeError(error)));
    }
  }

  private receive(delivery: Delivery, from: Chain, owner?: Resource, scope?: string): void {
    const cluster = delivery.cluster === undefined ? from.cluster : this.cluster(delivery.cluster);
    const { substitution = NOT_SUBSTITUTED } = delivery;
    const { given } = this.checkout;
    const variables = given.size > 0 ? new Map([...substitution.variables, ...given]) : substitution.variables;
    cluster.pins.push(...(delivery.pins ?? []));
    for (const folder of delivery.handedOver ?? []) this.handedOver.add(folder);
    for (const build of delivery.builds) {
      const chain: Chain = {
        ...from,
        cluster,
        lacksValues: delivery.lacksValues === true,
        isPatched: from.isPatched || delivery.isPatched === true,
        unresolved: [...from.unresolved, ...(delivery.unresolved ?? [])],
        secrets: [...from.secrets, ...(delivery.secrets ?? []), ...(build.secrets ?? [])],
      };
      const shipment = (isPartial: boolean): Shipment => ({
        scope: scope ?? `build ${this.scopes++}`,
        owner: owner?.title,
        cluster: cluster.name,
        inherited: chain,
        namespace: delivery.namespace,
        withoutNamespace: isPartial ? undefined : delivery.withoutNamespace,
        hasGatesOn: this.checkout.hasGatesOn,
        lacksValues: delivery.lacksValues,
        substitution: { ...substitution, variables },
        mayLack: isPartial ? always : this.mayLack(chain.isPatched, scope !== undefined),
      });
      this.account(build, chain, owner);
      const whole = shipment(false);
      for (const document of build.documents) this.send(document, whole, chain, delivery);
      for (const document of build.partial)
        this.send(document, shipment(true), { ...chain, isPartial: true }, delivery);
    }
  }

  private account(build: Rendered, { top, cluster, secrets }: Chain, owner: Resource | undefined): void {
    this.use(build.used, top);
    // A range is less than the version that it came to.
    cluster.pins.unshift(...renderedPins(build));
    cluster.pins.push(...namedPins(build, this.checkout.repository));
    for (const problem of build.problems.map((each) => unlessMisnamed(each, owner))) {
      if (problem.type !== "unseen" && "file" in problem) this.faultyFolders.add(dirname(resolve(problem.file)));
      if (problem.type !== "unseen" && problem.type !== "unrendered") this.items.push(problem);
      // The resource's own finding is the cause.
      else if (problem.type === "unrendered" || !owner?.manifest.findings?.length) {
        const name = owner && problem.type === "unseen" ? resourceName(owner.manifest) : {};
        this.items.push({ ...name, ...problem, message: masked(problem.message, secrets), cluster: cluster.name });
      }
    }
  }

  private send(document: Traced, shipment: Shipment, chain: Chain, { handle = (): Handling => ({}) }: Delivery): void {
    const { cluster } = chain;
    const { item, secrets } = prepare(document, shipment);
    if (item.type !== "manifest") {
      this.items.push({ ...item, cluster: cluster.name });
      return;
    }
    const handling = handle(item.document);
    if (!handling) return;
    const { isShared, ...fields } = handling;
    const manifest = Object.assign(item, fields);
    if (chain.isPartial) manifest.isPartial = true;
    const twin = cluster.namesakes(manifest).find((other) => isTwin(other, manifest));
    // `flux bootstrap` applies by hand what it goes on to apply from the repository.
    if (twin && manifest.owner && !twin.owner) Object.assign(twin, manifest, { scope: twin.scope });
    if (twin) return;
    if (!isShared) this.givenTwice.check(manifest, chain);
    cluster.add(manifest);
    this.items.push(manifest);
    const controller = controllerOf(manifest.document);
    if (!controller) return;
    const unresolved = [...new Set(manifest.unset?.map(({ name }) => name))];
    const resource = new Resource(manifest, { ...chain, secrets, unresolved }, this.checkout.written);
    this.waiting.push({ resource, controller });
  }

  /** Every manifest keeps this, so it holds on to nothing of its build. */
  private mayLack(isPatched: boolean, isFile: boolean): Shipment["mayLack"] {
    const { patchedFields, faultyFolders } = this;
    return (document, path) => {
      // What is switched off for now would get its parent's patches once it is switched on.
      if (!isPatched && patchedFields.has(`${textAt(document.value, "kind")} ${path}`)) return true;
      // A kustomization with a fault may have been meant to use a file that nothing uses.
      return isFile && [...faultyFolders].some((folder) => isBelow(resolve(document.origin), folder));
    };
  }

  private use(paths: readonly string[], top: string): void {
    const only = [top];
    for (const path of paths) {
      const tops = this.users.get(path) ?? only;
      this.users.set(path, tops.includes(top) ? tops : [...tops, top]);
    }
  }

  private cluster(name: string): Cluster {
    const cluster = this.clusters.get(name) ?? new Cluster(name, this.kinds);
    this.clusters.set(name, cluster);
    return cluster;
  }
}

/** A template that lacks a value may name a path such as `envs/` or `values-.yaml`, which nobody has written. */
function unlessMisnamed(problem: Item, owner: Resource | undefined): Item {
  if (problem.type !== "unrendered" || !owner?.chain.lacksValues || problem.file !== owner.place().file) return problem;
  const { file, line, column } = problem;
  return unseen({ file, line, column }, "cluster", "the chart that makes it lacks some of its values");
}

/** The very same resource, come by another way. Two owners that give it are at odds, and so no twins. */
function isTwin(one: TracedManifest, other: TracedManifest): boolean {
  if (one.scope === other.scope || one.document.origin !== other.document.origin) return false;
  if (one.owner && other.owner && one.owner !== other.owner) return false;
  return isDeepStrictEqual(one.document.value, other.document.value);
}
