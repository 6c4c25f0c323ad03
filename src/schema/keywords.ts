import { rememberedByText } from "../base/sharing.js";
import type { JsonType, RenderedSchema } from "./types.js";
import { greatest, hasRepeat, hasRepeatedKeys, identityOf, lengthOf, UNIQUE_KEYS } from "./values.js";

// biome-ignore lint/suspicious/noExplicitAny: a test is only given values of the types that its keyword speaks of
export type Test = (value: any) => boolean;

/** A schema that is ready to be asked about values. */
export interface Prepared {
  accepts(value: unknown): boolean;
}

export interface Pattern {
  test(text: string): boolean;
}

/** What a keyword needs of the matcher. */
export interface Evaluator {
  prepare(schema: RenderedSchema | boolean): Prepared;
  pattern(source: string): Pattern;
  target(pointer: string): RenderedSchema;
}

/** Makes the test for one keyword of `schema`, whose value is `argument`, and for values of `type`. Undefined if all pass. */
// biome-ignore lint/suspicious/noExplicitAny: each keyword declares the type of its own argument
type Keyword = (argument: any, schema: RenderedSchema, matcher: Evaluator, type: JsonType) => Test | undefined;

type Members = Record<string, unknown>;

/** The test that passes where all of `tests` do. */
function allOf(tests: readonly Test[]): Test {
  if (tests.length === 1) return tests[0] as Test;
  return (value) => {
    for (let position = 0; position < tests.length; position++) if (!(tests[position] as Test)(value)) return false;
    return true;
  };
}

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

const multipleOf: Keyword = (factor: number) => (number) => isMultiple(number, Number(factor));

/** Whether `additionalProperties` speaks of this key. */
export function isAdditional(
  key: string,
  { properties, patternProperties }: RenderedSchema,
  matcher: Evaluator,
): boolean {
  if (properties && Object.hasOwn(properties, key)) return false;
  return !patternProperties || !Object.keys(patternProperties).some((pattern) => matcher.pattern(pattern).test(key));
}

/** The schemas that the present members bring in. */
export function dependenciesOf({ dependencies = {} }: RenderedSchema, members: Members): RenderedSchema[] {
  return Object.entries(dependencies)
    .filter(([name]) => Object.hasOwn(members, name))
    .map(([, needed]) => (Array.isArray(needed) ? { required: needed } : needed));
}

const FOR_ANY: Record<string, Keyword> = {
  type(allowed: string | string[], _schema, _matcher, type) {
    const types = [allowed].flat();
    return types.includes(type) || (type === "integer" && types.includes("number")) ? undefined : () => false;
  },
  $ref(pointer: string, _, matcher) {
    const target = matcher.prepare(matcher.target(pointer));
    return (value) => target.accepts(value);
  },
  enum: isAmong,
  const: (only: unknown) => isAmong([only]),
};

const matchesPattern: Keyword = (source: string, _, matcher) => {
  const pattern = matcher.pattern(source);
  return (text: string) => pattern.test(text);
};

const FOR_STRINGS: Record<string, Keyword> = {
  minLength: (least: number) => (text: string) => text.length >= 2 * least || lengthOf(text) >= least,
  maxLength: (most: number) => (text: string) => text.length <= most || lengthOf(text) <= most,
  pattern: matchesPattern,
  "x-kubeschemas-pattern": matchesPattern,
};

const FOR_NUMBERS: Record<string, Keyword> = {
  // As on the server, a bound is a double, and a large integer is compared with it exactly.
  minimum: (bound: number) => (number) => number >= Number(bound),
  maximum:
    (bound: number, { type }) =>
    (number) =>
      number <= greatest(bound, type),
  exclusiveMinimum: (bound: number) => (number) => number > Number(bound),
  exclusiveMaximum: (bound: number) => (number) => number < Number(bound),
  multipleOf,
  "x-kubeschemas-multiple-of": multipleOf,
};

const FOR_ARRAYS: Record<string, Keyword> = {
  items(schema: RenderedSchema, _, matcher) {
    const item = matcher.prepare(schema);
    return (items: unknown[]) => items.every((each) => item.accepts(each));
  },
  minItems: (least: number) => (items: unknown[]) => items.length >= least,
  maxItems: (most: number) => (items: unknown[]) => items.length <= most,
  [UNIQUE_KEYS]: (_, schema) => (items: unknown[]) => !hasRepeatedKeys(items, schema),
  uniqueItems: (isUnique: boolean) => (items: unknown[]) => !isUnique || !hasRepeat(items),
  contains(schema: RenderedSchema, _, matcher) {
    const item = matcher.prepare(schema);
    return (items: unknown[]) => items.some((each) => item.accepts(each));
  },
};

/** Holds each member to the schema that `schemaOf` gives for its key, if it gives one. */
function eachMember(schemaOf: (key: string) => Prepared | null | undefined): Test {
  return (members: Members) => {
    for (const key in members) {
      if (schemaOf(key)?.accepts(members[key]) === false) return false;
    }
    return true;
  };
}

/** A condition names a field or two, and those are quicker to look up than all members are to walk. */
const FEW_FIELDS = 3;

const ifPresent =
  (name: string, test: Test): Test =>
  (members: Members) =>
    !Object.hasOwn(members, name) || test(members);

const FOR_OBJECTS: Record<string, Keyword> = {
  additionalProperties(others: RenderedSchema | boolean, schema, matcher) {
    const other = matcher.prepare(others);
    return eachMember(rememberedByText((key) => (isAdditional(key, schema, matcher) ? other : null)));
  },
  properties(fields: Record<string, RenderedSchema>, _, matcher) {
    const prepared = new Map(Object.entries(fields).map(([name, field]) => [name, matcher.prepare(field)]));
    if (prepared.size > FEW_FIELDS) return eachMember((key) => prepared.get(key));
    return allOf([...prepared].map(([name, field]) => ifPresent(name, (members) => field.accepts(members[name]))));
  },
  patternProperties(fields: Record<string, RenderedSchema>, _, matcher) {
    const tests = Object.entries(fields).map(([pattern, schema]) => {
      const field = matcher.prepare(schema);
      return eachMember(rememberedByText((key) => (matcher.pattern(pattern).test(key) ? field : null)));
    });
    return allOf(tests);
  },
  propertyNames(schema: RenderedSchema, _, matcher) {
    const name = matcher.prepare(schema);
    const isAllowed = rememberedByText((key) => name.accepts(key));
    return (members: Members) => Object.keys(members).every((key) => isAllowed(key));
  },
  required: (names: string[]) => allOf(names.map((name) => (members: Members) => Object.hasOwn(members, name))),
  minProperties: (least: number) => (members: Members) => Object.keys(members).length >= least,
  maxProperties: (most: number) => (members: Members) => Object.keys(members).length <= most,
  dependencies: (_, schema, matcher) => (members: Members) =>
    dependenciesOf(schema, members).every((each) => matcher.prepare(each).accepts(members)),
};

/** A keyword that holds a list of branches. */
function branching(holds: (branches: Prepared[], value: unknown) => boolean): Keyword {
  return (schemas: RenderedSchema[], _, matcher) => {
    const branches = schemas.map((schema) => matcher.prepare(schema));
    return (value) => holds(branches, value);
  };
}

const CONDITIONS: Record<string, Keyword> = {
  allOf: branching((branches, value) => branches.every((each) => each.accepts(value))),
  anyOf: branching((branches, value) => branches.some((each) => each.accepts(value))),
  oneOf: branching((branches, value) => branches.filter((each) => each.accepts(value)).length === 1),
  not(schema: RenderedSchema, _, matcher) {
    const branch = matcher.prepare(schema);
    return (value) => !branch.accepts(value);
  },
  if(schema: RenderedSchema, parent, matcher) {
    const condition = matcher.prepare(schema);
    const [ifMet, ifNot] = [matcher.prepare(parent.then ?? true), matcher.prepare(parent.else ?? true)];
    return (value) => (condition.accepts(value) ? ifMet : ifNot).accepts(value);
  },
};

const withCommon = (own: Record<string, Keyword>): [string, Keyword][] =>
  Object.entries({ ...FOR_ANY, ...own, ...CONDITIONS });

/** Every keyword that the generated schemas use, by the type that it speaks of. Of several that fail, the first is reported. */
export const KEYWORDS: Readonly<Record<JsonType, readonly [name: string, keyword: Keyword][]>> = {
  string: withCommon(FOR_STRINGS),
  integer: withCommon(FOR_NUMBERS),
  number: withCommon(FOR_NUMBERS),
  array: withCommon(FOR_ARRAYS),
  object: withCommon(FOR_OBJECTS),
  boolean: withCommon({}),
  null: withCommon({}),
};
