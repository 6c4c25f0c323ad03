// Makes values that keep a rule, and values that break it.
import { isRecord } from "../../src/base/json.js";
import { Matcher } from "../../src/schema/matcher.js";
import type { RenderedSchema, Schema } from "../../src/schema/types.js";
import { childSchema, type Resolver, typesOf, withValue } from "../agreement/values.js";
import { numbersFor, textsFor, varied } from "./scalars.js";

type Members = Record<string, unknown>;

const matcher = new Matcher({});

/** For a schema without references. */
export const matches = (schema: Schema, value: unknown): boolean =>
  value === undefined || matcher.accepts(schema as RenderedSchema, value);

const forbidsValue = ({ type, maxLength, maxItems, maxProperties }: Schema): boolean =>
  type === "null" || maxLength === 0 || maxItems === 0 || maxProperties === 0;

const withMember = (members: Members, key: string, value: unknown): Members =>
  withValue(members, [key], value) as Members;

/** What a type says of the value itself, and not of what it holds. */
function ownKeywords({ $ref, properties, items, additionalProperties, nullable, ...own }: Schema): Schema {
  return own;
}

/** Each method takes a rule, which has no references, and the `type` of the value, from which it makes up missing parts. */
export class Examples {
  private readonly made = new WeakMap<Schema, unknown>();

  constructor(readonly resolve: Resolver) {}

  /** A small value that keeps all the rules of its type, as far as one can be found. */
  of(use: Schema): unknown {
    if (!this.made.has(use)) {
      // Ends the recursion of a type that holds itself.
      this.made.set(use, {});
      const type = this.resolve(use);
      this.made.set(use, this.keeping(ownKeywords(type), this.blank(type), type) ?? this.blank(type));
    }
    return this.made.get(use);
  }

  private blank(type: Schema): unknown {
    const types = typesOf(type);
    if (types.includes("string")) return types.includes("integer") ? 1 : "a";
    if (types.includes("array")) return [this.of(type.items ?? {})];
    if (types.includes("boolean")) return true;
    if (types.includes("integer") || types.includes("number")) return 1;
    if (!isRecord(type.additionalProperties) || type.required) return {};
    return { [this.keyFor(type.propertyNames ?? {})]: this.of(type.additionalProperties) };
  }

  private keyFor(names: Schema): string {
    return textsFor(names).find((text) => matches(names, text)) ?? "a";
  }

  private child(type: Schema, step: string | number): Schema {
    return this.resolve(childSchema(type, step) ?? {});
  }

  /** The nearest value to `given` that keeps `rule`. Undefined stands for an omitted one. */
  keeping(rule: Schema, given: unknown, type: Schema): unknown {
    let value = given ?? this.of(type);
    if (matches(rule, value)) return value;
    if (forbidsValue(rule)) return undefined;
    if (Array.isArray(value)) value = this.keepingList(rule, value, type);
    else if (isRecord(value)) value = this.keepingObject(rule, value, type);
    else return this.scalars(rule, type).find((each) => matches(rule, each));
    return this.keepingConditions(rule, value, type);
  }

  private keepingList(rule: Schema, given: unknown[], type: Schema): unknown[] {
    const { items: each, contains, minItems = 0, maxItems } = rule;
    const itemType = this.child(type, 0);
    let items = rule.uniqueItems ? given.slice(0, 1) : given;
    if (each) items = items.map((item) => this.keeping(each, item, itemType)).filter((item) => item !== undefined);
    if (contains) items = [this.keeping(contains, items[0], itemType), ...items.slice(1)];
    return this.grown(items, minItems, itemType).slice(0, maxItems);
  }

  private grown(items: readonly unknown[], length: number, itemType: Schema): unknown[] {
    const first = items[0] ?? this.of(itemType);
    return Array.from({ length: Math.max(length, items.length) }, (_, at) => items[at] ?? varied(first, at));
  }

  private keepingObject(rule: Schema, given: Members, type: Schema): Members {
    const names = Object.keys(given).filter((key) => matches(rule.propertyNames ?? {}, key));
    let members = Object.fromEntries(names.slice(0, rule.maxProperties).map((key) => [key, given[key]]));
    for (const key of rule.required ?? []) {
      const use = childSchema(type, key);
      if (use) members[key] ??= this.of(use);
    }
    for (const [key, member] of this.membersRuledBy(rule, members, type)) {
      if (key in members) members = withMember(members, key, this.keeping(member, members[key], this.child(type, key)));
    }
    const isTooSmall = Object.keys(members).length < (rule.minProperties ?? 0);
    return isTooSmall ? { ...members, ...(this.blank(type) as Members) } : members;
  }

  private keepingConditions(rule: Schema, given: unknown, type: Schema): unknown {
    let value = (rule.allOf ?? []).reduce((result, each) => this.keeping(each, result, type), given);
    const ways: (() => unknown[])[] = [
      () => (rule.anyOf ?? []).map((each) => this.keeping(each, value, type)),
      () => (rule.not ? this.breaking(rule.not, value, type) : []),
      () => [rule.then, rule.else].flatMap((branch) => (branch ? [this.keeping(branch, value, type)] : [])),
      () => (rule.if ? this.breaking(rule.if, value, type) : []),
    ];
    for (const way of ways) {
      if (!matches(rule, value)) value = way().find((each) => each !== undefined && matches(rule, each)) ?? value;
    }
    return value;
  }

  /** The keys that `rule` has a schema for: the type's fields, the present keys, and keys that match a pattern. */
  private membersRuledBy(rule: Schema, members: Members, type: Schema): [key: string, rule: Schema][] {
    const byPattern = Object.entries(rule.patternProperties ?? {}).flatMap(([pattern, member]) => {
      const possible = type.properties ? Object.keys(type.properties) : textsFor({ pattern });
      const keys = [...new Set([...Object.keys(members), ...possible])].filter((key) => matches({ pattern }, key));
      const allowed = keys.filter((key) => matches(type.propertyNames ?? {}, key));
      return allowed.slice(0, type.properties ? undefined : 2).map((key): [string, Schema] => [key, member]);
    });
    const { additionalProperties: other } = rule;
    const others = isRecord(other) ? Object.keys(members).map((key): [string, Schema] => [key, other]) : [];
    return [...Object.entries(rule.properties ?? {}), ...byPattern, ...others].filter(([key]) =>
      childSchema(type, key),
    );
  }

  /** Those that keep the type's other rules come first. */
  private scalars(rule: Schema, type: Schema): unknown[] {
    const types = typesOf(type);
    const all = [
      ...(rule.enum ?? []).filter((member) => member !== null && member !== ""),
      ...(type.enum ?? []).filter((member) => member !== null && member !== ""),
      ...(types.includes("integer") || types.includes("number") ? numbersFor(rule, type) : []),
      ...(types.includes("string") || types.length === 0 ? textsFor(rule, type) : []),
      ...(types.includes("boolean") ? [true, false] : []),
    ];
    const own = ownKeywords(type);
    return [...new Set([...all.filter((each) => matches(own, each)), ...all])];
  }

  /** Values near `given` that break `rule`, the plainest first. */
  breaking(rule: Schema, given: unknown, type: Schema): unknown[] {
    const value = given ?? this.of(type);
    const isScalar = typeof value !== "object" || typesOf(type).length === 0;
    const found = [
      value,
      ...this.breakingConditions(rule, value, type),
      ...(Array.isArray(value) ? this.breakingList(rule, value, type) : []),
      ...(isRecord(value) ? this.breakingObject(rule, value, type) : []),
      ...(isScalar
        ? this.scalars(rule, type)
            .filter((each) => !matches(rule, each))
            .slice(0, 8)
        : []),
    ];
    return found.filter((each) => !matches(rule, each));
  }

  private breakingList(rule: Schema, items: unknown[], type: Schema): unknown[][] {
    const itemType = this.child(type, 0);
    const [first = this.of(itemType), ...rest] = items;
    const badItems = (each: Schema | undefined): unknown[] => (each ? this.breaking(each, first, itemType) : []);
    return [
      ...badItems(rule.items).flatMap((item) => [
        [item, ...rest],
        [...items, item],
      ]),
      ...badItems(rule.contains).map((item) => [item]),
      ...(rule.uniqueItems ? [[first, first, ...rest]] : []),
      ...(rule.maxItems === undefined ? [] : [this.grown(items, rule.maxItems + 1, itemType)]),
      ...(rule.minItems || rule.contains ? [[]] : []),
    ];
  }

  private breakingObject(rule: Schema, members: Members, type: Schema): Members[] {
    const badMembers = this.membersRuledBy(rule, members, type).map(([key, member]) =>
      this.breaking(member, members[key], this.child(type, key)).map((each) => withMember(members, key, each)),
    );
    const withKeys = (keys: unknown[]): Members => ({
      ...members,
      ...Object.fromEntries(keys.map((key) => [key, this.of(childSchema(type, String(key)) ?? {})])),
    });
    const keyType: Schema = { ...type.propertyNames, type: "string" };
    const moreKeys = (count: number): unknown[] =>
      type.properties ? Object.keys(type.properties).slice(0, count) : this.grown([], count, keyType);
    return [
      ...interleaved(badMembers),
      ...(rule.required ?? []).map((key) => withMember(members, key, undefined)),
      ...(rule.propertyNames
        ? this.breaking(rule.propertyNames, undefined, keyType).map((key) => withKeys([key]))
        : []),
      ...(rule.maxProperties === undefined ? [] : [withKeys(moreKeys(rule.maxProperties + 1))]),
      ...(rule.minProperties ? [{}] : []),
    ];
  }

  private breakingConditions(rule: Schema, value: unknown, type: Schema): unknown[] {
    const first = (each: Schema, from: unknown): unknown => this.breaking(each, from, type)[0] ?? from;
    const { allOf = [], anyOf, not, if: condition, then, else: otherwise } = rule;
    const meetingIt = (): unknown[] => {
      const met = this.keeping(condition ?? {}, value, type);
      const broken = this.breaking(then ?? {}, met, type);
      // To break the consequence may undo the condition, or to meet the condition may need what was added.
      return broken.flatMap((each) => [each, this.keeping(condition ?? {}, each, type)]);
    };
    const failingIt = (): unknown[] =>
      this.breaking(condition ?? {}, value, type)
        .slice(0, 3)
        .flatMap((unmet) => this.breaking(otherwise ?? {}, unmet, type).slice(0, 3));
    return [
      ...interleaved(allOf.map((each) => this.breaking(each, value, type))),
      ...(anyOf ? [anyOf.reduce((from, each) => first(each, from), value)] : []),
      ...(not ? [this.keeping(not, value, type)] : []),
      ...(then ? meetingIt() : []),
      ...(otherwise ? failingIt() : []),
    ];
  }
}

/** The first of each list, then the second of each. */
export function interleaved<T>(lists: readonly T[][]): T[] {
  const turns = Math.max(0, ...lists.map((list) => list.length));
  return Array.from({ length: turns }, (_, turn) => lists.flatMap((list) => list.slice(turn, turn + 1))).flat();
}
