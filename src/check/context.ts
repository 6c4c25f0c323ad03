import type { KindName } from "../api/kind-name.js";
import type { KindLifecycle } from "../api/lifecycle.js";
import type { Catalog } from "./catalog.js";
import type { GivenObjects } from "./given.js";
import type { Remedies } from "./remedies.js";

/** One of the collections that a resource is checked against in turn. */
export interface Step {
  /** Undefined where custom resources are checked without a release. */
  name: string | undefined;
  kinds: Catalog;
}

/** Kinds of one API group that were looked up. */
export interface FoundKinds {
  catalog: Catalog;
  /** If nothing says which version of their project is deployed, its newest. The catalog may be of an older one. */
  guess?: string | undefined;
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
  /** How findings tell the reader to add what is lacking. By default, with the command's flags. */
  remedies?: Remedies | undefined;
  /** The versions of projects that the cluster runs, as "cert-manager@1.18.2" or with a range. */
  pins?: readonly string[] | undefined;
  /** What the repository's other clusters are given. Their CRDs serve where this one has none. */
  givenElsewhere?: readonly GivenObjects[] | undefined;
  /** Finds the kinds of an API group elsewhere. Asked only about a kind that no catalog has. */
  findKinds?: ((name: KindName, context: CheckContext) => Promise<FoundKinds | undefined>) | undefined;
  /** Spans of a project's versions. One takes the place of `steps` for the resources of its API groups. */
  spans?: readonly Pick<CheckContext, "steps" | "lifecycle">[] | undefined;
}

/** The same context for another cluster, which has been given no objects yet. */
export const forCluster = <T extends CheckContext>(context: T): T => ({ ...context, given: context.given.emptied() });
