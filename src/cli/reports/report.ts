import { minorOf } from "../../api/versions.js";
import { isWarning } from "../../check/problem.js";
import type { Counts, Finding, ResourceName, Result } from "../../check/results.js";

/** Turns results into lines of output: some as they come, the rest at the end. */
export interface Report {
  add(result: Result): string[];
  /** `hasPassed` says whether the exit status is 0. */
  end(counts: Counts, hasPassed: boolean): string[];
}

/** `releases` are the steps that were checked, and `used` what gave further kinds. */
export type ReportFormat = (releases: readonly string[], used?: readonly string[]) => Report;

/** All that there is to say of a result at a place in a file, the gravest first. */
export function remarksOn(result: Result): Finding[] {
  if (result.type === "unrendered") return result.isIgnored ? [] : [result];
  return result.type === "resource" ? [...result.findings, ...result.warnings, ...result.unchecked] : [];
}

export function jsonLines(value: unknown): string[] {
  // JSON leaves these control characters as they are, and the terminal's own escape for them is not JSON.
  return JSON.stringify(value, null, 2)
    .replace(/[\x7f-\x9f]/g, (control) => `\\u00${control.charCodeAt(0).toString(16)}`)
    .split("\n");
}

export function levelOf(finding: Finding): "error" | "warning" | "notice" {
  if (finding.code === "unchecked") return "notice";
  return isWarning(finding) ? "warning" : "error";
}

/** "Deployment shop/web". */
export function titleOf({ kind, name, namespace }: ResourceName): string {
  return [kind, namespace && name ? `${namespace}/${name}` : name].filter(Boolean).join(" ");
}

/** A finding without its place in the file: the resource, the step if it matters, the field and the sentence. */
export function sentenceOf(finding: Finding, releases: readonly string[]): string {
  if (finding.code === "unrendered") return `not rendered: ${finding.message}`;
  return [titleOf(finding), stepsOf(finding, releases), finding.path, finding.message].filter(Boolean).join(": ");
}

function stepsOf(finding: Finding, releases: readonly string[]): string {
  const failing = finding.releases ?? [];
  const [first = "", last = ""] = [failing[0], failing.at(-1)];
  if (failing.length === 0 || failing.length === releases.length) return "";
  if (first !== releases[0]) return `${isWarning(finding) ? "from" : "breaks at"} ${minorOf(first)}`;
  return last === releases.at(-1) ? `in ${failing.map(minorOf).join(", ")}` : `up to ${minorOf(last)}`;
}

export const lineOf = (finding: Finding, releases: readonly string[]): string =>
  `${finding.file}:${finding.line}:${finding.column}: ${isWarning(finding) ? "warning: " : ""}${sentenceOf(finding, releases)}`;
