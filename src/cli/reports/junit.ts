import type { ResourceResult } from "../../check/results.js";
import { lineOf, type ReportFormat, remarksOn, sentenceOf, titleOf } from "./report.js";

/** XML has no way to write most control characters, a lone surrogate or U+FFFF. */
const escaped = (text: string): string =>
  text.replace(/[\p{Cc}\p{Cs}\ufffe\uffff]/gu, " ").replace(/[<>&"]/g, (mark) => `&#${mark.charCodeAt(0)};`);

function element(name: string, attributes: Record<string, string | number>, content = ""): string {
  const written = Object.entries(attributes).map(([key, value]) => ` ${key}="${escaped(String(value))}"`);
  return `<${name}${written.join("")}${content ? `>${content}</${name}>` : "/>"}`;
}

/** A test case for each resource. Readers expect at most one failure in a case, so it lists all the findings. */
function testCase(result: ResourceResult, releases: readonly string[]): string {
  const { file, line, findings, status } = result;
  const notes = [...result.warnings, ...result.unchecked];
  const lines = (list: typeof findings): string => list.map((each) => escaped(lineOf(each, releases))).join("&#10;");
  const [first] = findings;
  const content = [
    first && element("failure", { message: sentenceOf(first, releases), type: first.code }, lines(findings)),
    !first && status === "invalid" && element("failure", { message: "has a mistake that another case reports" }),
    status === "waived" && element("skipped", { message: "its kind has no schema, and is waived" }),
    notes.length > 0 && element("system-out", {}, lines(notes)),
  ];
  const name = titleOf(result) || `the document at line ${line}`;
  return element("testcase", { classname: file, name, file, line }, content.filter(Boolean).join(""));
}

export const junitReport: ReportFormat = (releases) => {
  const cases: string[] = [];
  let errors = 0;
  function addError(message: string): void {
    cases.push(element("testcase", { classname: "inputs", name: message }, element("error", { message })));
    errors++;
  }
  return {
    add(result) {
      if (result.type === "resource") cases.push(testCase(result, releases));
      if (result.type === "unreadable") addError(result.message);
      if (result.type === "unrendered" && !result.isIgnored) addError(lineOf(result, releases));
      if (result.type === "unseen" || result.type === "change") {
        for (const remark of remarksOn(result)) {
          const message = lineOf(remark, releases);
          const content =
            result.type === "unseen" ? element("skipped", { message }) : element("system-out", {}, escaped(message));
          cases.push(element("testcase", { classname: remark.file, name: titleOf(remark) || remark.code }, content));
        }
      }
      return [];
    },
    end({ invalid, waived, unseen }) {
      const totals = `tests="${cases.length}" failures="${invalid}" errors="${errors}" skipped="${waived + unseen}"`;
      return [
        '<?xml version="1.0" encoding="UTF-8"?>',
        `<testsuites name="kubeschemas" ${totals}>`,
        `  <testsuite name="${escaped(releases.join(", ") || "custom resources")}" ${totals}>`,
        ...cases.map((each) => `    ${each}`),
        "  </testsuite>",
        "</testsuites>",
      ];
    },
  };
};
