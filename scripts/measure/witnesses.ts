// A rule's witness is a small manifest that breaks that rule and no other.
import { isRecord } from "../../src/base/json.js";
import { type Fact, typeKeys } from "../../src/facts/places.js";
import { keywordsOf } from "../../src/facts/rule.js";
import type { Schema } from "../../src/schema/types.js";
import type { Resource } from "../agreement/judge.js";
import { childSchema, type Path, typesOf, valueAt, withValue } from "../agreement/values.js";
import { type Context, type Contexts, spread } from "./contexts.js";
import { interleaved, matches } from "./examples.js";
import { isCheck, type RuleBook, type Typed } from "./rule-book.js";
import { textsFor } from "./scalars.js";

export interface Witness extends Typed {
  resource: Resource;
  /** The same manifest with the rule kept, which shows what else the server has against it. */
  twin(): unknown;
}

const PER_CONTEXT = 5;

/** The candidates for a rule's witness, in one list for each place where its type is used. */
export function* witnessesOf(fact: Fact, book: RuleBook, contexts: Contexts): Generator<Witness[]> {
  const uses = [...contexts].filter(([name]) => typeKeys(name)?.includes(fact.type)).flatMap(([, each]) => each);
  for (const context of spread(uses)) {
    const placed = grownTo(fact.path, context, book);
    if (!placed) continue;
    const { resource, definition, manifest, path } = placed;
    const values = breakingValues(fact, valueAt(manifest, path), book.typeAt(definition, path), book);
    yield values.slice(0, PER_CONTEXT).map((value) => {
      const witness = book.repaired({ definition, manifest: withValue(manifest, path, value) }, fact);
      const isWritten = fact.rule.witness !== undefined && value === values[0];
      // A derived witness of a condition differs from the sample in more than the fault.
      const sampled = fact.rule.allOf && !isWritten ? value : valueAt(manifest, path);
      const restored = { definition, manifest: withValue(witness.manifest, path, sampled) };
      return { ...witness, resource, twin: () => keeping(fact, restored, path, book) };
    });
  }
}

function keeping(fact: Fact, typed: Typed, path: Path, book: RuleBook): unknown {
  if (!isCheck(fact)) return book.mended(typed, { fact, path }).manifest;
  const isKept = !book.breaches(typed, path).some((breach) => breach.fact === fact);
  return isKept ? typed.manifest : withValue(typed.manifest, path, undefined);
}

/** The context, with a value at each step of a rule's place but the last. Undefined if this release lacks the place. */
function grownTo(steps: readonly string[], context: Context, book: RuleBook): Context | undefined {
  let { manifest, path } = context;
  for (const [position, step] of steps.entries()) {
    const type = book.typeAt(context.definition, path);
    const value = valueAt(manifest, path) ?? book.examples.of(type);
    const key = step === "*" ? (Object.keys(value as object)[0] ?? "a") : step;
    // A bad word stands beside the sample's own, which another rule may need.
    const isWord = position === steps.length - 1 && type.allOf && !type.items?.$ref;
    const item = isWord ? (value as unknown[]).length : 0;
    const next = step === "[]" ? item : key;
    if (!childSchema(type, next)) return undefined;
    manifest = withValue(manifest, path, value);
    path = [...path, next];
  }
  return { ...context, manifest, path };
}

function breakingValues(fact: Fact, current: unknown, type: Schema, book: RuleBook): unknown[] {
  const { rule } = fact;
  const keywords = keywordsOf(rule);
  const written = rule.witness === undefined ? [] : [merged(current, rule.witness)];
  const empty = [undefined, ...emptyValues(type)];
  const derived = [
    rule.needed ? empty : [],
    beyondRivals(fact, type, book),
    isCheck(fact) ? [] : book.examples.breaking(keywords, current, type),
  ];
  return [...new Map([...written, ...interleaved(derived)].map((value) => [JSON.stringify(value), value])).values()];
}

/** Two rules about one field are those of different releases, and a value that only one allows tests the other. */
function beyondRivals(fact: Fact, type: Schema, book: RuleBook): unknown[] {
  const isRival = (other: Fact): boolean =>
    other !== fact && other.type === fact.type && other.path.at(-1) === fact.path.at(-1);
  const rivals = book.facts.filter(isRival).map(({ rule }) => keywordsOf(rule));
  const keywords = keywordsOf(fact.rule);
  const texts = rivals.length > 0 && typesOf(type).includes("string") ? textsFor(keywords) : [];
  const allowed = keywords.enum
    ? rivals.flatMap((rival) => rival.enum ?? [])
    : texts.filter((text) => rivals.every((rival) => matches(rival, text)));
  return allowed.filter((value) => !matches(keywords, value));
}

function emptyValues({ type, additionalProperties }: Schema): unknown[] {
  if (type === "string") return [""];
  if (type === "array") return [[]];
  return isRecord(additionalProperties) ? [{}] : [];
}

/** As a JSON merge patch: objects merge, null removes, and all else replaces. */
function merged(value: unknown, patch: unknown): unknown {
  if (!isRecord(patch)) return patch ?? undefined;
  const base = isRecord(value) ? value : {};
  const members = Object.keys({ ...base, ...patch }).map((key) => [
    key,
    key in patch ? merged(base[key], patch[key]) : base[key],
  ]);
  return Object.fromEntries(members.filter(([, member]) => member !== undefined));
}
