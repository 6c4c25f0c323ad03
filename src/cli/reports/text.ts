import { lineOf, type ReportFormat, remarksOn, titleOf } from "./report.js";
import { Summary } from "./summary.js";

export const textReport: ReportFormat = (releases) => {
  const broken = new Map(releases.map((release): [string, string[]] => [release, []]));
  const summary = new Summary(releases);
  return {
    add(result) {
      summary.add(result);
      if (result.type === "resource" && result.breaksAt)
        broken.get(result.breaksAt)?.push(`${titleOf(result) || "the document"} (${result.file}:${result.line})`);
      return remarksOn(result).map((finding) => lineOf(finding, releases));
    },
    end: (counts) => [...(releases.length > 1 ? stepTable(broken) : []), summary.line(counts)],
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
