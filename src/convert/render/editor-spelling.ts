import { adding, othersThan, type WordedSchema } from "../../schema/file-spelling.js";
import type { JsonType, Schema } from "../../schema/types.js";
import { without } from "../../schema/walk.js";
import { isChoice, typeSentence, wouldHideBetterWords } from "./sentences.js";

// all.json is for editors, so it says the same in the ways that yaml-language-server tells best. A kind's file does
// not: kubeconform would load the added subschemas slowly, and code generators would lose types and enums.

/** `model` is the schema before it got sentences. */
export function editorSpelling(schema: WordedSchema, model: WordedSchema): Schema {
  const isInCondition = model.errorMessage !== undefined || model["x-kubeschemas-message"] !== undefined;
  return withMergeKey(withTypeApart(withOnlyChoices(isInCondition ? withLimitsSaid(schema) : schema)));
}

/** The editor has its own words for these, whatever `errorMessage` says: "Matches a schema that is not allowed." */
const LIMITS = /^(not|anyOf|oneOf|uniqueItems|(min|max)[A-Za-z]+)$/;

/** A value that breaks a limit is held to a constant, which it also fails, and for which the sentence is shown. */
function withLimitsSaid(schema: WordedSchema): WordedSchema {
  const { errorMessage } = schema;
  const limits = Object.entries(schema).filter(([keyword]) => LIMITS.test(keyword));
  if (limits.length === 0 || errorMessage === undefined) return schema;
  const rest = without(schema, ...limits.map(([keyword]) => keyword as keyof Schema));
  const failure: WordedSchema = { const: errorMessage, errorMessage };
  return adding(rest, { if: Object.fromEntries(limits), else: failure });
}

/** The editor offers each member of an `enum` and a `type`'s null. It does not look under `not`. */
function withOnlyChoices(schema: WordedSchema): WordedSchema {
  const { enum: members, type, nullable, errorMessage } = schema;
  if (!members) return schema;
  const admits = (each: JsonType): boolean => type === undefined || [type].flat().includes(each);
  const unset: JsonType[] = [];
  if (members.includes("") && admits("string")) unset.push("string");
  if (nullable || (members.includes(null) && admits("null"))) unset.push("null");
  if (unset.length === 0 || !members.some(isChoice)) return schema;
  const choices: WordedSchema = { type, enum: members.filter(isChoice), errorMessage };
  const omitted = { maxLength: 0, not: { type: othersThan(unset) } };
  return adding(without(schema, "type", "enum", "nullable"), { anyOf: [choices, omitted] });
}

/** Beside an object's fields, a sentence for its type would also be shown for a field that is unknown or missing. */
function withTypeApart(schema: WordedSchema): WordedSchema {
  const { type, nullable, errorMessage } = schema;
  if (type !== "object" || !nullable || errorMessage !== undefined || !wouldHideBetterWords(schema)) return schema;
  const ofType: WordedSchema = { type, nullable, errorMessage: typeSentence(schema) };
  return adding(without(schema, "type"), { if: {}, then: ofType });
}

/** The editor merges `<<: *anchor` for every keyword but `propertyNames`, which meets `<<` as a key. */
function withMergeKey(schema: Schema): Schema {
  const { propertyNames } = schema;
  return propertyNames ? { ...schema, propertyNames: { if: { const: "<<" }, else: propertyNames } } : schema;
}
