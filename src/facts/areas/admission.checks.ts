import { type Checks, type ExpressionScope, typed } from "../check.js";
import type { Field } from "../field.js";

/** Whether the wildcard of one entry in a rule's resources takes in another entry. */
function covers(wildcard: string, other: string): boolean {
  const [[resource, subresource], [otherResource, otherSubresource]] = [wildcard.split("/"), other.split("/")];
  if (subresource === undefined || otherSubresource === undefined) return false;
  return (subresource === "*" && resource === otherResource) || (resource === "*" && subresource === otherSubresource);
}

const REQUEST = ["object", "oldObject", "request", "namespaceObject"];

function policyExpressions(spec: Field): [Field, ExpressionScope][] {
  const forMessages = spec.get("paramKind").isSet ? [...REQUEST, "params"] : REQUEST;
  const forConditions = [...forMessages, "authorizer"];
  const declared = spec.get("variables").items;
  const listed = (list: string, name: string, scope: ExpressionScope): [Field, ExpressionScope][] =>
    spec
      .get(list)
      .each(name)
      .map((expression) => [expression, scope]);
  // A variable may use only those before it.
  const variables = spec
    .get("variables")
    .each("expression")
    .map((expression, position): [Field, ExpressionScope] => [
      expression,
      { variables: forConditions, declared: declared.slice(0, position) },
    ]);
  const patches = ["applyConfiguration", "jsonPatch"].flatMap((name) => spec.get("mutations").each(name, "expression"));
  return [
    ...variables,
    ...listed("matchConditions", "expression", { variables: forConditions, declared, results: ["bool"] }),
    ...listed("validations", "expression", { variables: forConditions, declared, results: ["bool"] }),
    ...listed("validations", "messageExpression", { variables: forMessages, declared, results: ["string"] }),
    ...listed("auditAnnotations", "valueExpression", {
      variables: forConditions,
      declared,
      results: ["string", "null"],
    }),
    ...patches.map((patch): [Field, ExpressionScope] => [patch, { variables: forConditions, declared, isPatch: true }]),
  ];
}

const webhookConditions = (conditions: Field): [Field, ExpressionScope][] =>
  conditions.each("expression").map((each) => [each, { variables: [...REQUEST, "authorizer"], results: ["bool"] }]);

const MIXED_LIST = [{ name: "a", expression: "object.a in [1, 'b']" }];
const TYPES_AGREE = "Each expression's types agree with those of its variables, and no list or map in it mixes types.";

export const ADMISSION: Checks = {
  "resources-overlap": {
    summary: "No resource is listed after a wildcard that covers it.",
    at: "admissionregistration.{,Named}RuleWithOperations.resources",
    witness: ["pods/*", "pods/log"],
    run({ items }, report) {
      // The server notices a plain name beside "*" only if it is the last plain entry.
      const lastPlain = items.findLast(({ text }) => !text.includes("/"));
      for (const [position, resource] of items.entries()) {
        const wildcard = items.find(({ text }, at) => {
          if (at === position) return false;
          if (text === "*") return resource === lastPlain && resource.text !== "*";
          return at < position && covers(text, resource.text);
        });
        if (wildcard) report(resource, `${resource.quoted} is already covered by ${wildcard.quoted}`, wildcard);
      }
    },
  },
  "webhook-conditions": {
    summary: "Each condition is a CEL expression that gives true or false.",
    at: "admissionregistration.{Mutating,Validating}Webhook.matchConditions",
    witness: [{ name: "a", expression: "object.a ==" }],
    expressions: webhookConditions,
  },
  "webhook-condition-types": {
    summary: TYPES_AGREE,
    since: 29,
    at: "admissionregistration.{Mutating,Validating}Webhook.matchConditions",
    witness: MIXED_LIST,
    expressions: typed(webhookConditions),
  },
  "policy-expressions": {
    summary: "Each expression is CEL, uses only declared variables and gives the right type.",
    at: "admissionregistration.{Mutating,Validating}AdmissionPolicySpec",
    witness: { matchConditions: [{ name: "a", expression: "absent.a == 1" }] },
    expressions: policyExpressions,
  },
  "policy-expression-types": {
    summary: TYPES_AGREE,
    since: 29,
    at: "admissionregistration.{Mutating,Validating}AdmissionPolicySpec",
    witness: { matchConditions: MIXED_LIST },
    expressions: typed(policyExpressions),
  },
  "api-service-name": {
    summary: "The name is the version, a dot and the group.",
    at: "apiregistration.APIService",
    witness: { metadata: { name: "v9.example.com" } },
    run(service, report) {
      const [name, version, group] = [
        service.get("metadata", "name"),
        service.get("spec", "version"),
        service.get("spec", "group"),
      ];
      const wanted = `${version.text}.${group.text}`;
      if (name.text !== wanted)
        report(name, `is ${name.quoted}, but must be "${wanted}", from the version and group`, version, group);
    },
  },
};
