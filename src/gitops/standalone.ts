import { dirname } from "node:path";
import { textAt } from "../base/path.js";
import type { Item } from "../inputs/manifest.js";
import { type Checkout, type Delivery, unbuilt } from "./controller.js";
import type { Start } from "./deployment.js";
import { needsFurtherValues } from "./helm/alone.js";
import { readKustomization } from "./kustomize/kustomization.js";
import { renderComponent } from "./kustomize/render.js";
import type { Rendered } from "./rendering.js";
import type { Traced } from "./repository.js";
import { MAYBE_SUBSTITUTED } from "./variables.js";

// What no controller deploys is built as a person would build it by hand.

export async function buildAlone(folder: string, cluster: string, checkout: Checkout): Promise<Delivery> {
  const { repository, renderer, settings } = checkout;
  const root = readKustomization(folder, repository);
  if (Array.isArray(root)) return { builds: [unbuilt(...root)] };
  // A component cannot be built, since its patches have no targets.
  const isComponent = textAt(root.document.value, "kind") === "Component";
  const built = await (isComponent ? renderComponent(root, settings) : renderer.build(root, cluster));
  return { builds: [built], substitution: MAYBE_SUBSTITUTED };
}

const AWAITED = {
  reason: "cluster",
  message: "it needs the values of what installs it, and that is not seen",
} as const;

/** `isAwaited` says that something installs it, with values that could not be had. */
export async function renderAlone(
  file: string,
  cluster: string,
  isAwaited: boolean,
  { renderer, settings }: Checkout,
): Promise<Delivery> {
  const chart = dirname(file);
  if (!isAwaited && !needsFurtherValues(chart, settings)) return { builds: await renderer.chartAlone(chart, cluster) };
  return { builds: [await renderer.chart({ chart, values: [], lacks: AWAITED }, cluster)], lacksValues: true };
}

/** `items` are of a file that the repository has read. */
export function readAlone(items: readonly Item[], mayBePatch = false): Pick<Start, "delivery" | "scope"> {
  const manifests = items.filter((item) => item.type === "manifest");
  const problems = items.filter((item) => item.type !== "manifest");
  const documents = manifests.map(({ document }) => document as Traced);
  const build = Object.assign(unbuilt(...problems), mayBePatch ? { partial: documents } : { documents });
  return { delivery: { builds: [build], substitution: MAYBE_SUBSTITUTED }, scope: manifests[0]?.scope };
}

/** Many plugins only wrap Kustomize or Helm. Where those fail on a plugin's folder, the plugin supplies what they lack. */
export function asPluginInput(delivery: Delivery): Delivery {
  const isFault = ({ type }: Item): boolean => type !== "unseen";
  const tolerated = (build: Rendered): Rendered =>
    build.problems.some(isFault) ? { ...unbuilt(), used: build.used } : build;
  return { ...delivery, builds: delivery.builds.map(tolerated) };
}
