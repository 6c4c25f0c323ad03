import { existsSync } from "node:fs";
import { relative } from "node:path";
import { minorOf } from "../../api/versions.js";
import { series } from "../../base/text.js";
import { isWarning } from "../../check/problem.js";
import type { Counts, Finding, ResourceName, Result } from "../../check/results.js";
import { describeRuns, holdsToTheEnd } from "../../check/runs.js";
import { isBelow, realPath } from "../../io/boundary.js";

/** Turns results into lines of output: some as they come, the rest at the end. */
export interface Reporter {
  add(result: Result): string[];
  /** `hasPassed` says whether the exit status is 0. */
  end(counts: Counts, hasPassed: boolean): string[];
}

/** `releases` are the steps that were checked, and `used` what gave further kinds. */
export type ReportFormat = (releases: readonly string[], used?: readonly string[]) => Reporter;

/** What a report says at a place in a file. */
export type Remark = Omit<Finding, "code"> & { code: Finding["code"] | "unseen" };

export type Level = "error" | "warning" | "notice";

/** The gravest come first. */
export function remarksOn(result: Result): Remark[] {
  if (result.type === "unrendered") return result.isIgnored ? [] : [result];
  if (result.type === "unseen") return [{ ...result, path: "", code: "unseen" }];
  if (result.type === "change") return result.warnings;
  return result.type === "resource" ? [...result.findings, ...result.warnings, ...result.unchecked] : [];
}

/** GitHub finds a file by its path from the checkout, which is the working folder, and shows none behind a link. */
export function checkoutPath(file: string): string {
  if (!existsSync(file)) return file;
  const path = realPath(file);
  return isBelow(path, process.cwd()) ? relative("", path) : path;
}

export function jsonLines(value: unknown): string[] {
  // JSON leaves these control characters as they are, and the terminal's own escape for them is not JSON.
  return JSON.stringify(value, null, 2)
    .replace(/[\x7f-\x9f]/g, (control) => `\\u00${control.charCodeAt(0).toString(16)}`)
    .split("\n");
}

export function levelOf({ code }: Remark): Level {
  if (code === "unchecked" || code === "unseen") return "notice";
  return isWarning({ code }) ? "warning" : "error";
}

/** "Deployment shop/web". */
export function titleOf({ kind, name, namespace }: ResourceName): string {
  return [kind, namespace && name ? `${namespace}/${name}` : name].filter(Boolean).join(" ");
}

/** A finding without its place in the file: the resource, the step if it matters, the field and the sentence. */
export function sentenceOf(finding: Remark, releases: readonly string[]): string {
  if (finding.code === "unrendered") return `not rendered: ${finding.message}`;
  const clusters = finding.clusters && `in ${series(finding.clusters, "and")}`;
  const field = finding.code === "unseen" ? "unseen" : finding.path;
  return [titleOf(finding), clusters, stepsOf(finding, releases), field, finding.message].filter(Boolean).join(": ");
}

function stepsOf(finding: Remark, releases: readonly string[]): string {
  const holding = finding.releases ?? [];
  const [first = "", last = ""] = [holding[0], holding.at(-1)];
  // The steps of a project's span are not among the releases.
  if (holding.length > 0 && !releases.includes(first)) return `in ${[...new Set([first, last])].join(" to ")}`;
  const runs = describeRuns(holding, releases);
  const breaks = runs && levelOf(finding) === "error" && holdsToTheEnd(holding, releases);
  return breaks ? `breaks at ${minorOf(first)}` : runs;
}

export const lineOf = (finding: Remark, releases: readonly string[]): string =>
  `${finding.file}:${finding.line}:${finding.column}: ${levelOf(finding) === "warning" ? "warning: " : ""}${sentenceOf(finding, releases)}`;
