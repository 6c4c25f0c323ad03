import { plural } from "../../base/text.js";
import type { Counts, Result, Unseen } from "../../check/results.js";

const REMEDIES: Record<Unseen["reason"], string> = {
  remote: "--allow-remote downloads what is remote",
  variable: "--var gives a variable",
  plugin: "--allow-plugins runs Kustomize's plugins",
  cluster: "pipe in what only the cluster can render",
  "other-repository": "run this in the other repositories too",
  unsupported: "pipe in what other tools render",
};

export const remedyFor = ({ reason }: Unseen): string => REMEDIES[reason];

/** The last line of a report. It has no text of the user's but the names of collections. */
export class Summary {
  private readonly remedies = new Set<string>();

  constructor(private readonly releases: readonly string[]) {}

  add(result: Result): void {
    if (result.type === "unseen") this.remedies.add(remedyFor(result));
  }

  line(counts: Counts): string {
    const { releases } = this;
    const span = releases.length > 1 ? `${releases[0]} to ${releases.at(-1)}` : releases[0];
    const parts = [
      `${counts.valid} valid`,
      `${counts.invalid} invalid`,
      counts.waived > 0 && `${counts.waived} waived`,
      counts.warnings > 0 && plural(counts.warnings, "warning"),
      counts.unchecked > 0 && `${counts.unchecked} unchecked`,
      counts.ignored > 0 && `${plural(counts.ignored, "finding")} ignored`,
      counts.unrendered > 0 && `${counts.unrendered} not rendered`,
      counts.skipped > 0 && `${plural(counts.skipped, "other file")} skipped`,
      counts.unreadable > 0 && `${plural(counts.unreadable, "input")} unreadable`,
      counts.uncompared > 0 && `${plural(counts.uncompared, "part")} of the base not compared`,
      counts.unseen > 0 && `${counts.unseen} unseen (${[...this.remedies].join("; ")})`,
    ];
    return `${plural(counts.resources, "resource")}${span ? ` against ${span}` : ""}: ${parts.filter(Boolean).join(", ")}`;
  }
}
