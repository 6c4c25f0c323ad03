import { resolve } from "node:path";
import { Failure } from "../../base/errors.js";
import { chartFilesOf } from "../helm/chart.js";
import type { RenderSettings } from "../rendering.js";
import type { Traced } from "../repository.js";
import { chartEntriesOf, localChartOf, valuesFilesOf } from "./charts.js";
import { BUILTIN, isInline, KUSTOMIZATION, knownPart, type Reference, splitKey } from "./fields.js";
import { homeGround, resolveLocation } from "./ground.js";
import { type Kustomization, kustomizationFileIn, readKustomization } from "./kustomization.js";

/** The folders and files that a build will account for, as far as they tell before anything is run or downloaded. */
export function pathsUsedBy(root: Kustomization, settings: RenderSettings): string[] {
  const ground = homeGround(settings, {});
  const used = new Set<string>();

  function addKustomization({ folder, document: written }: Kustomization): void {
    used.add(folder);
    const { document, references } = knownPart(written, KUSTOMIZATION);
    for (const reference of references) add(reference, folder);
    for (const entry of chartEntriesOf(document)) {
      const values = valuesFilesOf(entry).map(({ location }) => resolve(folder, location));
      for (const path of [...chartFilesOf(localChartOf(entry, folder), settings), ...values]) used.add(path);
    }
  }

  function add(reference: Reference, folder: string): void {
    const target = isInline(reference) ? undefined : resolveLocation(splitKey(reference).location, folder, ground);
    if (!target || target.type === "refused" || used.has(target.path)) return;
    const file = target.type === "folder" ? kustomizationFileIn(target.path) : target.path;
    if (!file || !ground.boundary.holds(file)) return;
    used.add(target.path);
    const inner = target.type === "folder" ? readKustomization(target.path, ground) : [];
    if (!Array.isArray(inner)) addKustomization(inner);
    else if (target.type === "file" && reference.role === "plugin")
      for (const each of documentsAt(file).flatMap((plugin) => knownPart(plugin, BUILTIN).references))
        add(each, folder);
  }

  /** The build will say why a file cannot be read. */
  function documentsAt(file: string): Traced[] {
    try {
      return ground.read(file).documents;
    } catch (error) {
      if (error instanceof Failure) return [];
      throw error;
    }
  }

  addKustomization(root);
  return [...used];
}
