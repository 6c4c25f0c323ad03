import type { Schema } from "../model/types.js";
import { type Content, code, element } from "./dom.js";
import type { Field } from "./field.js";

const BOUNDS: [keyword: keyof Schema, before: string, noun?: string][] = [
  ["minimum", "at least"],
  ["exclusiveMinimum", "more than"],
  ["maximum", "at most"],
  ["exclusiveMaximum", "less than"],
  ["multipleOf", "a multiple of"],
  ["minLength", "at least", "character"],
  ["maxLength", "at most", "character"],
  ["minItems", "at least", "item"],
  ["maxItems", "at most", "item"],
  ["minProperties", "at least", "key"],
  ["maxProperties", "at most", "key"],
];

/** What the schema demands of a field besides its type, a line for each. */
export function rulesOf(field: Field): Content[] {
  return field.layers.flatMap((layer, depth) => [
    ...demandsOf(layer).map((demand) => [depth > 0 && "each: ", demand]),
    ...demandsOf(layer.propertyNames ?? {}).map((demand) => ["each key: ", demand]),
  ]);
}

function demandsOf(schema: Schema): Content[] {
  const message = schema["x-kubeschemas-message"];
  if (typeof message === "string") return [message];
  const keys = schema["x-kubeschemas-unique-keys"] ?? schema["x-kubernetes-list-map-keys"];
  return [
    schema.default !== undefined && ["default ", code(JSON.stringify(schema.default))],
    schema.pattern !== undefined && (schema.title ?? ["matches ", code(schema.pattern)]),
    schema.format !== undefined && ["format ", code(schema.format)],
    boundsOf(schema),
    schema.uniqueItems && "no item twice",
    Array.isArray(keys) && ["keyed by ", code(keys.join(", "))],
    ...(schema.allOf ?? []).flatMap(demandsOf),
    ...celRulesOf(schema),
  ].filter(Boolean);
}

/** A rule's own message says it better than its expression does. */
function celRulesOf(schema: Schema): Content[] {
  const rules = (schema["x-kubernetes-validations"] ?? []) as { rule: string; message?: string }[];
  return rules.map(({ rule, message }) =>
    message ? element("span", { title: rule }, `CEL rule: ${message}`) : ["CEL rule ", code(rule)],
  );
}

function boundsOf(schema: Schema): string {
  return BOUNDS.filter(([keyword]) => typeof schema[keyword] === "number")
    .map(([keyword, before, noun]) => {
      const bound = schema[keyword];
      return `${before} ${bound}${noun ? ` ${noun}${bound === 1 ? "" : "s"}` : ""}`;
    })
    .join(", ");
}
