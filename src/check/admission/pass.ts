import { isRefusal } from "../problem.js";
import { adding, type Pass } from "../subject.js";

/** Pod Security, LimitRanges and policies. As on the server, they are asked only about a resource that is valid. */
export const checkAdmission: Pass = (subject) => {
  const { context, problems } = subject;
  return context.admission && context.given.admission.hasAny && !problems.some(isRefusal) ? admit(subject) : undefined;
};

const admit: Pass = async (subject) => {
  const { admissionProblems } = await import("./admit.js");
  return adding(subject, await admissionProblems(subject));
};
