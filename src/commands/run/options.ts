import { type Log, silentLog } from "../../base/log.js";
import type { SourceSettings } from "../../sources/releases.js";

interface Choices {
  /** Releases besides the file's. */
  versions: readonly string[];
  /** Build, and only plan the publishing. */
  dryRun: boolean;
  /** Build everything again, check every file in the targets, and mend damaged indexes and records. */
  repair: boolean;
  /** Accept a collection that has lost many of its kinds, and a source that has lost versions. */
  allowShrink: boolean;
  log: Log;
}

export interface RunOptions extends SourceSettings, Partial<Choices> {
  /** The pipeline file. */
  file: string;
  /** The site to build into. It may be empty. */
  out: string;
}

export type RunSettings = RunOptions & Choices;

export function runSettings(options: RunOptions): RunSettings {
  const { versions = [], dryRun = false, repair = false, allowShrink = false, log = silentLog } = options;
  return { ...options, versions, dryRun, repair, allowShrink, log };
}
