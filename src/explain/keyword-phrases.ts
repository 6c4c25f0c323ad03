import { plural } from "../base/text.js";
import type { Schema } from "../schema/types.js";
import { choicesOf, typesOf, valuesOf } from "./field.js";
import { joinPhrases, type Phrase, valueList } from "./phrase.js";

// The words for a schema's keywords. field-rules.ts decides which schemas bear on a field.

const UNSET = "must not be set";

/** Only null, "", [] or {} passes, which the server takes for an omitted field. */
export function allowsOnlyUnset(schema: Schema): boolean {
  const isEmpty = [schema.maxLength, schema.maxItems, schema.maxProperties].includes(0);
  const hasNoChoice = schema.enum !== undefined && choicesOf(schema).length === 0;
  return isEmpty || hasNoChoice || schema.type === "null";
}

/** What a schema demands of a value itself, apart from its type, its enum and its fields. */
export function limitsOf(schema: Schema): Phrase[] {
  if (allowsOnlyUnset(schema)) return [[UNSET]];
  const limits = [
    formOf(schema),
    numberRange(schema),
    sizeRange(schema.minLength, schema.maxLength, "character"),
    sizeRange(schema.minItems, schema.maxItems, "item"),
    sizeRange(schema.minProperties, schema.maxProperties, valuesOf(schema) ? "key" : "field"),
    repeatsOf(schema),
  ];
  return limits.filter((limit) => limit.length > 0);
}

/** A title says what a pattern stands for. */
function formOf({ title, pattern, format, "x-kubeschemas-format": replaced }: Schema): Phrase {
  if (pattern !== undefined && title) return [title];
  const named = format ?? replaced;
  if (named !== undefined) return ["format ", { code: named }];
  return pattern === undefined ? [] : ["matches ", { code: pattern }];
}

/** The ends of Go's integers hold for every field of their type, and tell a reader nothing. */
const TYPE_BOUNDS = [-(2 ** 63), -(2 ** 31), 2 ** 31 - 1, 2 ** 63];

function numberRange(schema: Schema): Phrase {
  const told = (bound: unknown): boolean => bound !== undefined && !TYPE_BOUNDS.includes(Number(bound));
  const { minimum, maximum } = schema;
  const ends: [string, unknown][] =
    told(minimum) && told(maximum)
      ? [[`from ${minimum} to`, maximum]]
      : [
          ["at least", minimum],
          ["at most", maximum],
        ];
  const bounds: [string, unknown][] = [
    ["more than", schema.exclusiveMinimum],
    ...ends,
    ["less than", schema.exclusiveMaximum],
    ["a multiple of", schema.multipleOf ?? schema["x-kubeschemas-multiple-of"]],
  ];
  const words = bounds.filter(([, bound]) => told(bound)).map(([before, bound]) => `${before} ${bound}`);
  return words.length > 0 ? [words.join(", ")] : [];
}

function sizeRange(least = 0, most: number | undefined, noun: string): Phrase {
  if (most === undefined) return least > 1 ? [`at least ${plural(least, noun)}`] : least ? ["must not be empty"] : [];
  if (least === most) return [`exactly ${plural(most, noun)}`];
  return [`${least > 0 ? `${least} to` : "at most"} ${plural(most, noun)}`];
}

function repeatsOf(schema: Schema): Phrase {
  const keys = schema["x-kubeschemas-unique-keys"];
  if (Array.isArray(keys)) return ["no two items with the same ", ...valueList(keys, " and ")];
  return schema.uniqueItems ? ["no item twice"] : [];
}

export function enumOf(schema: Schema): Phrase {
  const choices = choicesOf(schema);
  return choices.length === 0 ? [] : [choices.length === 1 ? "must be " : "one of ", ...valueList(choices)];
}

/** The keywords that `anyOf`, `oneOf`, `not` and `contains` add, each as one phrase. */
export function alternativesOf({ anyOf, oneOf, not, contains }: Schema, subject = ""): Phrase[] {
  const joined = (lead: string, branches: Schema[] | undefined): Phrase[] => {
    const phrases = (branches ?? []).map((branch) => describe(branch, subject));
    const isTold = phrases.length > 0 && phrases.every((phrase) => phrase.length > 0);
    const isNested = phrases.some((phrase) => phrase.includes(" and ") || phrase.includes(" or "));
    const bracketed = phrases.map((phrase) => (isNested && phrases.length > 1 ? ["(", ...phrase, ")"] : phrase));
    return isTold ? [[lead, ...joinPhrases(bracketed, " or ")]] : [];
  };
  return [
    ...joined("either ", anyOf),
    ...joined("exactly one holds: ", oneOf),
    ...joined("not: ", not && [not]),
    ...joined("has an item where ", contains && [contains]),
  ];
}

/**
 * What a value is like if it passes `schema`, for a condition or a choice: "`type` is `RollingUpdate` or unset".
 * `subject` is the value's name, or empty for the field whose rule this is. Empty if there are no words for it.
 */
export function describe(schema: Schema, subject = "", isThere = true): Phrase {
  const below = (name: string): string => (subject ? `${subject}.${name}` : name);
  const names = new Set([...Object.keys(schema.properties ?? {}), ...(schema.required ?? [])]);
  const fields = [...names].map((name): Phrase => {
    const isRequired = schema.required?.includes(name) ?? false;
    const phrase = describe(schema.properties?.[name] ?? {}, below(name), isRequired);
    return phrase.length === 0 && isRequired ? [{ code: below(name) }, " is set"] : phrase;
  });
  const same = [...(schema.allOf ?? []), ...(skipsOnlyNull(schema) && schema.else ? [schema.else] : [])];
  const phrases = [
    stateOf(schema, subject, isThere),
    ...fields,
    ...(schema.items && !typesOf(schema).includes("string") ? [describe(schema.items, `${subject}[]`)] : []),
    ...same.map((each) => describe(each, subject, isThere)),
    ...alternativesOf(schema, subject),
  ];
  return joinPhrases(
    phrases.filter((phrase) => phrase.length > 0),
    " and ",
  );
}

export const skipsOnlyNull = (schema: Schema): boolean => schema.if?.type === "null";

function stateOf(schema: Schema, subject: string, isThere: boolean): Phrase {
  const lead = (verb: string): Phrase => (subject ? [{ code: subject }, verb] : []);
  if (allowsOnlyUnset(schema)) return [...lead(" is "), "unset"];
  const choices = choicesOf(schema);
  if (choices.length > 0) return [...lead(" is "), ...valueList(choices, " or "), ...(isThere ? [] : [" or unset"])];
  const limits = limitsOf(schema);
  if (limits.length === 0) return [];
  if (limits.length === 1 && limits[0]?.[0] === "must not be empty") return [...lead(" is "), "set"];
  return [...lead(": "), ...joinPhrases(limits, ", ")];
}
