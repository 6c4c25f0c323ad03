import { sortTags } from "../api/versions.js";
import { isRefusal, isWarning } from "../check/problem.js";
import type { Finding, ResourceResult } from "../check/results.js";

/** The result as if `dropped` had not been found. A resource whose kind has no schema is waived then, and not valid. */
export function without(result: ResourceResult, dropped: readonly Finding[]): ResourceResult {
  if (dropped.length === 0) return result;
  const gone = new Set(dropped);
  const remains = (finding: Finding): boolean => !gone.has(finding);
  const { breaksAt, ...rest } = result;
  const findings = result.findings.filter(remains);
  const kept = { findings, warnings: result.warnings.filter(remains), unchecked: result.unchecked.filter(remains) };
  if (findings.length > 0)
    return { ...result, ...kept, ...(breaksAt && { breaksAt: firstStepOf(findings) ?? breaksAt }) };
  const hadNoSchema = result.status === "waived" || result.findings.some(({ code }) => WITHOUT_SCHEMA.includes(code));
  return { ...rest, ...kept, status: hadNoSchema ? "waived" : "valid" };
}

/** The result with further findings, warnings and unchecked fields. */
export function withMore(result: ResourceResult, more: readonly Finding[]): ResourceResult {
  if (more.length === 0) return result;
  return {
    ...result,
    status: more.some(isRefusal) ? "invalid" : result.status,
    findings: [...result.findings, ...more.filter(isRefusal)],
    warnings: [...result.warnings, ...more.filter(isWarning)],
    unchecked: [...result.unchecked, ...more.filter(({ code }) => code === "unchecked")],
  };
}

const WITHOUT_SCHEMA: Finding["code"][] = ["syntax", "not-a-manifest", "not-served", "no-schema", "bad-crd"];

const firstStepOf = (findings: readonly Finding[]): string | undefined =>
  sortTags(findings.flatMap(({ releases = [] }) => releases))[0];
