import { dependsOn, isRefusal } from "../problem.js";
import { adding, type Pass } from "../subject.js";

/** Pod Security, LimitRanges and policies. As on the server, they are asked only about a resource that is valid. */
export const checkAdmission: Pass = (subject) => {
  const { context, problems, unresolved } = subject;
  if (!context.admission || !context.given.admission.hasAny) return undefined;
  const isInvalid = problems.some((each) => isRefusal(each) && !unresolved.some((path) => dependsOn(each, path)));
  return isInvalid ? undefined : admit(subject);
};

const admit: Pass = async (subject) => {
  const { admissionProblems } = await import("./admit.js");
  return adding(subject, await admissionProblems(subject));
};
