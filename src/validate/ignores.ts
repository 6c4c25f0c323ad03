import { isNamedBy } from "../check/missing-kind.js";
import type { Finding, Result } from "../check/results.js";
import { globMatcher } from "../inputs/globs.js";
import type { IgnoreRule } from "./options.js";
import { without } from "./revise.js";

/** Takes the findings that rules name out of results, and remembers which rules did so. */
export class Ignores {
  private readonly tests: Map<IgnoreRule, (finding: Finding) => boolean>;
  private readonly matched = new Set<IgnoreRule>();

  constructor(rules: readonly IgnoreRule[], root: string | undefined) {
    this.tests = new Map(rules.map((rule) => [rule, testOf(rule, root)]));
  }

  apply(result: Result): Result {
    if (this.tests.size === 0) return result;
    if (result.type === "unrendered") return this.matches(result) ? { ...result, isIgnored: true } : result;
    if (result.type === "change") {
      const ignored = result.warnings.filter((each) => this.matches(each));
      return { ...result, warnings: result.warnings.filter((each) => !ignored.includes(each)), ignored };
    }
    if (result.type !== "resource") return result;
    const ignored = [...result.findings, ...result.warnings, ...result.unchecked].filter((each) => this.matches(each));
    return ignored.length > 0 ? { ...without(result, ignored), ignored } : result;
  }

  unmatched(): IgnoreRule[] {
    return [...this.tests.keys()].filter((rule) => !this.matched.has(rule));
  }

  private matches(finding: Finding): boolean {
    const rules = [...this.tests].filter(([, test]) => test(finding));
    for (const [rule] of rules) this.matched.add(rule);
    return rules.length > 0;
  }
}

function testOf(
  { file, kind, name, field, code }: IgnoreRule,
  root: string | undefined,
): (finding: Finding) => boolean {
  const isFile = globMatcher([file ?? "**"], root);
  const fields = field === undefined ? undefined : fieldPattern(field);
  return (finding) =>
    (code === undefined || code === finding.code) &&
    (name === undefined || name === finding.name) &&
    (kind === undefined || isNamedBy(kind, { apiVersion: finding.apiVersion ?? "", kind: finding.kind ?? "" })) &&
    (fields === undefined || fields.test(finding.path)) &&
    isFile(finding.file);
}

/** `*` is any one key or position. */
function fieldPattern(field: string): RegExp {
  const body = field.replace(/\[\*\]|\.?\*|\W/g, (text) => (text.includes("*") ? ANY_STEP : `\\${text}`));
  return new RegExp(`^${body}($|[.[])`);
}

const ANY_STEP = String.raw`(?:\[[^\]]*\]|(?:^|\.)[\w$-]+)`;
