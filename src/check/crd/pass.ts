import { type FieldPath, isWithin, overlapsAny } from "../../base/path.js";
import { CRD_KIND } from "../input-crds.js";
import { isWarning } from "../problem.js";
import { adding, type Pass } from "../subject.js";

/** What the server refuses in a CRD, beyond the mistakes that its schema has found. */
export const checkCrd: Pass = (subject) => {
  const { apiVersion, kind } = subject.value;
  return kind === CRD_KIND && apiVersion.startsWith("apiextensions.k8s.io/") ? addFaults(subject) : undefined;
};

const addFaults: Pass = async (subject) => {
  const { value, step, problems, unresolved } = subject;
  const settled = [...problems.filter((problem) => !isWarning(problem)).map(({ path }) => path), ...unresolved];
  const { crdProblems } = await import("./index.js");
  const faults = await crdProblems(value, step.name);
  return adding(
    subject,
    faults.filter(({ path }) => !settled.some((other) => mayFollowFrom(path, other))),
  );
};

function mayFollowFrom(path: FieldPath, mistake: FieldPath): boolean {
  // The keywords of one schema depend on each other, as `type: array` and `items` do.
  const isInSchema = mistake.slice(0, -1).includes("openAPIV3Schema");
  const isSibling = path.length === mistake.length && isWithin(path, mistake.slice(0, -1));
  return overlapsAny(path, [mistake]) || (isInSchema && isSibling);
}
