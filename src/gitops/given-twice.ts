import { textAt } from "../base/path.js";
import type { TracedManifest } from "./cluster.js";
import { areTogether, type Chain, findingOn } from "./resource.js";

/** Finds a resource that two owners deploy to one cluster. They undo each other's changes, and either may prune it. */
export class GivenTwice {
  private readonly chains = new WeakMap<TracedManifest, Chain>();

  /** To be called before the cluster has the resource. */
  check(manifest: TracedManifest, chain: Chain): void {
    const { document, owner } = manifest;
    if (
      !owner ||
      !textAt(document.value, "metadata", "name") ||
      manifest.unknown?.some(([field]) => field === "metadata")
    )
      return;
    this.chains.set(manifest, chain);
    const earlier = chain.cluster.namesakes(manifest).find((other) => {
      const its = this.chains.get(other);
      return its && other.owner !== owner && areTogether(its, chain);
    });
    if (!earlier) return;
    const first = earlier.document.locate([]);
    const message = `is deployed by both ${earlier.owner} (${first.file}:${first.line}) and ${owner}`;
    const warning = { ...findingOn(manifest, "duplicate-resource", [], message), related: [{ ...first, path: "" }] };
    manifest.warnings = [...(manifest.warnings ?? []), warning];
  }
}
