import { isRecord } from "../../base/json.js";
import { formatPath, member } from "../../base/path.js";
import { series } from "../../base/text.js";
import { dependenciesOf, isAdditional } from "../../schema/keywords.js";
import type { RenderedSchema } from "../../schema/types.js";
import { identityOf, keyOfItem, repeatedKeysIn, repeatsIn, UNIQUE_KEYS } from "../../schema/values.js";
import { forbidden, noBranchFits, severalBranchesFit } from "./choices.js";
import { type Mistake, type Spot, spotBelow } from "./spot.js";
import { unknownField } from "./unknown-field.js";
import { code, LIMIT_SENTENCES, notInEnum, quote, wrongType } from "./wording.js";

/** Everything that is wrong at and below `spot`, in plain words. Empty exactly if the matcher accepts the value. */
export function explain(spot: Spot): Mistake[] {
  const { matcher, schema, value } = spot;
  const failed = matcher.failedKeywords(schema, value);
  if (failed.length === 0) return [];
  const mistakes = failed[0] === "type" ? [wrongType(spot)] : explainKeywords(failed, spot);
  const sentence = schema["x-kubeschemas-message"];
  return typeof sentence === "string" ? [asOneSentence(sentence, mistakes, spot)] : mistakes;
}

/** A condition that brings its own sentence is one mistake, at the value that breaks it if just one does. */
function asOneSentence(message: string, mistakes: readonly Mistake[], spot: Spot): Mistake {
  const [first] = mistakes;
  const isOneValue = first && mistakes.every(({ path }) => `${path}` === `${first.path}`);
  // A schema may require a phrase such as "one of a or b", for other validators to print. That is no field.
  const isPhrase = first?.code === "missing-field" && String(first.path.at(-1)).includes(" ");
  return { path: isOneValue && !isPhrase ? first.path : spot.path, code: "condition", message };
}

/** An empty map is one mistake, whatever it lacks. Any other keyword says more about it than the count does. */
function explainKeywords(failed: readonly string[], spot: Spot): Mistake[] {
  const isEmpty = isRecord(spot.value) && keysOf(spot).length === 0;
  const telling = isEmpty ? [failed.find((keyword) => keyword !== "minProperties") ?? "minProperties"] : failed;
  return telling.flatMap((keyword) => explainKeyword(keyword, spot)).slice(0, isEmpty ? 1 : undefined);
}

function explainKeyword(keyword: string, spot: Spot): Mistake[] {
  const wording = LIMIT_SENTENCES[keyword]?.(spot.schema, spot.value as never);
  return wording ? [{ path: spot.path, code: "bad-value", ...wording }] : (EXPLAINERS[keyword]?.(spot) ?? []);
}

const against = (spot: Spot, schema: RenderedSchema = {}): Mistake[] => explain({ ...spot, schema });
const keysOf = ({ value }: Spot): string[] => Object.keys(value as object);
const itemsOf = ({ value }: Spot): unknown[] => value as unknown[];

function below(spot: Spot, key: string | number, schema: RenderedSchema | boolean | undefined): Mistake[] {
  if (schema === false) return [unknownField(spot, String(key))];
  return typeof schema === "object" ? explain(spotBelow(spot, key, schema)) : [];
}

function choose(spot: Spot, branches: RenderedSchema[] = []): Mistake[] {
  const failures = branches.map((branch) => against(spot, branch));
  const fitting = branches.filter((_, position) => failures[position]?.length === 0);
  return fitting.length > 0 ? [severalBranchesFit(spot, fitting)] : noBranchFits(spot, branches, failures);
}

function missingFields(spot: Spot): Mistake[] {
  const { schema, value, path } = spot;
  const names = (schema.required ?? []).filter((name) => !Object.hasOwn(value as object, name));
  if (names.length > 1 && keysOf(spot).length === 0)
    return [{ path, code: "missing-field", message: `is empty, but needs ${series(names.map(code), "and")}` }];
  return names.map((name) => ({ path: [...path, name], code: "missing-field", message: "is required, but missing" }));
}

function repeated({ path }: Spot, position: number, first: number, what: string): Mistake {
  const message = `repeats ${what}${formatPath([...path.slice(-1), first])}`;
  return { path: [...path, position], code: "repeated-item", message };
}

const EXPLAINERS: Readonly<Record<string, (spot: Spot) => Mistake[]>> = {
  $ref: (spot) => against(spot, spot.matcher.target(spot.schema.$ref as string)),
  enum: (spot) => [notInEnum(spot.schema.enum ?? [], spot)],
  const: (spot) => [notInEnum([spot.schema.const], spot)],

  items: (spot) => itemsOf(spot).flatMap((_, position) => below(spot, position, spot.schema.items)),
  [UNIQUE_KEYS]: (spot) =>
    repeatedKeysIn(itemsOf(spot), spot.schema).map(({ position, first }) => {
      const fields = Object.entries(keyOfItem(itemsOf(spot)[position], spot.schema) ?? {});
      const key = fields.map(([name, value]) => `${name} ${quote(value)}`);
      return repeated(spot, position, first, `the ${series(key, "and")} of `);
    }),
  uniqueItems: (spot) =>
    repeatsIn(itemsOf(spot).map(identityOf)).map(({ position, first }) => repeated(spot, position, first, "")),

  additionalProperties: (spot) =>
    keysOf(spot)
      .filter((key) => isAdditional(key, spot.schema, spot.matcher))
      .flatMap((key) => below(spot, key, spot.schema.additionalProperties)),
  properties: (spot) => keysOf(spot).flatMap((key) => below(spot, key, member(spot.schema.properties, key))),
  patternProperties: (spot) =>
    Object.entries(spot.schema.patternProperties ?? {}).flatMap(([pattern, schema]) =>
      keysOf(spot).flatMap((key) => (spot.matcher.pattern(pattern).test(key) ? below(spot, key, schema) : [])),
    ),
  propertyNames: (spot) =>
    keysOf(spot).flatMap((key) =>
      explain({ ...spotBelow(spot, key, spot.schema.propertyNames ?? {}), value: key }).map(
        ({ path, message }): Mistake => ({
          path,
          code: "bad-key",
          message: `the key ${message}`,
        }),
      ),
    ),
  required: missingFields,
  dependencies: (spot) =>
    dependenciesOf(spot.schema, spot.value as Record<string, unknown>).flatMap((each) => against(spot, each)),

  allOf: (spot) => (spot.schema.allOf ?? []).flatMap((branch) => against(spot, branch)),
  anyOf: (spot) => choose(spot, spot.schema.anyOf),
  oneOf: (spot) => choose(spot, spot.schema.oneOf),
  not: (spot) => [forbidden(spot, spot.schema.not ?? {})],
  if: (spot) =>
    against(spot, spot.matcher.accepts(spot.schema.if ?? {}, spot.value) ? spot.schema.then : spot.schema.else),
};
