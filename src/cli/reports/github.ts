import type { Finding } from "../../check/results.js";
import { levelOf, type ReportFormat, remarksOn, sentenceOf } from "./report.js";
import { summaryOf } from "./text.js";

// Text from a manifest must not end its workflow command and start another.
const escapedData = (text: string): string => text.replace(/[%\r\n]/g, encodeURIComponent);
const escapedProperty = (text: string): string => text.replace(/[%\r\n:,]/g, encodeURIComponent);

/** Workflow commands, which GitHub Actions shows on the lines of a pull request. */
export const githubReport: ReportFormat = (releases) => {
  function annotation(finding: Finding): string {
    const place = `file=${escapedProperty(finding.file)},line=${finding.line},col=${finding.column}`;
    return `::${levelOf(finding)} ${place},title=kubeschemas ${finding.code}::${escapedData(sentenceOf(finding, releases))}`;
  }
  return {
    add: (result) => remarksOn(result).map(annotation),
    end: (counts) => [summaryOf(counts, releases)],
  };
};
