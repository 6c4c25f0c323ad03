import type { RuleCoverage } from "../indexes/facts-notice.js";
import type { Problem, ProblemCode, Verdict } from "./problem.js";

const KNOWLEDGE: Record<RuleCoverage, number> = { none: 0, lasting: 1, inherited: 2, all: 3 };

/** What any release knows from its spec alone, and what is said only of a release for which it is certain. */
const FROM_THE_SPEC: readonly ProblemCode[] = [
  "unknown-field",
  "wrong-type",
  "not-served",
  "no-schema",
  "deprecated-api",
  "off-by-default",
  "dropped-field",
];

const hasSchema = (verdict: Verdict): verdict is Problem[] =>
  verdict !== "waived" && !verdict.some(({ code }) => code === "not-served" || code === "no-schema");

/**
 * A step that knows fewer of its server's rules than an earlier one cannot tell that a rule is gone. So it keeps what
 * the last step that knew more has found.
 */
export function withLastingProblems(verdicts: Verdict[], coverages: readonly (RuleCoverage | undefined)[]): Verdict[] {
  const knowledge = coverages.map((coverage) => KNOWLEDGE[coverage ?? "all"]);
  const results: Verdict[] = [];
  for (const [step, verdict] of verdicts.entries()) {
    const wiserStep = knowledge.slice(0, step).findLastIndex((each) => each > (knowledge[step] ?? 0));
    const earlier = wiserStep < 0 ? undefined : results[wiserStep];
    const kept = Array.isArray(earlier) ? earlier.filter(({ code }) => !FROM_THE_SPEC.includes(code)) : [];
    results.push(kept.length > 0 && hasSchema(verdict) ? [...verdict, ...kept] : verdict);
  }
  return results;
}
