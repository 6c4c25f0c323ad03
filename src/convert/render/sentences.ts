import { stringifyJson } from "../../base/json.js";
import { remembered, rememberedByText } from "../../base/sharing.js";
import { series } from "../../base/text.js";
import type { WordedSchema } from "../../schema/file-spelling.js";
import type { JsonType, Schema } from "../../schema/types.js";
import { mapSubschemas } from "../../schema/walk.js";

// What an editor says of a mistake. Left alone, yaml-language-server prints a pattern, or offers null as a type.

/** Adds the sentences for one schema's own keywords, or those for a whole condition that has a message. */
export function withSentences(schema: WordedSchema): WordedSchema {
  if (schema["x-kubeschemas-message"] !== undefined) return withOwnMessage(schema);
  if (schema.errorMessage !== undefined) return schema;
  const patternErrorMessage = schema.pattern && schema.title ? `Must be ${schema.title}.` : undefined;
  const errorMessage = wouldHideBetterWords(schema) ? undefined : (enumSentence(schema) ?? typeSentence(schema));
  // Not a spread: Node 20 gives each object that adds to one a shape of its own, which slows all that reads it.
  return patternErrorMessage || errorMessage
    ? Object.assign({}, schema, { patternErrorMessage, errorMessage })
    : schema;
}

/** `errorMessage` also stands in for the editor's words on these keywords, and those name the field or the pattern. */
export function wouldHideBetterWords(schema: Schema): boolean {
  const { required, additionalProperties, contains, pattern, title } = schema;
  return Boolean(required?.length || additionalProperties === false || contains || (pattern && !title));
}

/** "" and null stand for an omitted field, which is no choice to offer. */
export const isChoice = (member: unknown): boolean => member !== null && member !== "";

function enumSentence({ enum: members = [] }: Schema): string | undefined {
  const word = (member: unknown): string =>
    typeof member === "string" && /^[^\s,]+$/.test(member) ? member : stringifyJson(member);
  const choices = [...new Set(members.filter(isChoice).map(word))];
  if (choices.length === 0) return members.length > 0 ? "Must be left out." : undefined;
  return `Must be ${choices.length > 2 ? "one of " : ""}${series(choices, "or")}.`;
}

/** Each type's name, and how to mend the usual slip where it is the only one. */
const TYPE_WORDS: Record<Exclude<JsonType, "null">, [name: string, hint: string]> = {
  string: ["a string", ": try quotes"],
  integer: ["an integer", ", without quotes"],
  number: ["a number", ", without quotes"],
  boolean: ["true or false", ", without quotes"],
  array: ["a list", ": start each item with '- '"],
  object: ["a map", " of keys and values"],
};

export const typeSentence = ({ type }: Schema): string | undefined => type && sentenceForTypes(String(type));

/** Takes the types with commas between them. */
const sentenceForTypes = rememberedByText((list) => {
  const types = (list.split(",") as JsonType[]).filter((each) => each !== "null");
  // The server lets a list through for bytes and for a CRD's string with a format, which is no advice to give.
  const advised = types.length === 2 && types.includes("string") ? types.filter((each) => each !== "array") : types;
  const words = advised.map((each) => TYPE_WORDS[each]);
  if (words.length === 0) return "Must be left out.";
  const names = words.map(([name]) => name);
  return `Must be ${words.length === 1 ? words[0]?.join("") : series(names, "or")}.`;
});

/** A message starts with one of these, or else with a field's name, which must keep its case. */
const ENGLISH_START = /^(must|may|is|needs|cannot|an?|the|one|only|on|with|huge) /;

const withOwnMessage = remembered((condition: Schema): WordedSchema => {
  const message = condition["x-kubeschemas-message"] ?? "";
  const start = ENGLISH_START.test(message) ? message.charAt(0).toUpperCase() + message.slice(1) : message;
  return saying(condition, start.endsWith(".") ? start : `${start}.`);
});

/** These lead to other schemas or describe one, and never fail themselves. */
const NEVER_FAILS = /^(properties|patternProperties|propertyNames|items|allOf|if|then|else|title|x-.*)$/;

/** The editor reports the innermost schema that fails, so each of those has the sentence. */
function saying(schema: Schema, errorMessage: string): WordedSchema {
  const inner = mapSubschemas(schema, (child, keyword) =>
    keyword === "if" || keyword === "not" || keyword === "contains" ? child : saying(child, errorMessage),
  );
  return Object.keys(schema).every((keyword) => NEVER_FAILS.test(keyword)) ? inner : { ...inner, errorMessage };
}
