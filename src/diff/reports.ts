import { codeSpan } from "../base/markdown.js";
import { type Phrase, plainText } from "../explain/phrase.js";
import { type Change, type Difference, isKindChange } from "./changes.js";
import { detailOf, reachOf, sectionsOf, subjectOf, summaryOf } from "./wording.js";

function sentenceOf(change: Change): Phrase {
  const detail = detailOf(change);
  return [
    { code: subjectOf(change) },
    ...(detail.length > 0 ? [": ", ...detail] : []),
    ...(isKindChange(change) ? [] : [` (${reachOf(change)})`]),
  ];
}

/** The lines of a report for the terminal. */
export function textReport(difference: Difference): string[] {
  return [
    `${difference.from} to ${difference.to}: ${summaryOf(difference)}`,
    ...sectionsOf(difference.changes).flatMap(({ title, groups }) => [
      "",
      title,
      ...groups.flatMap(({ heading, changes }) => [
        `  ${heading}`,
        ...changes.map((change) => `    ${plainText(sentenceOf(change))}`),
      ]),
    ]),
  ];
}

/** The lines of a report for a pull request or a job summary. */
export function markdownReport(difference: Difference): string[] {
  const markdown = (phrase: Phrase): string =>
    phrase.map((part) => (typeof part === "string" ? escaped(part) : codeSpan(part.code))).join("");
  return [
    `# ${escaped(`${difference.from} to ${difference.to}: ${summaryOf(difference)}`)}`,
    ...sectionsOf(difference.changes).flatMap(({ title, groups }) => [
      "",
      `## ${title}`,
      ...groups.flatMap(({ heading, changes }) => [
        "",
        `### ${heading}`,
        "",
        ...changes.map((change) => `- ${markdown(sentenceOf(change))}`),
      ]),
    ]),
  ];
}

const escaped = (text: string): string => text.replace(/[\\`*_[\]<>&~]/g, "\\$&");
