import { groupKind, groupOf } from "../../api/kind-name.js";
import { textsOf } from "../../facts/check.js";
import { Field } from "../../facts/field.js";
import type { Problem } from "../problem.js";
import { givenTo } from "./namesakes.js";
import { BINDING, POLICY } from "./objects.js";
import { allOf, matchedVersion, meetsSelectors } from "./policy-match.js";
import { paramsFor } from "./policy-params.js";
import { type Objection, objectionsOf } from "./policy-run.js";
import { convertedTo, variablesOf, withServiceAccount } from "./policy-view.js";
import type { Request } from "./request.js";

/** A policy, and one of the bindings that put it in force. */
interface Bound {
  name: string;
  policy: Field;
  binding: Field;
}

/** What the ValidatingAdmissionPolicies among the inputs have against a request. */
export async function policyProblems(request: Request): Promise<Problem[]> {
  if (isExempt(request)) return [];
  const bindings = givenTo(request, BINDING).map(({ value }) => new Field(value).get("spec"));
  const problems: Problem[] = [];
  for (const { name, value } of givenTo(request, POLICY)) {
    const policy = new Field(value).get("spec");
    const constraints = policy.get("matchConstraints");
    const version = constraints.get("resourceRules").items.length > 0 && matchedVersion(constraints, request);
    if (!version) continue;
    for (const binding of bindings.filter((each) => each.get("policyName").text === name))
      problems.push(...(await bindingProblems({ name, policy, binding }, version, request)));
  }
  return problems;
}

/** No policy can lock its own kinds, or the questions that a client asks about itself. */
function isExempt({ object }: Request): boolean {
  const group = groupOf(object);
  if (group === "admissionregistration.k8s.io") return object.kind.includes("AdmissionPolicy");
  return group === "authentication.k8s.io" || group === "authorization.k8s.io";
}

async function bindingProblems(bound: Bound, version: string, request: Request): Promise<Problem[]> {
  const { name, policy, binding } = bound;
  const narrowed = binding.get("matchResources");
  const isSelected = allOf([policy.get("matchConstraints"), narrowed].map((match) => meetsSelectors(match, request)));
  if (isSelected === false || !matchedVersion(narrowed, request)) return [];

  const params = await paramsFor(policy, binding, request);
  if (params.type === "unknown") return [unchecked(name, params.reason)];
  if (params.type === "missing") return isSelected === true ? missingParams(bound) : [];
  const converted = await convertedTo(version, request);
  const problems = params.values.flatMap((param) => {
    const mayQuote = !holdsSecret(request, param);
    return certainObjections(policy, converted, request, param).flatMap((each) => told(each, bound, mayQuote));
  });
  if (isSelected === true || problems.length === 0) return problems;
  return [unchecked(name, "its selector rests on labels that only the cluster knows")];
}

/** A Pod is denied for sure only if it is both with and without what its service account adds. */
function certainObjections(policy: Field, converted: Request, request: Request, param: unknown): Objection[] {
  const evaluate = (each: Request): Objection[] =>
    objectionsOf(policy.value as object, variablesOf(each, request.object, param));
  const objections = evaluate(converted);
  const withAccount = objections.length > 0 ? withServiceAccount(converted) : undefined;
  if (!withAccount) return objections;
  const confirmed = evaluate(withAccount);
  const isDenial = ({ type }: Objection): boolean => type !== "unchecked";
  if (confirmed.some(isDenial) && objections.some(isDenial))
    return confirmed.length < objections.length ? confirmed : objections;
  return objections.some(isDenial)
    ? [{ type: "unchecked", path: [], fixed: "it rests on what the Pod's service account adds" }]
    : objections;
}

function holdsSecret({ object, subject }: Request, param: unknown): boolean {
  return (subject.secret?.length ?? 0) > 0 || [object, param].some((each) => groupKind(each) === "/Secret");
}

const unchecked = (name: string, reason: string): Problem => ({
  path: [],
  code: "unchecked",
  message: `the policy ${name} is unchecked: ${reason}`,
});

const ignoresFailures = (policy: Field): boolean => policy.get("failurePolicy").text === "Ignore";

/** The cluster may have them from elsewhere, so this is only a warning. */
function missingParams({ name, policy, binding }: Bound): Problem[] {
  if (ignoresFailures(policy) || binding.get("paramRef", "parameterNotFoundAction").text === "Allow") return [];
  const message = `the policy ${name} denies this unless the cluster has its params, which are not among the inputs`;
  return [{ path: [], code: "admission-warning", message }];
}

function told(
  { type, path, fixed, detail, isOfAudit }: Objection,
  { name, policy, binding }: Bound,
  mayQuote: boolean,
): Problem[] {
  const actions = isOfAudit ? ["Deny"] : textsOf(binding.get("validationActions").items);
  const denies = actions.includes("Deny");
  if ((!denies && !actions.includes("Warn")) || (type === "broken" && ignoresFailures(policy))) return [];
  if (type === "unchecked") return [unchecked(name, fixed)];
  const words = (mayQuote && detail) || fixed;
  return [
    denies
      ? { path, code: "policy", message: `the policy ${name} denies this: ${words}` }
      : { path, code: "admission-warning", message: `the policy ${name} warns: ${words}` },
  ];
}
