import type { Schema } from "../../schema/types.js";
import type { Rules } from "./scalars.js";
import {
  fateOfNull,
  hasFields,
  isFilledIn,
  mapValue,
  NOT_NULL,
  nonNullFields,
  type ValueContext,
} from "./value-context.js";

/** Past this many sets of fields, a count is not spelt out. */
const MOST_COMBINATIONS = 70;

/** `minProperties` and `maxProperties`, which the server checks after it has dropped nulls and filled in defaults. */
export function addFieldCounts(
  rules: Rules,
  { minProperties: least, maxProperties: most }: Schema,
  context: ValueContext,
): void {
  if (least === undefined && most === undefined) return;
  const names = Object.keys(context.shape.properties ?? {});
  const optional = names.filter((name) => !isFilledIn(context.shape, name));
  const filledIn = names.length - optional.length;
  const hasOthers = context.isOpen || Boolean(context.shape.additionalProperties);
  const atLeast = (count: number): Schema | undefined => {
    const sets = hasOthers ? undefined : combinations(optional, count - filledIn);
    return sets && (sets.length > 0 ? { anyOf: sets.map((set) => hasFields(context, set)) } : { not: {} });
  };
  const add = (condition: Schema, limit: string, count: number): void => {
    const message = `The object must have at ${limit} ${count} ${count === 1 ? "field that is" : "fields that are"} not null.`;
    rules.conditions.push({ ...condition, "x-kubeschemas-message": message });
  };

  if (least !== undefined && least > filledIn)
    add(atLeast(least) ?? roughlyAtLeast(least - filledIn, context), "least", least);
  if (most !== undefined && (hasOthers || most < names.length)) {
    const tooMany = atLeast(most + 1);
    add(tooMany ? { not: tooMany } : roughlyAtMost(most, context), "most", most);
  }
}

/** Undefined if there are too many. */
function combinations(names: readonly string[], size: number): string[][] | undefined {
  let total = 1;
  for (let n = 0; n < size && total > 0; n++) total *= (names.length - n) / (n + 1);
  if (total > MOST_COMBINATIONS) return undefined;
  const choose = (from: number, left: number): string[][] =>
    left <= 0
      ? [[]]
      : names
          .slice(from, Math.max(names.length - left + 1, 0))
          .flatMap((name, n) => choose(from + n + 1, left - 1).map((rest) => [name, ...rest]));
  return choose(0, size);
}

const dropsMapValues = (context: ValueContext): boolean => fateOfNull(context, mapValue(context.shape)) === "dropped";

function roughlyAtLeast(count: number, context: ValueContext): Schema {
  context.loosened.count++;
  const allNull: Schema = { additionalProperties: { type: "null" } };
  return { minProperties: count, ...(dropsMapValues(context) && !context.shape.properties && { not: allNull }) };
}

/** A schema cannot count the values that are not null, so it counts only where none is. */
function roughlyAtMost(count: number, context: ValueContext): Schema {
  context.loosened.count++;
  if (dropsMapValues(context))
    return { if: { additionalProperties: { type: NOT_NULL } }, then: { maxProperties: count } };
  const fields = Object.entries(context.shape.properties ?? {});
  const droppable = fields.filter(([, field]) => fateOfNull(context, field) === "dropped").map(([name]) => name);
  if (droppable.length === 0) return { maxProperties: count };
  return { if: { properties: nonNullFields(context, droppable) }, then: { maxProperties: count } };
}
