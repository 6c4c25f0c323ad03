import { formatGrammar } from "../../facts/crd/formats.js";
import type { Schema } from "../../schema/types.js";
import { translatePattern } from "./pattern/translate.js";
import { typeOf, type ValueContext } from "./value-context.js";

/** Keywords that a null passes by itself, and conditions that it has to be led around. */
export interface Rules {
  keywords: Schema;
  conditions: Schema[];
}

/** The keywords that `addScalarRules` speaks for. */
export const SCALAR_KEYWORDS = [
  "type",
  "enum",
  "format",
  "pattern",
  "minimum",
  "maximum",
  "exclusiveMinimum",
  "exclusiveMaximum",
  "multipleOf",
] as const;

/** Rounded up, since most validators read the largest int64 as this. */
const INT64_LIMIT = 2 ** 63;

export function addScalarRules(rules: Rules, rule: Schema, context: ValueContext): void {
  const { keywords } = rules;
  const type = typeOf(rule);
  if (type) keywords.type = type;
  // No null ever equals a member, not even a null one.
  if (rule.enum) keywords.enum = rule.enum.filter((member) => member !== null);
  if (rule.pattern) {
    const { pattern, isUnportable } = translatePattern(rule.pattern);
    if (pattern === undefined) context.loosened.count++;
    else keywords.pattern = pattern;
    if (isUnportable) keywords["x-kubeschemas-pattern"] = rule.pattern;
  }
  if (rule.format) addFormat(rules, rule.format, context);
  if (rule.minimum !== undefined) addBound(rules, "minimum", Number(rule.minimum), rule.exclusiveMinimum === true);
  if (rule.maximum !== undefined) addBound(rules, "maximum", Number(rule.maximum), rule.exclusiveMaximum === true);
  // The server also cuts an exclusive bound to its whole part, and so refuses 2 as not below 2.5.
  const exclusive = [keywords.exclusiveMinimum, keywords.exclusiveMaximum];
  if (exclusive.some((bound) => typeof bound === "number" && !Number.isInteger(bound))) context.loosened.count++;
  if (rule.multipleOf !== undefined) addMultiple(keywords, Number(rule.multipleOf), context);
  if (rule.type === "integer" && !rule.enum) {
    if (rule.minimum === undefined) keywords.minimum = -INT64_LIMIT;
    if (rule.maximum === undefined) keywords.maximum = INT64_LIMIT;
  }
}

function addFormat({ keywords, conditions }: Rules, format: string, context: ValueContext): void {
  keywords["x-kubeschemas-format"] = format;
  const grammar = formatGrammar(format);
  if (!grammar?.pattern) return;
  context.loosened.count++;
  if (Object.keys(grammar).some((keyword) => keyword in keywords)) conditions.push(grammar);
  else Object.assign(keywords, grammar);
}

function addBound(
  { keywords, conditions }: Rules,
  side: "minimum" | "maximum",
  bound: number,
  isExclusive: boolean,
): void {
  const isMinimum = side === "minimum";
  const whole = Math.trunc(bound) || 0;
  const admitsWholePart = isMinimum ? whole < bound : whole > bound;
  if (isExclusive) keywords[isMinimum ? "exclusiveMinimum" : "exclusiveMaximum"] = spelt(bound, isMinimum);
  else if (!admitsWholePart) keywords[side] = spelt(bound, isMinimum);
  else {
    // The server compares an integer with the bound's whole part: on 1.33.4, 0 passes a minimum of 0.5.
    const message = `The value must be at ${isMinimum ? "least" : "most"} ${bound}.`;
    conditions.push({ anyOf: [{ [side]: bound }, { const: whole }], "x-kubeschemas-message": message });
  }
}

/** The server holds a bound as a double. Of its exact and its shortest digits, take those that admit both. */
function spelt(bound: number, isMinimum: boolean): number | bigint {
  if (Math.abs(bound) <= Number.MAX_SAFE_INTEGER || Math.abs(bound) > INT64_LIMIT) return bound;
  const exact = BigInt(bound);
  const shortest = BigInt(String(bound));
  const admitsMore = isMinimum ? exact < shortest : exact >= shortest;
  return admitsMore ? exact : bound;
}

/** Ajv divides doubles, and finds that 0.3 is no multiple of 0.1. Halves and quarters divide exactly. */
function addMultiple(keywords: Schema, factor: number, context: ValueContext): void {
  if (factor > 0 && (Number.isInteger(factor) || Number.isInteger(Math.log2(factor)))) keywords.multipleOf = factor;
  else {
    keywords["x-kubeschemas-multiple-of"] = factor;
    context.loosened.count++;
  }
}
