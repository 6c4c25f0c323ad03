import { groupKind, kindKey, parseApiVersion } from "../../api/kind-name.js";
import { groupBy } from "../../base/grouping.js";
import { type FieldPath, isWithin, textAt } from "../../base/path.js";
import { remembered } from "../../base/sharing.js";
import { textsOf } from "../../facts/check.js";
import { Field } from "../../facts/field.js";
import { isMet, requirementsOf } from "../../facts/values/selectors.js";
import type { Catalog } from "../catalog.js";
import { namespaceOf } from "./namesakes.js";
import { NAMESPACE } from "./objects.js";
import type { Request } from "./request.js";

// Which requests a policy's `matchConstraints`, or a binding's `matchResources`, takes.

export const NAME_LABEL = "kubernetes.io/metadata.name";

/** "unknown" where the answer rests on labels that only the cluster has. */
export type Answer = boolean | "unknown";

export function allOf(answers: readonly Answer[]): Answer {
  if (answers.includes(false)) return false;
  return answers.includes("unknown") ? "unknown" : true;
}

/** The apiVersion in which the rules take the request. Undefined if they do not. */
export function matchedVersion(match: Field, request: Request): string | undefined {
  const { apiVersion } = request.object;
  const versions = [apiVersion, ...(match.get("matchPolicy").text === "Exact" ? [] : otherVersions(request))];
  const taken = (list: string): string | undefined =>
    versions.find((version) => match.get(list).items.some((rule) => takes(rule, version, request)));
  if (taken("excludeResourceRules")) return undefined;
  return match.get("resourceRules").items.length === 0 ? apiVersion : taken("resourceRules");
}

function otherVersions({ object, subject }: Request): string[] {
  const catalog = subject.catalogs.find((each) => each.has(kindKey(object)));
  return ((catalog && byGroupKind(catalog).get(groupKind(object))) ?? []).map(({ apiVersion }) => apiVersion);
}

const byGroupKind = remembered((catalog: Catalog) => groupBy(catalog.values(), groupKind));

function takes(rule: Field, apiVersion: string, request: Request): boolean {
  const { object, oldObject, resource, isNamespaced } = request;
  const { group, version } = parseApiVersion(apiVersion);
  const lists = (list: string, ...values: string[]): boolean =>
    textsOf(rule.get(list).items).some((each) => each === "*" || values.includes(each));
  const names = textsOf(rule.get("resourceNames").items);
  return (
    lists("operations", oldObject === undefined ? "CREATE" : "UPDATE") &&
    lists("apiGroups", group) &&
    lists("apiVersions", version) &&
    lists("resources", "*/*", ...(resource ? [resource, `${resource}/*`] : [])) &&
    rule.get("scope").text !== (isNamespaced ? "Cluster" : "Namespaced") &&
    (names.length === 0 || names.includes(textAt(object, "metadata", "name") ?? ""))
  );
}

export function meetsSelectors(match: Field, request: Request): Answer {
  return allOf([
    selectsNamespace(match.get("namespaceSelector"), request),
    selectsObject(match.get("objectSelector"), request),
  ]);
}

/** `isKnown` says of each label whether its value, or its absence, is certain. */
export function selects(selector: Field, object: unknown, isKnown = (_label: string): boolean => true): Answer {
  const labels = new Field(object).get("metadata", "labels");
  return allOf(
    requirementsOf(selector).map((requirement) => {
      const label = labels.get(requirement.key);
      return isKnown(requirement.key) ? isMet(requirement, label.isPresent ? label.text : undefined) : "unknown";
    }),
  );
}

const knownLabels =
  (unknown: readonly FieldPath[]) =>
  (label: string): boolean =>
    !unknown.some((path) => isWithin(["metadata", "labels", label], path));

/** An update is taken if either side has the labels. */
function selectsObject(selector: Field, { object, oldObject, unknown }: Request): Answer {
  if (oldObject !== undefined && selects(selector, oldObject) === true) return true;
  return selects(selector, object, knownLabels(unknown));
}

function selectsNamespace(selector: Field, request: Request): Answer {
  const { object, namespace: name, isNamespaced, unknown } = request;
  if (groupKind(object) === NAMESPACE) return selects(selector, object, knownLabels(unknown));
  if (!isNamespaced) return true;
  const given = namespaceOf(request);
  const labels = { ...(new Field(given?.value).get("metadata", "labels").value as object), [NAME_LABEL]: name };
  return selects(
    selector,
    { metadata: { labels } },
    (label) => given !== undefined || (label === NAME_LABEL && name !== undefined),
  );
}
