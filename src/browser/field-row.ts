import { plural } from "../base/text.js";
import type { Field } from "../explain/field.js";
import { defaultOf, rulesOf } from "../explain/field-rules.js";
import { valueText } from "../explain/phrase.js";
import { badge, type Content, code, element, phrase } from "./dom.js";

/** A field's line in the tree, and all that shows below it once it is selected. */
export function fieldRow(field: Field, name: string, gateNotes: readonly string[]): HTMLElement {
  return element(
    "div",
    { class: "field" },
    element(
      "div",
      { class: "head" },
      field.hasFields && element("i", { class: "arrow" }),
      element("b", {}, name),
      element("span", { class: "type" }, field.type),
      field.isRequired && badge("required", "danger"),
      field.isDeprecated && badge("deprecated", "warning"),
      field.isFreeForm && badge("free-form"),
      gateNotes.length > 0 && badge("gated", "warning"),
      ruleBadges(field),
      field.values.map((value) => code(valueText(value))),
    ),
    name !== field.path && element("code", { class: "path" }, field.path),
    field.description && element("p", { class: "description" }, field.description),
    ruleList(field, gateNotes),
  );
}

function ruleBadges(field: Field): Content {
  const rules = rulesOf(field);
  const celRules = rules.filter((rule) => rule.expression).length;
  const others = rules.length - celRules;
  return [others > 0 && badge(plural(others, "rule")), celRules > 0 && badge(plural(celRules, "CEL rule"), "info")];
}

export function ruleList(field: Field, gateNotes: readonly string[] = []): Content {
  const fallback = defaultOf(field);
  const lines = [
    ...gateNotes,
    ...(fallback === undefined ? [] : [["default ", code(fallback)]]),
    ...rulesOf(field).map(({ words, expression }) => [phrase(words), expression && element("pre", {}, expression)]),
  ];
  const items = lines.map((line) => element("div", {}, line));
  return items.length > 0 && element("div", { class: "rules" }, items);
}
