import { stringifyJson } from "../../json.js";
import type { JsonType, Schema } from "../../model/types.js";
import { nearest } from "../spelling.js";
import type { Mistake, Place } from "./place.js";
import { lengthOf, typeOf } from "./values.js";

const TYPE_NAMES: Record<JsonType, string> = {
  object: "a map",
  array: "a list",
  string: "a string",
  integer: "an integer",
  number: "a number",
  boolean: "true or false",
  null: "null",
};

const LONGEST_QUOTE = 60;
const LONGEST_ENUM = 20;

export function quote(value: unknown): string {
  const text = stringifyJson(value);
  return text.length > LONGEST_QUOTE ? `${text.slice(0, LONGEST_QUOTE)}…` : text;
}

export const code = (name: string): string => `\`${name}\``;

/** "a, b or c". */
export function series(words: readonly string[], conjunction: "and" | "or"): string {
  return words.length > 1 ? `${words.slice(0, -1).join(", ")} ${conjunction} ${words.at(-1)}` : (words[0] ?? "");
}

const count = (number: unknown, noun: string): string => `${number} ${noun}${number === 1 ? "" : "s"}`;

/** Only the type of a value is told, since the value may be a Secret's. */
export function wrongType({ schema, value, path, matcher }: Place): Mistake {
  const wanted = [schema.type ?? []].flat();
  // The server lets a list through where a CRD's string has a format, which is no advice to give.
  const unsaid = schema["x-kubeschemas-format"] && wanted.includes("string") ? ["null", "array"] : ["null"];
  const names = wanted.filter((type) => !unsaid.includes(type) || wanted.length === 1).map((type) => TYPE_NAMES[type]);
  const found = typeOf(value);
  const foundName = { ...TYPE_NAMES, boolean: "a boolean", number: "a fraction", integer: "a number" }[found];
  const isText = wanted.includes("string") && found === "number";
  const [meant, hint] = otherReadings(value).find(([each]) => matcher.accepts({ type: schema.type }, each)) ?? [];
  const message = `must be ${series(names, "or")}, not ${isText && wanted.length < 3 ? "a number" : foundName}`;
  return { path, code: "wrong-type", message: hint ? `${message}: ${hint}` : message, meant };
}

/** What the value would be after one of the usual slips in YAML is undone, and how to undo it. */
function otherReadings(value: unknown): [meant: unknown, hint: string][] {
  const asItem: [unknown, string] = [[value], 'start each item with "- "'];
  if (value === null) return [];
  if (Array.isArray(value)) return value.length === 1 ? [[value[0], 'remove the "- " or the brackets']] : [];
  if (typeof value === "object") return [asItem];
  if (typeof value !== "string") return [[String(value), "put it in quotes"], asItem];
  return /^(true|false|-?(0|[1-9]\d*)(\.\d+)?)$/.test(value)
    ? [[JSON.parse(value), "remove the quotes"], asItem]
    : [asItem];
}

export function notInEnum(members: readonly unknown[], { value, path }: Place): Mistake {
  // "" and null stand for an omitted field, which is no choice to offer.
  const real = members.filter((each) => each !== null && each !== "");
  const choices = real.length > 0 ? real : members;
  const words = choices.map((each) => (typeof each === "string" && /^[^\s,]+$/.test(each) ? each : quote(each)));
  const more = words.length > LONGEST_ENUM ? ` and ${words.length - LONGEST_ENUM} more` : "";
  const texts = choices.filter((each) => typeof each === "string");
  const meant = typeof value === "string" ? nearest(value, texts) : undefined;
  const rule = words.length === 1 ? words[0] : `one of ${words.slice(0, LONGEST_ENUM).join(", ")}${more}`;
  const hint = meant !== undefined && words.length > 1 ? `; did you mean ${code(meant)}?` : "";
  return { path, code: "bad-value", message: `must be ${rule}${hint}`, meant };
}

function range({ minimum, maximum }: Schema, value: unknown): string {
  if (minimum === undefined || maximum === undefined || minimum === maximum) {
    const isLow = minimum !== undefined && (value as number) < minimum;
    return minimum === maximum ? `must be ${minimum}` : isLow ? atLeast(minimum) : `must be at most ${maximum}`;
  }
  // The top of a 32-bit integer says nothing to someone who wrote -1.
  return (value as number) < minimum && Number(minimum) >= -1 && maximum >= 2 ** 31 - 1
    ? atLeast(minimum)
    : `must be from ${minimum} to ${maximum}`;
}

const atLeast = (minimum: number | bigint): string =>
  minimum === 0 ? "must not be negative" : `must be at least ${minimum}`;

/** A pattern is never shown. Its title says what it stands for; failing that, the field's description may. */
function form({ title, description }: Schema): string {
  if (title) return `must be ${title}`;
  const sentence = /^.*?[.!?](?=\s|$)|^.*/s.exec(description?.trim() ?? "")?.[0].replace(/\s+/g, " ");
  const isHelpful = sentence && sentence.length <= 200 && !/[$^\\]/.test(sentence);
  return `does not have the form that its schema asks for${isHelpful ? ` (${sentence.replace(/\.$/, "")})` : ""}`;
}

function tooFew(least: number | undefined, noun: string): string {
  return least === 1 ? "must not be empty" : `must have at least ${count(least, noun)}`;
}

function tooMany(most: number | undefined, found: number, noun: string): string {
  return most === 0 ? "must be empty" : `must have at most ${count(most, noun)}, not ${found}`;
}

/** The sentences for keywords that look at one value and nothing below it. */
export const LIMIT_SENTENCES: Readonly<Record<string, (schema: Schema, value: never) => string>> = {
  minLength: ({ minLength }) => tooFew(minLength, "character"),
  maxLength: ({ maxLength }, text: string) => tooMany(maxLength, lengthOf(text), "character"),
  pattern: form,
  minimum: range,
  maximum: range,
  exclusiveMinimum: ({ exclusiveMinimum }) => `must be more than ${exclusiveMinimum}`,
  exclusiveMaximum: ({ exclusiveMaximum }) => `must be less than ${exclusiveMaximum}`,
  multipleOf: ({ multipleOf }) => `must be a multiple of ${multipleOf}`,
  minItems: ({ minItems }) => tooFew(minItems, "item"),
  maxItems: ({ maxItems }, items: unknown[]) => tooMany(maxItems, items.length, "item"),
  contains: () => "lacks an item that its schema asks for",
  minProperties: ({ minProperties }) => tooFew(minProperties, "field"),
  maxProperties: ({ maxProperties }, map: object) => tooMany(maxProperties, Object.keys(map).length, "field"),
};
