import type { Item, Manifest } from "../inputs/manifest.js";
import type { Origins } from "./origins.js";
import type { Pin } from "./pins.js";
import type { Renderer } from "./renderer.js";
import type { Rendered, RenderSettings } from "./rendering.js";
import type { Repository, Traced } from "./repository.js";
import type { Resource } from "./resource.js";
import type { Substitution, Variables } from "./variables.js";
import type { Written } from "./written.js";

/** The repository, and the means to render it. */
export interface Checkout {
  repository: Repository;
  settings: RenderSettings;
  renderer: Renderer;
  origins: Origins;
  written: Written;
  /** The variables of the command line. */
  given: Variables;
  hasGatesOn(): boolean;
}

/** What a cluster does with the resources of one kind. controllers.ts lists them. */
export interface Controller {
  group: string;
  kind: string;
  /** The paths that a resource seems to use, as it is written. This only decides what is built first. */
  mayUse?(document: Traced, checkout: Checkout): string[];
  /** The higher, the later its turn: what it refers to may yet come from another build. */
  patience?(resource: Resource): number;
  deploy(resource: Resource, checkout: Checkout): Promise<Delivery>;
  /** Looks at all those of one cluster, once everything is deployed. */
  review?(resources: readonly Resource[], checkout: Checkout): void;
}

/** How a controller treats one resource. */
export type Handling = Pick<Manifest, "apply" | "isPruned" | "isNeverUpdated" | "ignoredFields"> & {
  /** It may be in the cluster already, from elsewhere. */
  isShared?: boolean | undefined;
};

/** What a controller sends to a cluster for one of its resources. */
export interface Delivery {
  builds: Rendered[];
  /** If not the one that the resource itself is in. */
  cluster?: string | undefined;
  /** Where resources land that name none. */
  namespace?: string | undefined;
  /** The message for a namespaced resource that lands nowhere. */
  withoutNamespace?: string | undefined;
  /** None by default. */
  substitution?: Substitution | undefined;
  /** Undefined for a resource that is never applied. */
  handle?(document: Traced): Handling | undefined;
  /** Texts from Secrets, and variables without a value, that the builds were given. */
  secrets?: readonly string[] | undefined;
  unresolved?: readonly string[] | undefined;
  /** Whether they were built without some values that the cluster has. */
  lacksValues?: boolean | undefined;
  isPatched?: boolean | undefined;
  pins?: readonly Pin[] | undefined;
  /** The folders that a program renders which cannot be run here. */
  handedOver?: readonly string[] | undefined;
}

export const unbuilt = (...problems: Item[]): Rendered => ({ documents: [], partial: [], problems, used: [] });

export const undelivered = (...problems: Item[]): Delivery => ({ builds: [unbuilt(...problems)] });
