import { valueText } from "../explain/phrase.js";
import type { ExplainedField, Explanation } from "./explain.js";

const WIDTH = 100;

/** The lines that `explain` prints. With `isTree`, the fields are only named, at every depth. */
export function explanationText(explanation: Explanation, isTree: boolean): string[] {
  const { collection, apiVersion, kind, path, description, fields = [] } = explanation;
  return [
    `KIND:     ${kind}`,
    `VERSION:  ${apiVersion} (${collection})`,
    ...(path ? [`FIELD:    ${headOf({ ...explanation, name: path })}`] : []),
    ...part("DESCRIPTION", wrapped(description)),
    ...part("RULES", ruleLines(explanation)),
    ...part("FIELDS", isTree ? treeLines(fields) : fields.flatMap(fieldLines).slice(0, -1)),
  ];
}

const indented = (lines: readonly string[]): string[] => lines.map((line) => line && `  ${line}`);

const part = (title: string, lines: readonly string[]): string[] =>
  lines.length > 0 ? ["", `${title}:`, ...indented(lines)] : [];

function headOf({ name, type, required, freeForm, offByDefault }: ExplainedField): string {
  const marks = [required && "required", freeForm && "free-form", offByDefault && "gated"];
  return [`${name} <${type}>`, ...marks.filter(Boolean)].join(" ");
}

const fieldLines = (field: ExplainedField): string[] => [
  headOf(field),
  ...indented([...wrapped(field.description), ...ruleLines(field)]),
  "",
];

const treeLines = (fields: readonly ExplainedField[]): string[] =>
  fields.flatMap((field) => [headOf(field), ...indented(treeLines(field.fields ?? []))]);

function ruleLines({ values, default: fallback, rules, offByDefault = [] }: ExplainedField): string[] {
  return [
    ...offByDefault.map((note) => `- ${note}`),
    ...(values ? [`- one of ${values.map(valueText).join(", ")}`] : []),
    ...(fallback === undefined ? [] : [`- default ${fallback}`]),
    ...rules.flatMap(({ text, expression }) => [`- ${text}`, ...indented(indented(expression?.split("\n") ?? []))]),
  ];
}

/** Breaks at spaces only, so that a long URL stays whole. */
function wrapped(text: string | undefined): string[] {
  const line = new RegExp(`\\S.{0,${WIDTH - 1}}(?=\\s|$)|\\S+`, "g");
  const paragraphs = text?.replace(/\n\s*\n/g, "\n\n").split("\n") ?? [];
  return paragraphs.flatMap((paragraph) => paragraph.match(line) ?? [""]).map((each) => each.replaceAll("\t", " "));
}
