import type { KindName } from "../api/kind-name.js";
import type { KindLifecycle } from "../api/lifecycle.js";
import type { Catalog } from "./catalog.js";
import type { GivenObjects } from "./given.js";

/** One of the collections that a resource is checked against in turn. */
export interface Step {
  /** Undefined where custom resources are checked without a release. */
  name: string | undefined;
  kinds: Catalog;
}

/** All that resources are checked against. */
export interface CheckContext {
  steps: readonly Step[];
  added: Catalog;
  given: GivenObjects;
  lifecycle: readonly KindLifecycle[];
  waive: readonly string[];
  ignoreMissingSchemas: boolean;
  /** The feature gates and API versions that are on. */
  gates: "default" | "all";
  /** Whether the Pod Security labels, policies and LimitRanges among `given` apply. */
  admission: boolean;
  /** Finds the kinds of an API group elsewhere. Asked only about a kind that no catalog has, and that is not waived by name. */
  lookUp?: ((name: KindName, given: GivenObjects) => Promise<Catalog | undefined>) | undefined;
  /** Asks `lookUp` about kinds that are waived by name, too. */
  lookUpWaived?: boolean | undefined;
  /** Spans of a project's versions. One takes the place of `steps` for the resources of its API groups. */
  spans?: readonly Pick<CheckContext, "steps" | "lifecycle">[] | undefined;
}

/** The same context for another cluster, which has been given no objects yet. */
export const forCluster = <T extends CheckContext>(context: T): T => ({ ...context, given: context.given.emptied() });
