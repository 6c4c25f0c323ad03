import { plural } from "../../base/text.js";
import { checkoutPath, type Level, levelOf, lineOf, type ReportFormat, remarksOn, sentenceOf } from "./report.js";
import { Summary } from "./summary.js";

// Text from a manifest must not end its workflow command and start another.
const escapedData = (text: string): string => text.replace(/[%\r\n]/g, encodeURIComponent);
const escapedProperty = (text: string): string => text.replace(/[%\r\n:,]/g, encodeURIComponent);

/** The runner keeps ten annotations of each level for a step (ExecutionContext.cs), and logs the rest with no place. */
const ANNOTATIONS = 10;

/** Workflow commands, which GitHub Actions shows on the lines of a pull request. */
export const githubReport: ReportFormat = (releases) => {
  const summary = new Summary(releases);
  const counts = { error: 0, warning: 0, notice: 0 };
  /** The last annotation of a level waits, since it may have to tell of the rest. */
  const last = new Map<Level, { command: string; line: string }>();

  function annotate(level: Level, properties: string, message: string, logged: string): string[] {
    const command = `::${level} ${properties}::${escapedData(message)}`;
    // The runner also takes `##[` anywhere in a line for a command.
    const line = `${level}: ${logged}`.replaceAll("##[", "# #[");
    counts[level]++;
    if (counts[level] === ANNOTATIONS) last.set(level, { command, line });
    return counts[level] < ANNOTATIONS ? [command] : counts[level] > ANNOTATIONS ? [line] : [];
  }

  function rest(level: Level, { command, line }: { command: string; line: string }): string[] {
    if (counts[level] === ANNOTATIONS) return [command];
    const more = plural(counts[level] - ANNOTATIONS + 1, `more ${level}`);
    return [
      line,
      `::${level} title=kubeschemas::${more} are in the log, since GitHub shows only ${ANNOTATIONS} annotations`,
    ];
  }

  return {
    add(result) {
      summary.add(result);
      if (result.type === "unreadable") {
        const file = result.input ? `file=${escapedProperty(result.input)},` : "";
        return annotate("error", `${file}title=kubeschemas unreadable`, result.message, result.message);
      }
      if (result.type === "uncompared")
        return annotate("notice", "title=kubeschemas base", result.message, result.message);
      return remarksOn(result).flatMap((remark) => {
        const place = `file=${escapedProperty(checkoutPath(remark.file))},line=${remark.line},col=${remark.column}`;
        const properties = `${place},title=kubeschemas ${remark.code}`;
        return annotate(levelOf(remark), properties, sentenceOf(remark, releases), lineOf(remark, releases));
      });
    },
    end: (totals) => [...[...last].flatMap(([level, held]) => rest(level, held)), summary.line(totals)],
  };
};
