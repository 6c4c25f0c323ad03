import { stringifyJson } from "../../base/json.js";
import { nearest } from "../../base/spelling.js";
import { plural, series } from "../../base/text.js";
import type { JsonType, RenderedSchema } from "../../schema/types.js";
import { greatest, lengthOf, typeOf } from "../../schema/values.js";
import type { Mistake, Spot } from "./spot.js";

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
const LONGEST_PATTERN = 100;
const LONGEST_ENUM = 20;

export function quote(value: unknown): string {
  const text = stringifyJson(value);
  return text.length > LONGEST_QUOTE ? `${text.slice(0, LONGEST_QUOTE)}…` : text;
}

export const code = (name: string): string => `\`${name}\``;

/** The words of a mistake. */
export type Wording = Pick<Mistake, "message" | "wanted">;

const mustBe = (wanted: string, rest = ""): Wording => ({ wanted, message: `must be ${wanted}${rest}` });

/** Only the type of a value is told, since the value may be a Secret's. */
export function wrongType(spot: Spot): Mistake {
  const { schema, value, path, matcher } = spot;
  // Quotes make 80.5 a string, but neither a port nor a percentage.
  const takesIntegers = [schema.type].flat().includes("integer");
  const fits = (reading: unknown): boolean =>
    typeof reading === "string"
      ? !takesIntegers && matcher.accepts(schema, reading)
      : matcher.accepts({ type: schema.type }, reading);
  const [meant, hint] = otherReadings(value).find(([reading]) => fits(reading)) ?? [];
  const wanted = !hint && schema.pattern && schema.title ? schema.title : wantedTypes(schema);
  const wording = mustBe(wanted, `, not ${foundType(spot)}${hint ? `: ${hint}` : ""}`);
  return { path, code: "wrong-type", ...wording, expected: [schema.type ?? []].flat(), meant };
}

function wantedTypes({ type = [], "x-kubeschemas-format": format }: RenderedSchema): string {
  const types = [type].flat();
  // The server lets a list through where a CRD's string has a format, which is no advice to give.
  const unsaid = format && types.includes("string") ? ["null", "array"] : ["null"];
  const names = types.filter((each) => !unsaid.includes(each) || types.length === 1).map((each) => TYPE_NAMES[each]);
  return series(names, "or");
}

function foundType({ schema, value }: Spot): string {
  const number = [schema.type].flat().includes("integer") ? "a fraction" : "a number";
  return { ...TYPE_NAMES, boolean: "a boolean", integer: "a number", number }[typeOf(value)];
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

export function notInEnum(members: readonly unknown[], { value, path }: Spot): Mistake {
  // "" and null stand for an omitted field, which is no choice to offer.
  const real = members.filter((each) => each !== null && each !== "");
  const choices = real.length > 0 ? real : members;
  const words = choices.map((each) => (typeof each === "string" && /^[^\s,]+$/.test(each) ? each : quote(each)));
  const more = words.length > LONGEST_ENUM ? ` and ${words.length - LONGEST_ENUM} more` : "";
  const texts = choices.filter((each) => typeof each === "string");
  const meant = typeof value === "string" ? nearest(value, texts) : undefined;
  const rule = words.length === 1 ? words[0] : `one of ${words.slice(0, LONGEST_ENUM).join(", ")}${more}`;
  const hint = meant !== undefined && words.length > 1 ? `; did you mean ${code(meant)}?` : "";
  return { path, code: "bad-value", ...mustBe(rule ?? "", hint), meant };
}

function range({ minimum = -Infinity, maximum = Infinity, type }: RenderedSchema, value: number | bigint): Wording {
  const [least, most] = [Number(minimum), greatest(maximum, type)];
  const digits = (bound: number | bigint): string => String(Number.isInteger(bound) ? BigInt(bound) : bound);
  if (least === most) return mustBe(digits(least));
  // The far end of a 32-bit integer says nothing to someone who wrote -1.
  if (least > -(2 ** 31) && most < 2 ** 31 - 1) return mustBe(`from ${least} to ${most}`);
  if (value > most) return mustBe(`at most ${digits(most)}`);
  return least === 0 ? { message: "must not be negative" } : mustBe(`at least ${digits(least)}`);
}

/** A title says what a pattern stands for. Failing that it is shown, or, if it is too long to read, the description. */
function form({ title, pattern = "", description }: RenderedSchema): Wording {
  if (title) return mustBe(title);
  if (pattern.length <= LONGEST_PATTERN) return { message: `must match the pattern ${code(pattern)}` };
  const sentence = /^.*?[.!?](?=\s|$)|^.*/s.exec(description?.trim() ?? "")?.[0].replace(/\s+/g, " ");
  const isHelpful = sentence && sentence.length <= 200 && !/[$^\\]/.test(sentence);
  return {
    message: `does not have the form that its schema asks for${isHelpful ? ` (${sentence.replace(/\.$/, "")})` : ""}`,
  };
}

function tooFew(least = 0, noun: string): Wording {
  return least === 1 ? { message: "must not be empty" } : { message: `must have at least ${plural(least, noun)}` };
}

function tooMany(most = 0, found: number, noun: string): Wording {
  return most === 0 ? mustBe("empty") : { message: `must have at most ${plural(most, noun)}, not ${found}` };
}

/** The sentences for keywords that look at one value and nothing below it. */
export const LIMIT_SENTENCES: Readonly<Record<string, (schema: RenderedSchema, value: never) => Wording>> = {
  minLength: ({ minLength }) => tooFew(minLength, "character"),
  maxLength: ({ maxLength }, text: string) => tooMany(maxLength, lengthOf(text), "character"),
  pattern: form,
  "x-kubeschemas-pattern": (schema) => form({ pattern: schema["x-kubeschemas-pattern"] }),
  minimum: range,
  maximum: range,
  exclusiveMinimum: ({ exclusiveMinimum }) => mustBe(`more than ${exclusiveMinimum}`),
  exclusiveMaximum: ({ exclusiveMaximum }) => mustBe(`less than ${exclusiveMaximum}`),
  multipleOf: ({ multipleOf }) => mustBe(`a multiple of ${multipleOf}`),
  "x-kubeschemas-multiple-of": (schema) => mustBe(`a multiple of ${schema["x-kubeschemas-multiple-of"]}`),
  minItems: ({ minItems }) => tooFew(minItems, "item"),
  maxItems: ({ maxItems }, items: unknown[]) => tooMany(maxItems, items.length, "item"),
  contains: () => ({ message: "lacks an item that its schema asks for" }),
  minProperties: ({ minProperties }) => tooFew(minProperties, "field"),
  maxProperties: ({ maxProperties }, map: object) => tooMany(maxProperties, Object.keys(map).length, "field"),
};
