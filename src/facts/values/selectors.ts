import { series } from "../../base/text.js";
import { type Report, textsOf } from "../check.js";
import { type Field, quote } from "../field.js";

/** One demand of a label selector. */
export interface Requirement {
  field: Field;
  key: string;
  operator: string;
  values: string[];
}

/** The demands of a plain map of labels, as a ReplicationController's selector is. */
export function equalities(labels: Field): Requirement[] {
  return labels.members.map((field) => ({ field, key: field.name, operator: "In", values: [field.text] }));
}

export function requirementsOf(selector: Field): Requirement[] {
  const expressions = selector.get("matchExpressions").items.map((field) => ({
    field,
    key: field.get("key").text,
    operator: field.get("operator").text,
    values: textsOf(field.get("values").items),
  }));
  return [...equalities(selector.get("matchLabels")), ...expressions];
}

/** `value` is that of the requirement's label, if there is one. An unknown operator is the schema's to report. */
export function isMet({ operator, values }: Requirement, value: string | undefined): boolean {
  const isListed = value !== undefined && values.includes(value);
  if (operator === "In") return isListed;
  if (operator === "NotIn") return !isListed;
  if (operator === "Exists") return value !== undefined;
  return operator !== "DoesNotExist" || value === undefined;
}

export function describeRequirement({ key, operator, values }: Requirement): string {
  if (operator === "Exists") return `pods with the label ${key}`;
  if (operator === "DoesNotExist") return `pods without the label ${key}`;
  return `pods whose ${key} is ${operator === "NotIn" ? "not " : ""}${series(values.map(quote), "or")}`;
}

/** Reports each requirement that the labels of a pod template do not meet. */
export function reportUnselected(requirements: readonly Requirement[], template: Field, report: Report): void {
  const labels = template.get("metadata", "labels");
  for (const requirement of requirements) {
    const label = labels.get(requirement.key);
    if (isMet(requirement, label.isPresent ? label.text : undefined)) continue;
    const found = label.isPresent ? `the template's is ${label.quoted}` : "the template has no such label";
    report(
      requirement.field,
      `selects ${describeRequirement(requirement)}, but ${found}`,
      label.isPresent ? label : labels,
    );
  }
}
