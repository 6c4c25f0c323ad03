import { type Field, typesOf } from "../explain/field.js";
import { Matcher, type PatternCompiler } from "../schema/matcher.js";
import type { RenderedSchema, Schema } from "../schema/types.js";
import type { Edit } from "./changes.js";

// A spec's `required` and `enum` are often not what the server enforces, and the published schemas know better.
// So a change that the outlines show is held against those schemas before it is told.

/** One field in the strict schemas of the two sides. Undefined where a side does not have it. */
export type Sides = readonly [before: Field | undefined, after: Field | undefined];

/** The edit as far as the published schemas bear it out. Undefined if they show no change that could be told. */
export function confirmed(edit: Edit, [before, after]: Sides, patterns?: PatternCompiler): Edit | undefined {
  switch (edit.change) {
    case "field-required":
      if (after?.isRequired && !before?.isRequired) return edit;
      return after && !before ? { ...edit, change: "field-added", breaking: false } : undefined;
    case "field-optional":
      return before?.isRequired && after && !after.isRequired ? edit : undefined;
    case "field-added":
      return after && edit;
    case "field-removed":
      return before && edit;
    default:
      if (!before || !after) return undefined;
      if (keepsEveryChoice(edit, before, after, patterns)) return { ...edit, breaking: false };
      return { ...edit, breaking: edit.breaking && refusesMore(edit, before, after) };
  }
}

/** The rules that a single string or number meets or breaks. */
const OF_A_SCALAR = /^(pattern|(min|max)(imum|Length)|exclusiveM(in|ax)imum|multipleOf)$/;

/** A new limit refuses nothing if the field had an enum, and each of its values meets the limit. */
function keepsEveryChoice({ rule = "" }: Edit, before: Field, after: Field, patterns?: PatternCompiler): boolean {
  // A rule that has no equal in JSON Schema is left out of the published one.
  const limit = OF_A_SCALAR.test(rule) ? after.innermost[rule as keyof Schema] : undefined;
  if (limit === undefined || !before.innermost.enum) return false;
  const matcher = new Matcher({ [rule]: limit } as RenderedSchema, patterns);
  return before.innermost.enum.every((value) => matcher.accepts(matcher.root, value));
}

function refusesMore({ change, values = [] }: Edit, before: Field, after: Field): boolean {
  if (after.isUnchecked) return false;
  const allows = ({ innermost }: Field, value: unknown): boolean =>
    innermost.enum?.some((member) => JSON.stringify(member) === JSON.stringify(value)) ?? true;
  if (change === "enum-removed") return values.some((value) => allows(before, value) && !allows(after, value));
  return change !== "field-retyped" || shapeOf(before) !== shapeOf(after);
}

/** Most formats are published as bounds or as a pattern. */
const SHAPE_KEYWORDS = ["format", "minimum", "maximum", "pattern"] as const;

function shapeOf({ layers }: Field): string {
  const shapes = layers.map((layer) => ({
    types: typesOf(layer),
    isClosed: layer.additionalProperties === false,
    keywords: SHAPE_KEYWORDS.map((keyword) => layer[keyword]),
  }));
  return JSON.stringify(shapes);
}
