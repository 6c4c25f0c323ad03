import { isRecord } from "../../base/json.js";
import { textAt, valueAt } from "../../base/path.js";
import { type FailedRun, runKustomize } from "../programs.js";
import type { RenderSettings } from "../rendering.js";
import { sourceFile, type Traced } from "../repository.js";
import type { Entry, Layer, Staging } from "./staging.js";
import { traceBuilt } from "./trace.js";

const ORIGIN = "config.kubernetes.io/origin";

export type Built = Traced[] | FailedRun;

/** The resources that Kustomize builds of `root` without the entries `omitted`, or why it does not. */
export async function build(
  staging: Staging,
  root: Layer,
  omitted: readonly Entry[],
  settings: RenderSettings,
): Promise<Built> {
  const run = await runKustomize(staging.jobFor(root, omitted, settings.boundary), settings);
  if (run.error !== undefined) return run;
  const { documents, faults } = sourceFile("what kustomize built", run.output);
  if (faults[0]) return { error: faults[0].message, errors: "" };
  const layers = staging.layersWithin(root).reverse();
  // The origin of what the root itself generates names no folder.
  return documents.map(({ value }) => traceBuilt(value, staging.memberAt(takeOrigin(value)) ?? root, layers));
}

/** Removes the annotation that says where a resource came from, and returns it. */
function takeOrigin(resource: unknown): string {
  const metadata = valueAt(resource, ["metadata"]);
  if (!isRecord(metadata) || !isRecord(metadata.annotations)) return "";
  const origin = textAt(metadata.annotations, ORIGIN) ?? "";
  delete metadata.annotations[ORIGIN];
  if (Object.keys(metadata.annotations).length === 0) delete metadata.annotations;
  return origin;
}
