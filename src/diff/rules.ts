import type { Schema } from "../schema/types.js";
import type { Edit } from "./changes.js";

/** Whether a keyword's new value may refuse what its old one let through. Either may be absent. */
type Tightens = (before: unknown, after: unknown) => boolean;

const appears: Tightens = (_, after) => after !== undefined;
const rises: Tightens = (before, after) =>
  after !== undefined && (before === undefined || Number(after) > Number(before));
const risesFromZero: Tightens = (before, after) => rises(before ?? 0, after);
const falls: Tightens = (before, after) =>
  after !== undefined && (before === undefined || Number(after) < Number(before));
const goes: Tightens = (before) => before === true;

const RULES: [keyword: keyof Schema, tightens: Tightens][] = [
  ["minimum", rises],
  ["exclusiveMinimum", rises],
  ["minLength", risesFromZero],
  ["minItems", risesFromZero],
  ["minProperties", risesFromZero],
  ["maximum", falls],
  ["exclusiveMaximum", falls],
  ["maxLength", falls],
  ["maxItems", falls],
  ["maxProperties", falls],
  ["multipleOf", appears],
  ["pattern", appears],
  ["allOf", appears],
  ["anyOf", appears],
  ["oneOf", appears],
  ["not", appears],
  ["nullable", () => false],
  ["default", () => false],
  ["x-kubernetes-preserve-unknown-fields", goes],
  ["x-kubernetes-list-type", (_, after) => after === "set" || after === "map"],
  ["x-kubernetes-list-map-keys", appears],
];

/** What a CRD demands of a value besides its type: bounds, patterns, defaults and CEL rules. */
export function compareRules(before: Schema, after: Schema): Edit[] {
  // Where both sides have one, these two are told as a change of values or of type.
  const oneSided = (["enum", "format"] as const).filter((keyword) => !before[keyword] || !after[keyword]);
  const rules = [...RULES, ...oneSided.map((keyword) => [keyword, appears] as const)];
  const keywords = rules.flatMap(([keyword, tightens]) => {
    const [was, is] = [before[keyword], after[keyword]].map((value) => textOf(keyword, value));
    return was === is ? [] : [ruleChange(keyword, tightens(before[keyword], after[keyword]), was, is)];
  });
  const [older, newer] = [celRulesOf(before), celRulesOf(after)];
  return [
    ...keywords,
    ...newer.filter((rule) => !older.includes(rule)).map((rule) => ruleChange("CEL", true, undefined, rule)),
    ...older.filter((rule) => !newer.includes(rule)).map((rule) => ruleChange("CEL", false, rule, undefined)),
  ];
}

function ruleChange(rule: string, breaking: boolean, before: string | undefined, after: string | undefined): Edit {
  return { change: "rule-changed", breaking, rule, ...(before && { before }), ...(after && { after }) };
}

/** The same text for the same meaning: members in order, and nothing for what holds anyway. */
function textOf(keyword: keyof Schema, value: unknown): string | undefined {
  if (keyword !== "default" && (value === false || (keyword === "x-kubernetes-list-type" && value === "atomic")))
    return undefined;
  return JSON.stringify(value, (_, member) =>
    typeof member === "object" && member !== null && !Array.isArray(member)
      ? Object.fromEntries(Object.entries(member).sort(([a], [b]) => (a < b ? -1 : 1)))
      : member,
  );
}

/** A rule's message and line breaks are only wording. */
function celRulesOf(schema: Schema): string[] {
  const rules = schema["x-kubernetes-validations"];
  return Array.isArray(rules) ? rules.map((each) => String(each?.rule).trim().replace(/\s+/g, " ")) : [];
}
