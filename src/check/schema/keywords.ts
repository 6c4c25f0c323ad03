import { isRecord } from "../../base/json.js";
import type { RenderedSchema } from "../../model/types.js";
import { member } from "../problem.js";
import { greatest, identityOf, isNumber, lengthOf, repeatedKeysIn, repeatsIn, typeOf, UNIQUE_KEYS } from "./values.js";

export type Test = (value: unknown) => boolean;

/** What a keyword needs of the matcher. */
export interface Evaluator {
  accepts(schema: RenderedSchema | boolean, value: unknown): boolean;
  matches(pattern: string, text: string): boolean;
  target(pointer: string): RenderedSchema;
}

/** Makes the test for one keyword of `schema`, whose value is `argument`. */
// biome-ignore lint/suspicious/noExplicitAny: each keyword declares the type of its own argument
type Keyword = (argument: any, schema: RenderedSchema, matcher: Evaluator) => Test;

type Members = Record<string, unknown>;

// A keyword speaks of one type of value, and passes all others.
const onText =
  (test: (text: string) => boolean): Test =>
  (value) =>
    typeof value !== "string" || test(value);
const onNumber =
  (test: (number: number | bigint) => boolean): Test =>
  (value) =>
    !isNumber(value) || test(value);
const onList =
  (test: (items: unknown[]) => boolean): Test =>
  (value) =>
    !Array.isArray(value) || test(value);
const onMap =
  (test: (members: Members) => boolean): Test =>
  (value) =>
    !isRecord(value) || test(value);

function isAmong(members: readonly unknown[]): Test {
  const texts = new Set(members.filter((each) => typeof each === "string"));
  const identities = new Set(members.map(identityOf));
  // JSON.parse has rounded the large integers of a stored schema, so those can only be compared rounded.
  const isRounded = (value: unknown): boolean => typeof value === "bigint" && members.includes(Number(value));
  return (value) =>
    typeof value === "string" ? texts.has(value) : identities.has(identityOf(value)) || isRounded(value);
}

function isMultiple(number: number | bigint, factor: number): boolean {
  if (typeof number === "bigint" && Number.isInteger(factor)) return number % BigInt(factor) === 0n;
  // The server allows for rounding: 0.3 is a multiple of 0.1.
  const quotient = Number(number) / factor;
  return Math.abs(quotient - Math.round(quotient)) <= (Number.isInteger(factor) ? 0 : 1e-9 * Math.abs(quotient));
}

const multipleOf = (factor: number): Test => onNumber((number) => isMultiple(number, Number(factor)));

/** Whether `additionalProperties` speaks of this key. */
export function isAdditional(
  key: string,
  { properties, patternProperties }: RenderedSchema,
  matcher: Evaluator,
): boolean {
  if (properties && Object.hasOwn(properties, key)) return false;
  return !patternProperties || !Object.keys(patternProperties).some((pattern) => matcher.matches(pattern, key));
}

/** Every keyword that the generated schemas use. Of several that one value fails, the first is reported. */
export const KEYWORDS: Readonly<Record<string, Keyword>> = {
  type(type: string | string[]) {
    const types = new Set([type].flat());
    if (types.has("number")) types.add("integer");
    return (value) => types.has(typeOf(value));
  },
  $ref: (pointer: string, _, matcher) => (value) => matcher.accepts(matcher.target(pointer), value),
  enum: isAmong,
  const: (only: unknown) => isAmong([only]),

  minLength: (least: number) => onText((text) => lengthOf(text) >= least),
  maxLength: (most: number) => onText((text) => text.length <= most || lengthOf(text) <= most),
  pattern: (pattern: string, _, matcher) => onText((text) => matcher.matches(pattern, text)),

  // As on the server, a bound is a double, and a large integer is compared with it exactly.
  minimum: (bound: number) => onNumber((number) => number >= Number(bound)),
  maximum: (bound: number, { type }) => onNumber((number) => number <= greatest(bound, type)),
  exclusiveMinimum: (bound: number) => onNumber((number) => number > Number(bound)),
  exclusiveMaximum: (bound: number) => onNumber((number) => number < Number(bound)),
  multipleOf,
  // A factor such as 0.1, on which other validators disagree with the server.
  "x-kubeschemas-multiple-of": multipleOf,

  items: (item: RenderedSchema, _, matcher) => onList((items) => items.every((each) => matcher.accepts(item, each))),
  minItems: (least: number) => onList((items) => items.length >= least),
  maxItems: (most: number) => onList((items) => items.length <= most),
  [UNIQUE_KEYS]: (_, schema) => onList((items) => repeatedKeysIn(items, schema).length === 0),
  uniqueItems: (isUnique: boolean) => onList((items) => !isUnique || repeatsIn(items.map(identityOf)).length === 0),
  contains: (item: RenderedSchema, _, matcher) => onList((items) => items.some((each) => matcher.accepts(item, each))),

  additionalProperties: (others: RenderedSchema | boolean, schema, matcher) =>
    onMap((members) =>
      Object.keys(members).every((key) => !isAdditional(key, schema, matcher) || matcher.accepts(others, members[key])),
    ),
  properties: (fields: Record<string, RenderedSchema>, _, matcher) =>
    onMap((members) => Object.keys(members).every((key) => matcher.accepts(member(fields, key) ?? true, members[key]))),
  patternProperties: (fields: Record<string, RenderedSchema>, _, matcher) =>
    onMap((members) =>
      Object.entries(fields).every(([pattern, field]) =>
        Object.keys(members).every((key) => !matcher.matches(pattern, key) || matcher.accepts(field, members[key])),
      ),
    ),
  propertyNames: (name: RenderedSchema, _, matcher) =>
    onMap((members) => Object.keys(members).every((key) => matcher.accepts(name, key))),
  required: (names: string[]) => onMap((members) => names.every((name) => Object.hasOwn(members, name))),
  minProperties: (least: number) => onMap((members) => Object.keys(members).length >= least),
  maxProperties: (most: number) => onMap((members) => Object.keys(members).length <= most),
  dependencies: (_, schema, matcher) =>
    onMap((members) => dependenciesOf(schema, members).every((each) => matcher.accepts(each, members))),

  allOf: (branches: RenderedSchema[], _, matcher) => (value) => branches.every((each) => matcher.accepts(each, value)),
  anyOf: (branches: RenderedSchema[], _, matcher) => (value) => branches.some((each) => matcher.accepts(each, value)),
  oneOf: (branches: RenderedSchema[], _, matcher) => (value) =>
    branches.filter((each) => matcher.accepts(each, value)).length === 1,
  not: (branch: RenderedSchema, _, matcher) => (value) => !matcher.accepts(branch, value),
  if: (condition: RenderedSchema, schema, matcher) => (value) =>
    matcher.accepts((matcher.accepts(condition, value) ? schema.then : schema.else) ?? true, value),
};

/** The schemas that the present members bring in. */
export function dependenciesOf({ dependencies = {} }: RenderedSchema, members: Members): RenderedSchema[] {
  return Object.entries(dependencies)
    .filter(([name]) => Object.hasOwn(members, name))
    .map(([, needed]) => (Array.isArray(needed) ? { required: needed } : needed));
}
