import { type Checks, type ExpressionScope, reportRepeats } from "./check.js";
import type { Field } from "./field.js";
import { isDnsSubdomain } from "./names.js";

const CLIENT = "{admissionregistration,apiextensions}";

/** The parts of a URL, as RFC 3986 splits them. */
const URL_PARTS = /^[^:/?#]+:\/\/([^/?#]*)([^?#]*)(?:\?([^#]*))?(?:#(.*))?$/s;

function urlFault(url: string): string | undefined {
  const [whole, authority = "", path = "", query, fragment] = URL_PARTS.exec(url) ?? [];
  if (!whole) return undefined;
  if (authority === "") return "needs a host";
  if (authority.includes("@")) return "cannot have a user or a password";
  if (query) return "cannot have a query";
  if (fragment) return "cannot have a fragment";
  if (/[\s{}|\\^`]/.test(authority)) return "has a character that no host name can have";
  if (!/^(\[.*\]|[^:]*|.*(?=:))(:\d*)?$/.test(authority)) return "has a port that is not a number";
  return /%(?![0-9a-f]{2})/i.test(path) ? "has a '%' without two hex digits" : undefined;
}

/** Whether the wildcard of one entry in a rule's resources takes in another entry. */
function covers(wildcard: string, other: string): boolean {
  if (wildcard === "*/*") return true;
  const [[resource, subresource], [otherResource, otherSubresource]] = [wildcard.split("/"), other.split("/")];
  if (subresource === undefined || otherSubresource === undefined) return false;
  return (subresource === "*" && resource === otherResource) || (resource === "*" && subresource === otherSubresource);
}

const REQUEST = ["object", "oldObject", "request", "namespaceObject", "variables"];
const AUTHORIZER = ["authorizer"];

function policyExpressions(spec: Field): [Field, ExpressionScope][] {
  const variables = spec.get("paramKind").isSet ? [...REQUEST, "params"] : REQUEST;
  const all = [...variables, ...AUTHORIZER];
  const listed = (list: string, name: string, scope: ExpressionScope): [Field, ExpressionScope][] =>
    spec
      .get(list)
      .each(name)
      .map((expression) => [expression, scope]);
  return [
    ...listed("matchConditions", "expression", { variables: all, results: ["bool"] }),
    ...listed("variables", "expression", { variables: all }),
    ...listed("validations", "expression", { variables: all, results: ["bool"] }),
    ...listed("validations", "messageExpression", { variables, results: ["string"] }),
    ...listed("auditAnnotations", "valueExpression", { variables: all, results: ["string", "null"] }),
  ];
}

export const ADMISSION: Checks = {
  "webhook-url": {
    summary: "The URL has a host, and no user, query or fragment.",
    at: `${CLIENT}.WebhookClientConfig`,
    witness: { service: null, url: "https://example.com/?a=b" },
    run(config, report) {
      const url = config.get("url");
      const fault = urlFault(url.text);
      if (fault) report(url, fault);
    },
  },
  "webhook-path": {
    summary: "The path starts with a slash, and each of its segments is a DNS subdomain.",
    at: `${CLIENT}.ServiceReference.path`,
    witness: "/a//b",
    run(path, report) {
      if (["", "/"].includes(path.text)) return;
      const [start, ...segments] = path.text.replace(/\/$/, "").split("/");
      if (start === "" && segments.every(isDnsSubdomain)) return;
      report(
        path,
        `must start with '/', and have lower-case letters, digits and inner '-' or '.' between slashes, unlike ${path.quoted}`,
      );
    },
  },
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
          return (at < position || text === "*/*") && covers(text, resource.text);
        });
        if (wildcard) report(resource, `${resource.quoted} is already covered by ${wildcard.quoted}`, wildcard);
      }
    },
  },
  "audit-keys": {
    summary: "Each audit annotation has its own key.",
    at: "admissionregistration.ValidatingAdmissionPolicySpec.auditAnnotations",
    since: 27,
    witness: ["'a'", "'b'"].map((valueExpression) => ({ key: "same", valueExpression })),
    run: (annotations, report) => reportRepeats(annotations.each("key"), report),
  },
  "webhook-conditions": {
    summary: "Each condition is a CEL expression that gives true or false.",
    at: "admissionregistration.{Mutating,Validating}Webhook.matchConditions",
    since: 27,
    witness: [{ name: "a", expression: "object.a ==" }],
    expressions: (conditions) =>
      conditions
        .each("expression")
        .map((each) => [each, { variables: [...REQUEST, ...AUTHORIZER], results: ["bool"] }]),
  },
  "policy-expressions": {
    summary: "Each expression is CEL, uses only declared variables and gives the right type.",
    at: "admissionregistration.{Mutating,Validating}AdmissionPolicySpec",
    since: 27,
    witness: { matchConditions: [{ name: "a", expression: "absent.a == 1" }] },
    expressions: policyExpressions,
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
