import { resolve } from "node:path";
import type { FieldPath } from "../../base/path.js";
import { textAt } from "../../base/path.js";
import { type Item, type Place, unrendered } from "../../inputs/manifest.js";
import type { RenderSettings } from "../rendering.js";
import { isFile, type Traced } from "../repository.js";
import { build } from "./build.js";
import { pathsMatching } from "./kustomization.js";
import { markOmitted, withoutOmitted } from "./rewrite.js";
import type { Layer, Sources } from "./sources.js";

interface Entry {
  layer: Layer;
  path: FieldPath;
}

const PATCH_ENTRIES = ["patchesStrategicMerge.*", "patches.*", "patchesJson6902.*"];

/**
 * Kustomize stops at a patch that does not apply, and seldom says which. This finds such patches by halving, and builds
 * without them. Undefined if the build fails with no patches too.
 */
export async function buildWithoutFailingPatches(
  sources: Sources,
  settings: RenderSettings,
): Promise<{ documents: Traced[]; problems: Item[] } | undefined> {
  const entries = sources.layers.flatMap((layer) =>
    PATCH_ENTRIES.flatMap((field) => pathsMatching(layer.value, field)).map((path) => ({ layer, path })),
  );
  const applied = new Set<Entry>();
  const buildWith = (more: Entry[]): Promise<Traced[] | string> => {
    const omitted = entries.filter((entry) => !applied.has(entry) && !more.includes(entry));
    return build(sources, settings, (layer) => valueWithout(layer, omitted));
  };
  const bare = entries.length > 0 ? await buildWith([]) : "";
  if (typeof bare === "string") return undefined;

  let documents = bare;
  const problems: Item[] = [];
  async function apply(some: Entry[]): Promise<void> {
    const built = await buildWith(some);
    if (typeof built !== "string") {
      documents = built;
      for (const entry of some) applied.add(entry);
    } else if (some.length === 1) problems.push(unrendered(placeOf(some[0] as Entry, settings), built));
    else {
      await apply(some.slice(0, some.length >> 1));
      await apply(some.slice(some.length >> 1));
    }
  }
  await apply(entries);
  return { documents, problems };
}

function valueWithout(layer: Layer, entries: readonly Entry[]): Layer["value"] {
  const value = structuredClone(layer.value);
  for (const entry of entries) if (entry.layer === layer) markOmitted(value, entry.path);
  return withoutOmitted(value) as Layer["value"];
}

function placeOf({ layer, path }: Entry, { repository }: RenderSettings): Place {
  const file = resolve(layer.folder, textAt(layer.value, ...path) ?? textAt(layer.value, ...path, "path") ?? "");
  if (!isFile(file)) return layer.document.locate(path);
  return repository.read(file).documents[0]?.locate([]) ?? repository.startOf(file);
}
