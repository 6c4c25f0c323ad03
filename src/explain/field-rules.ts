import type { Schema } from "../schema/types.js";
import { type Field, valuesOf } from "./field.js";
import { alternativesOf, describe, enumOf, limitsOf, skipsOnlyNull } from "./keyword-phrases.js";
import { joinPhrases, type Phrase, plainText, valueList } from "./phrase.js";

/** One thing that the server demands of a field. The page and `explain` both show these. */
export interface FieldRule {
  words: Phrase;
  /** Present for a CEL rule. */
  expression?: string;
}

/** A part of the field's own schema, or of a condition that stands on an object around it. */
interface Clause {
  schema: Schema;
  conditions: Phrase[];
  /** The wording of the whole condition that this is part of, where it has one. */
  message?: string | undefined;
  /** The schema of the value on which that condition stands. */
  holder?: Schema | undefined;
}

/** All that the schema demands of a field besides its type, its enum and its being required. */
export function rulesOf(field: Field): FieldRule[] {
  const rules = clausesOf(field).flatMap((clauses, depth) =>
    clauses.flatMap((clause) => [...rulesAt(clause, field, depth), ...celRulesOf(clause.schema)]),
  );
  const distinct = new Map(rules.map((rule) => [`${plainText(rule.words)} ${rule.expression}`, rule]));
  return [...distinct.values()];
}

export function defaultOf(field: Field): string | undefined {
  const value = field.layers[0]?.default;
  return value === undefined ? undefined : JSON.stringify(value);
}

const known = new WeakMap<Field, Clause[][]>();

/** The clauses for each of the field's layers. */
function clausesOf(field: Field): Clause[][] {
  const found = known.get(field);
  if (found) return found;
  let inherited = field.parent ? handedDown(field.parent, field.name) : [];
  const layers = field.layers.map((schema) => {
    const clauses = [{ schema, conditions: [] }, ...inherited].flatMap((clause) => unfold(clause, field.name, schema));
    inherited = stepInto(clauses.slice(1), valuesOf);
    return clauses;
  });
  known.set(field, layers);
  return layers;
}

/** A layer's first clause is its own schema, whose fields and items need no handing down. */
const handedDown = (parent: Field, name: string): Clause[] =>
  stepInto(clausesOf(parent).at(-1)?.slice(1) ?? [], (schema) => partFor(schema, name));

function partFor({ properties = {}, patternProperties = {}, required = [] }: Schema, name: string): Schema | undefined {
  const byPattern = Object.entries(patternProperties).find(([pattern]) => new RegExp(pattern, "u").test(name))?.[1];
  const part = Object.hasOwn(properties, name) ? properties[name] : byPattern;
  return required.includes(name) ? { ...part, [IS_REQUIRED]: true } : part;
}

/** Marks a field that a condition requires, so that the field can tell it too. */
const IS_REQUIRED = "x-required";

function stepInto(clauses: readonly Clause[], step: (schema: Schema) => Schema | undefined): Clause[] {
  return clauses.flatMap((clause) => {
    const schema = step(clause.schema);
    return schema ? [{ ...clause, schema }] : [];
  });
}

/** "May have only one of": a rule about an object, which is no one field's more than another's. */
function isEitherOr(schema: Schema): boolean {
  const splits = schema.allOf ?? [schema];
  return schema["x-kubeschemas-message"] !== undefined && splits.every((split) => split.else && !split.then);
}

/** A clause, and those that its `allOf`, `then` and `else` hold. They stand on `layer`, of the field named `owner`. */
function unfold(outer: Clause, owner: string, layer: Schema): Clause[] {
  const { schema, conditions } = outer;
  const message = schema["x-kubeschemas-message"];
  const clause = message === undefined ? outer : { ...outer, message, holder: layer };
  const under = (part: Schema | undefined, word: "if" | "unless"): Clause[] =>
    part && schema.if
      ? [{ ...clause, schema: part, conditions: [...conditions, ...conditionOf(schema, word, owner)] }]
      : [];
  const members = (schema.allOf ?? []).map((member) => ({ ...clause, schema: member }));
  const parts = isEitherOr(schema) ? [] : [...members, ...under(schema.then, "if"), ...under(schema.else, "unless")];
  return [clause, ...parts.flatMap((part) => unfold(part, owner, layer))];
}

function conditionOf(schema: Schema, word: string, owner: string): Phrase[] {
  const condition = schema.if ?? {};
  const asksOnlyType = Object.keys(condition).every((keyword) => keyword === "type");
  if (skipsOnlyNull(schema) || asksOnlyType) return [];
  const words = describe(condition, owner);
  return [words.length > 0 ? [`${word} `, ...words] : ["in some cases"]];
}

/** `depth` says which of the field's layers the clause is about. */
function rulesAt(clause: Clause, field: Field, depth: number): FieldRule[] {
  const { schema, conditions, message, holder } = clause;
  const layer = field.layers[depth] as Schema;
  // A rule that stands on a list speaks of the list, even where it holds each item to something.
  const each = depth > 0 && holder !== field.layers[0] ? "each: " : "";
  if (message !== undefined) {
    const keys = layer.properties ? [] : Object.keys(schema.properties ?? {});
    const lead = keys.length > 0 ? [...valueList(keys), ": "] : [];
    return isEitherOr(schema) || endsAt(schema, layer) ? [{ words: [...lead, each + message] }] : [];
  }

  const demands = [
    ...(schema[IS_REQUIRED] ? [["required"]] : []),
    // The field's own enum is shown beside its type.
    ...(schema === layer ? [] : [enumOf(schema)]),
    ...limitsOf(schema),
    ...alternativesOf(schema),
    ...limitsOf(schema.propertyNames ?? {}).map((limit) => ["each key: ", ...limit]),
  ].filter((demand) => demand.length > 0);
  if (conditions.length === 0 || demands.length === 0) return demands.map((demand) => ({ words: [each, ...demand] }));
  return [{ words: [...joinPhrases(conditions, ", and "), ": ", each, ...joinPhrases(demands, "; ")] }];
}

const ONLY_LEADS_ON = ["x-kubeschemas-message", "allOf", "if", "then", "else"];
const NAMES_FIELDS = ["properties", "patternProperties"];

/** Whether a part of a condition demands something of the value itself, and is not just the way to a field below. */
function endsAt(part: Schema, layer: Schema): boolean {
  const leadsOn = Object.keys(layer.properties ?? {}).some((name) => partFor(part, name));
  if (leadsOn || (layer.items && part.items)) return false;
  // A map's keys have no line of their own, and neither has a field that this release lacks.
  const passed = layer.properties ? [...ONLY_LEADS_ON, ...NAMES_FIELDS] : ONLY_LEADS_ON;
  return Object.keys(part).some((keyword) => !passed.includes(keyword));
}

function celRulesOf(schema: Schema): FieldRule[] {
  const rules = schema["x-kubernetes-validations"];
  if (!Array.isArray(rules)) return [];
  return rules.map(({ rule, message }) => ({
    words: [message ? `CEL rule: ${String(message).trim()}` : "CEL rule"],
    expression: String(rule).trim(),
  }));
}
