import type { CollectionSummary } from "../indexes/indexes.js";
import type { SiteFiles } from "../indexes/site-files.js";
import type { PlanSettings } from "./plan.js";
import type { PublishReport } from "./report.js";
import type { TargetFiles } from "./stores/store.js";
import { readTargetState } from "./target-state.js";

export interface Publication extends PlanSettings {
  dryRun: boolean;
}

/** What a target has. */
export interface Survey {
  /** What its root index lists. */
  listed: CollectionSummary[];
  /** Those of them that need not be written again. */
  sound: CollectionSummary[];
  /** Absent if its files cannot be read one by one. */
  files?: SiteFiles;
}

/** An open target. Each type has its own budget, and its own way to keep two publishes apart. */
export interface Destination {
  survey(repair: boolean): Promise<Survey>;
  /** The one way into a target, for `publish`, `run` and `remove`. */
  publish(publication: Publication): Promise<PublishReport>;
  close(): void;
}

export async function surveyFiles(files: TargetFiles, repair: boolean): Promise<Survey> {
  const { root, unfinished, lostIndexes } = await readTargetState(files, repair);
  const sound = root.collections.filter(({ name }) => !unfinished.has(name) && !lostIndexes.has(name));
  return { listed: root.collections, sound, files };
}
