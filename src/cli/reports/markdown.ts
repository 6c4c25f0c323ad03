import { codeSpan } from "../../base/markdown.js";
import { plural } from "../../base/text.js";
import type { Change, ChangedField } from "../../check/results.js";
import { oneLine } from "../terminal.js";
import { levelOf, type Remark, type ReportFormat, remarksOn, sentenceOf, titleOf } from "./report.js";
import { Summary } from "./summary.js";

/** A comment holds 65,536 characters, and a job's summary 1 MiB. The rest is for the headings. */
const ROOM_BYTES = 62_000;
/** What each later section is sure to get. */
const RESERVED_BYTES = 3000;
const SPAN_CHARACTERS = 500;
const FIELDS_SHOWN = 20;

const HEADINGS = {
  error: "Findings",
  warning: "Warnings",
  unseen: "Unseen",
  uncompared: "Not compared",
  added: "Added",
  removed: "Removed",
  changed: "Changed",
  notice: "Unchecked",
};

/** All text of the user's goes through this. */
function text(value: string): string {
  const line = oneLine(value);
  return codeSpan(line.length > SPAN_CHARACTERS ? `${line.slice(0, SPAN_CHARACTERS)}…` : line);
}

/** A summary for a pull request. */
export const markdownReport: ReportFormat = (releases) => {
  const summary = new Summary(releases);
  const sections = new Map(Object.keys(HEADINGS).map((name) => [name as keyof typeof HEADINGS, [] as string[][]]));
  const add = (section: keyof typeof HEADINGS, lines: string[]): void => void sections.get(section)?.push(lines);
  const remarkItem = (remark: Remark): string =>
    `- ${text(`${remark.file}:${remark.line}`)}: ${text(sentenceOf(remark, releases))}`;
  return {
    add(result) {
      summary.add(result);
      if (result.type === "unreadable") add("error", [`- ${text(result.message)}`]);
      if (result.type === "uncompared") add("uncompared", [`- ${text(result.message)}`]);
      if (result.type === "change") add(result.action, changeItem(result));
      for (const remark of remarksOn(result))
        add(remark.code === "unseen" ? "unseen" : levelOf(remark), [remarkItem(remark)]);
      return [];
    },
    end(counts, hasPassed) {
      const filled = [...sections].filter(([, items]) => items.length > 0);
      let room = ROOM_BYTES;
      const body = filled.flatMap(([name, items], position) => {
        const lines = fitted(items, room - RESERVED_BYTES * (filled.length - position - 1));
        room -= bytesOf(lines);
        return ["", `### ${HEADINGS[name]} (${items.length})`, "", ...lines];
      });
      return [`## kubeschemas: ${hasPassed ? "passed" : "failed"}`, "", summary.line(counts), ...body];
    },
  };
};

function changeItem(change: Change): string[] {
  const { fields, cluster, file } = change;
  const more = fields.length > FIELDS_SHOWN ? [`  - and ${plural(fields.length - FIELDS_SHOWN, "more field")}`] : [];
  const heading = `- ${text(titleOf(change))}${cluster ? ` in ${text(cluster)}` : ""} (${text(file)})`;
  return [heading, ...fields.slice(0, FIELDS_SHOWN).map(fieldItem), ...more];
}

function fieldItem({ path, before, after }: ChangedField): string {
  if (before === undefined) return `  - ${text(path)}: set to ${text(after ?? "")}`;
  return `  - ${text(path)}: ${after === undefined ? `removed, was ${text(before)}` : `${text(before)} → ${text(after)}`}`;
}

const bytesOf = (lines: readonly string[]): number => Buffer.byteLength(lines.join("\n")) + 1;

/** The lines of the first items, as many as there is room for. */
function fitted(items: readonly string[][], room: number): string[] {
  let used = 0;
  const end = items.findIndex((item) => {
    used += bytesOf(item);
    return used > room;
  });
  return end < 0
    ? items.flat()
    : [...items.slice(0, end).flat(), `- and ${items.length - end} more; \`--json\` has all`];
}
