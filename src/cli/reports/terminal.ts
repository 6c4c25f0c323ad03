import { styleText } from "node:util";
import { plural } from "../../base/text.js";
import { oneLine } from "../terminal.js";
import { levelOf, type Remark, type ReportFormat, remarksOn, sentenceOf } from "./report.js";
import { textReport } from "./text.js";

type Style = "red" | "yellow" | "cyan" | "green" | "bold" | "dim";

const COLOURS = { error: "red", warning: "yellow", notice: "cyan" } as const;
/** How much of a long line is shown before and after the place. */
const BEFORE = 60;
const AFTER = 80;

/** One cause gives many of these, so each message is told once, with a count of what it holds for. */
const GROUPED = new Map([
  ["no-schema", "resource"],
  ["unchecked", "field"],
  ["unseen", "place"],
]);

/** Text for a person to read. Every line is safe to print as it is. */
export const terminalReport: ReportFormat = (releases) => {
  const text = textReport(releases);
  const grouped = new Map<string, { first: Remark; count: number }>();
  function linesFor(finding: Remark): string[] {
    if (!GROUPED.has(finding.code))
      return [headingOf(finding, sentenceOf(finding, releases)), ...excerptOf(finding), ""];
    const { first, count } = grouped.get(finding.message) ?? { first: finding, count: 0 };
    grouped.set(finding.message, { first, count: count + 1 });
    return [];
  }
  return {
    add(result) {
      text.add(result);
      return remarksOn(result).flatMap(linesFor);
    },
    end(counts, hasPassed) {
      const kinds = [...grouped.values()].map(({ first, count }) =>
        headingOf(
          first,
          `${first.code === "no-schema" ? first.message : sentenceOf(first, releases)} (${plural(count, GROUPED.get(first.code) ?? "")})`,
        ),
      );
      const steps = text.end(counts, hasPassed);
      const summary = steps.pop() ?? "";
      return [...kinds, ...steps.map(oneLine), styled(hasPassed ? "green" : "red", summary)];
    },
  };
};

function styled(style: Style, text: string): string {
  const hasColour = !process.env.NO_COLOR && process.env.TERM !== "dumb";
  return hasColour ? styleText(style, oneLine(text), { validateStream: false }) : oneLine(text);
}

function headingOf(finding: Remark, sentence: string): string {
  const level = levelOf(finding);
  const place = styled("bold", `${finding.file}:${finding.line}:${finding.column}:`);
  return `${place} ${styled(COLOURS[level], `${level}:`)} ${oneLine(sentence)}`;
}

/** The line of the source, with a mark under the key or the item. */
function excerptOf(finding: Remark): string[] {
  const { sourceLine, line, column } = finding;
  if (!sourceLine?.trim()) return [];
  const at = column - 1;
  const cut = (start: number, end: number): string => oneLine(sourceLine.slice(start, end).replaceAll("\t", " "));
  const before = (at > BEFORE ? "…" : "") + cut(Math.max(0, at - BEFORE), at);
  const after = cut(at, at + AFTER) + (sourceLine.length > at + AFTER ? "…" : "");
  const word = /^(?:"[^"]*"|[^\s:,\]}]+)/.exec(after)?.[0] ?? " ";
  const gutter = (label: string): string => styled("dim", `${label.padStart(String(line).length + 2)} |`);
  const mark = styled(COLOURS[levelOf(finding)], "^".repeat(word.length));
  return [`${gutter(String(line))} ${before}${after}`, `${gutter("")} ${" ".repeat(before.length)}${mark}`];
}
