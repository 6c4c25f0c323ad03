import { plural } from "../../base/text.js";
import type { Counts } from "../../check/results.js";
import { lineOf, type ReportFormat, remarksOn, titleOf } from "./report.js";

export const textReport: ReportFormat = (releases) => {
  const broken = new Map(releases.map((release): [string, string[]] => [release, []]));
  return {
    add(result) {
      if (result.type === "resource" && result.breaksAt)
        broken.get(result.breaksAt)?.push(`${titleOf(result) || "the document"} (${result.file}:${result.line})`);
      return remarksOn(result).map((finding) => lineOf(finding, releases));
    },
    end: (counts) => [...(releases.length > 1 ? stepTable(broken) : []), summaryOf(counts, releases)],
  };
};

/** Which step is the first to reject which resource. */
function stepTable(broken: ReadonlyMap<string, string[]>): string[] {
  const width = Math.max(...[...broken.keys()].map((release) => release.length));
  return [...broken].flatMap(([release, resources], step) => {
    const lines = resources.map((resource) => `${step === 0 ? "already rejects" : "breaks"} ${resource}`);
    const quiet = step === 0 ? "rejects nothing" : "breaks nothing new";
    return (lines.length > 0 ? lines : [quiet]).map((line) => `${release.padEnd(width)}  ${line}`);
  });
}

export function summaryOf(counts: Counts, releases: readonly string[]): string {
  const span = releases.length > 1 ? `${releases[0]} to ${releases.at(-1)}` : releases[0];
  const parts = [
    `${counts.valid} valid`,
    `${counts.invalid} invalid`,
    counts.waived > 0 && `${counts.waived} waived`,
    counts.warnings > 0 && plural(counts.warnings, "warning"),
    counts.unchecked > 0 && `${plural(counts.unchecked, "rule")} unchecked`,
    counts.ignored > 0 && `${plural(counts.ignored, "finding")} ignored`,
    counts.unrendered > 0 && `${counts.unrendered} not rendered`,
    counts.unseen > 0 && `${counts.unseen} unseen`,
    counts.skipped > 0 && `${plural(counts.skipped, "other file")} skipped`,
    counts.unreadable > 0 && `${plural(counts.unreadable, "input")} unreadable`,
  ];
  return `${plural(counts.resources, "resource")}${span ? ` against ${span}` : ""}: ${parts.filter(Boolean).join(", ")}`;
}
