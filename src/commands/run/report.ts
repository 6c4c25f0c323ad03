import type { Outcome } from "../../generate/collection.js";
import type { PublishReport } from "../../publish/report.js";
import type { NewVersion } from "./new-versions.js";

export type TargetResult = { label: string; report: PublishReport } | { label: string; error: string };

export interface RunReport {
  /** Of each source. */
  outcomes: Outcome[];
  targets: TargetResult[];
  /** The versions that a target gained; without targets, those that the site gained. */
  newVersions?: NewVersion[];
}
