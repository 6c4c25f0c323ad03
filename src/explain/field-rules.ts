import type { Schema } from "../schema/types.js";
import { type Field, valuesOf } from "./field.js";
import { alternativesOf, describe, enumOf, limitsOf, skipsOnlyNull } from "./keyword-phrases.js";
import { joinPhrases, type Phrase, plainText } from "./phrase.js";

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
}

/** All that the schema demands of a field besides its type, its enum and its being required. */
export function rulesOf(field: Field): FieldRule[] {
  const rules = clausesOf(field).flatMap((clauses, depth) =>
    clauses.flatMap((clause) => rulesIn(clause, clause.schema === field.layers[depth], depth > 0 ? "each: " : "")),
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
    const clauses = [{ schema, conditions: [] }, ...inherited].flatMap((clause) => unfold(clause, field.name));
    inherited = stepInto(clauses.slice(1), valuesOf);
    return clauses;
  });
  known.set(field, layers);
  return layers;
}

/** A layer's first clause is its own schema, whose fields and items need no handing down. */
const handedDown = (parent: Field, name: string): Clause[] =>
  stepInto(clausesOf(parent).at(-1)?.slice(1) ?? [], (schema) => partFor(schema, name));

function partFor({ properties = {}, required = [] }: Schema, name: string): Schema | undefined {
  const part = Object.hasOwn(properties, name) ? properties[name] : undefined;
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

/** A clause, and those that its `allOf`, `then` and `else` hold. `owner` is the name of the field that they stand on. */
function unfold(clause: Clause, owner: string): Clause[] {
  const { schema, conditions } = clause;
  const message = schema["x-kubeschemas-message"] ?? clause.message;
  const under = (part: Schema | undefined, word: "if" | "unless"): Clause[] =>
    part && schema.if
      ? [{ schema: part, message, conditions: [...conditions, ...conditionOf(schema, word, owner)] }]
      : [];
  const members = (schema.allOf ?? []).map((member) => ({ schema: member, conditions, message }));
  const parts = [...members, ...under(schema.then, "if"), ...under(schema.else, "unless")];
  return [{ ...clause, message }, ...parts.flatMap((part) => unfold(part, owner))];
}

function conditionOf(schema: Schema, word: string, owner: string): Phrase[] {
  const condition = schema.if ?? {};
  const asksOnlyType = Object.keys(condition).every((keyword) => keyword === "type");
  if (skipsOnlyNull(schema) || asksOnlyType) return [];
  const words = describe(condition, owner);
  return [words.length > 0 ? [`${word} `, ...words] : ["in some cases"]];
}

/** `isOwn` if the clause is the field's own schema, whose enum is shown beside its type. */
function rulesIn({ schema, conditions, message }: Clause, isOwn: boolean, each: string): FieldRule[] {
  const demands = [
    ...(schema[IS_REQUIRED] ? [["required"]] : []),
    ...(isOwn ? [] : [enumOf(schema)]),
    ...limitsOf(schema),
    ...alternativesOf(schema),
    ...limitsOf(schema.propertyNames ?? {}).map((limit) => ["each key: ", ...limit]),
  ].filter((demand) => demand.length > 0);
  const celRules = celRulesOf(schema);
  if (message !== undefined) {
    const bearsOnField = demands.length > 0 || schema["x-kubeschemas-message"] !== undefined;
    return [...(bearsOnField ? [{ words: [each + message] }] : []), ...celRules];
  }
  if (conditions.length === 0 || demands.length === 0)
    return [...demands.map((demand) => ({ words: [each, ...demand] })), ...celRules];
  const words = [...joinPhrases(conditions, ", and "), ": ", each, ...joinPhrases(demands, "; ")];
  return [{ words }, ...celRules];
}

function celRulesOf(schema: Schema): FieldRule[] {
  const rules = schema["x-kubernetes-validations"];
  if (!Array.isArray(rules)) return [];
  return rules.map(({ rule, message }) => ({
    words: [message ? `CEL rule: ${String(message).trim()}` : "CEL rule"],
    expression: String(rule).trim(),
  }));
}
