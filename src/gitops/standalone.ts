import { textAt } from "../base/path.js";
import { type Checkout, type Delivery, unbuilt } from "./controller.js";
import { readKustomization } from "./kustomize/kustomization.js";
import { renderComponent } from "./kustomize/render.js";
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

/** `isAwaited` says that something installs it, with values that could not be had. */
export async function renderAlone(
  chart: string,
  cluster: string,
  isAwaited: boolean,
  { renderer }: Checkout,
): Promise<Delivery> {
  if (!isAwaited) return { builds: await renderer.chartAlone(chart, cluster) };
  const lacks = {
    reason: "cluster",
    message: "it needs the values of what installs it, and that is not seen",
  } as const;
  return { builds: [await renderer.chart({ chart, values: [], lacks }, cluster)], lacksValues: true };
}
