import { checkAdmission } from "./admission/pass.js";
import { checkCrd } from "./crd/pass.js";
import { warnOfDeprecation } from "./deprecated-kind.js";
import { applyGates } from "./gates/pass.js";
import { runNamedChecks } from "./named/run.js";
import { dependsOn, isRefusal, type Problem } from "./problem.js";
import { checkAgainstSchema, refuseTooDeep, suggestOtherVersion } from "./schema/passes.js";
import { adding, type Pass, type Subject } from "./subject.js";
import { checkApply } from "./updates/apply.js";
import { checkUpdate } from "./updates/pass.js";

const checkNamed: Pass = async (subject) => {
  const { schema, value, problems } = subject;
  return adding(subject, await runNamedChecks(schema.matcher.root, value, problems.filter(isRefusal)));
};

const checkCelRules: Pass = (subject) => (subject.schema.hasRules ? evaluateRules(subject) : undefined);

const evaluateRules: Pass = async (subject) => {
  const { schema, value, problems, unresolved } = subject;
  // CEL takes longer to load than all the rest, and most runs need none.
  const { checkRules } = await import("./cel-rules.js");
  const unknown = unresolved.map((path): Problem => ({ path, code: "unchecked", message: "" }));
  return adding(subject, checkRules(schema.matcher.root, value, [...problems, ...unknown]));
};

const restoreAsWritten: Pass = ({ restore, problems }) => restore && { problems: restore(problems) };

const dropUnresolved: Pass = ({ problems, unresolved }) =>
  unresolved.length > 0
    ? { problems: problems.filter((problem) => !unresolved.some((path) => dependsOn(problem, path))) }
    : undefined;

/**
 * The order is the server's: it decodes a resource, validates it, and only then asks admission. Each pass sees what
 * those before it found, so that one mistake is told once.
 */
const PASSES: readonly Pass[] = [
  refuseTooDeep,
  applyGates,
  checkAgainstSchema,
  checkNamed,
  checkCelRules,
  suggestOtherVersion,
  checkCrd,
  checkApply,
  checkUpdate,
  checkAdmission,
  restoreAsWritten,
  dropUnresolved,
  warnOfDeprecation,
];

export async function runPasses(start: Subject): Promise<Problem[]> {
  let subject = start;
  for (const pass of PASSES) {
    const outcome = pass(subject);
    // Most passes need not wait, and an `await` for each would show in a run of thousands.
    const revision = outcome instanceof Promise ? await outcome : outcome;
    if (revision) subject = { ...subject, ...revision };
    if (revision?.isFinal) break;
  }
  return [...subject.problems];
}
