import type { Place } from "../../inputs/manifest.js";
import type { FailedRun } from "../programs.js";
import type { Traced } from "../repository.js";
import type { Built } from "./build.js";
import type { Entry, Layer } from "./staging.js";

export interface PatchFailure {
  place: Place;
  run: FailedRun;
}

/** Each costs several builds. */
const MOST_FAILURES = 20;

/**
 * Kustomize stops at a patch that does not apply, and seldom says which. This finds such patches by halving, and builds
 * without them. Undefined if the build fails with no patches too.
 */
export async function buildWithoutFailingPatches(
  layers: readonly Layer[],
  buildWithout: (omitted: readonly Entry[]) => Promise<Built>,
): Promise<{ documents: Traced[]; failures: PatchFailure[] } | undefined> {
  const entries = layers.flatMap((layer) => layer.patchEntries.map((entry) => ({ ...entry, layer })));
  const applied = new Set<Entry>();
  const buildWith = (more: Entry[]): Promise<Built> =>
    buildWithout(entries.filter((entry) => !applied.has(entry) && !more.includes(entry)));
  const bare = entries.length > 0 ? await buildWith([]) : undefined;
  if (!Array.isArray(bare)) return undefined;

  let documents = bare;
  const failures: PatchFailure[] = [];
  async function apply(some: typeof entries): Promise<void> {
    if (failures.length >= MOST_FAILURES || failures.some(({ run }) => run.errors === "")) return;
    const built = await buildWith(some);
    if (Array.isArray(built)) {
      documents = built;
      for (const entry of some) applied.add(entry);
    } else if (some.length === 1) failures.push(...some.map(({ place }) => ({ place, run: built })));
    else {
      await apply(some.slice(0, some.length >> 1));
      await apply(some.slice(some.length >> 1));
    }
  }
  await apply(entries);
  return { documents, failures };
}
