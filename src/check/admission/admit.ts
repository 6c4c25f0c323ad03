import { isRefusal, type Problem } from "../problem.js";
import type { Subject } from "../subject.js";
import { applyLimitRanges } from "./limit-ranges.js";
import { POLICY } from "./objects.js";
import { podSecurityProblems } from "./pod-security.js";
import { type Request, requestFor } from "./request.js";
import { type Offspring, offspringOf } from "./workloads.js";

/** What admission says of a resource, and of the Pods and claims that its controller would go on to make. */
export async function admissionProblems(subject: Subject): Promise<Problem[]> {
  const request = requestFor(subject);
  const own = await answerTo(request);
  if (own.some(isRefusal)) return own;
  const problems = [...own];
  for (const offspring of offspringOf(request))
    problems.push(...(await answerTo(offspring.request)).map((problem) => atWorkload(problem, offspring)));
  return problems;
}

/** A LimitRange goes first, since the others see the amounts that it fills in. */
async function answerTo(request: Request): Promise<Problem[]> {
  const { object, problems } = applyLimitRanges(request);
  const limited = { ...request, object };
  const found = [...problems, ...podSecurityProblems(limited)];
  if (request.subject.context.given.admission.all(POLICY).length === 0) return found;
  // CEL takes longer to load than all the rest.
  const { policyProblems } = await import("./policies.js");
  return [...found, ...(await policyProblems(limited))];
}

/** The workload itself is accepted, so a refusal of what it makes is a warning. */
function atWorkload(problem: Problem, { template, noun }: Offspring): Problem {
  const path = [...template, ...problem.path];
  if (!isRefusal(problem)) return { ...problem, path };
  return { path, code: "pods-refused", message: `its ${noun} would be refused: ${problem.message}` };
}
