import { isRecord } from "../../base/json.js";
import { formatPath, member } from "../../base/path.js";
import { series } from "../../base/text.js";
import { dependenciesOf, isAdditional } from "../../schema/keywords.js";
import type { RenderedSchema } from "../../schema/types.js";
import { identityOf, keyOfItem, repeatedKeysIn, repeatsIn, UNIQUE_KEYS } from "../../schema/values.js";
import { forbidden, noBranchFits, severalBranchesFit } from "./choices.js";
import { type Mistake, type Place, placeBelow } from "./place.js";
import { unknownField } from "./unknown-field.js";
import { code, LIMIT_SENTENCES, notInEnum, quote, wrongType } from "./wording.js";

/** Everything that is wrong at and below `place`, in plain words. Empty exactly if the matcher accepts the value. */
export function explain(place: Place): Mistake[] {
  const { matcher, schema, value } = place;
  const failed = matcher.failedKeywords(schema, value);
  if (failed.length === 0) return [];
  const mistakes = failed[0] === "type" ? [wrongType(place)] : explainKeywords(failed, place);
  const sentence = schema["x-kubeschemas-message"];
  return typeof sentence === "string" ? [asOneSentence(sentence, mistakes, place)] : mistakes;
}

/** A condition that brings its own sentence is one mistake, at the value that breaks it if just one does. */
function asOneSentence(message: string, mistakes: readonly Mistake[], place: Place): Mistake {
  const [first] = mistakes;
  const isOneValue = first && mistakes.every(({ path }) => `${path}` === `${first.path}`);
  // A schema may require a phrase such as "one of a or b", for other validators to print. That is no field.
  const isPhrase = first?.code === "missing-field" && String(first.path.at(-1)).includes(" ");
  return { path: isOneValue && !isPhrase ? first.path : place.path, code: "condition", message };
}

/** An empty map is one mistake, whatever it lacks. Any other keyword says more about it than the count does. */
function explainKeywords(failed: readonly string[], place: Place): Mistake[] {
  const isEmpty = isRecord(place.value) && keysOf(place).length === 0;
  const telling = isEmpty ? [failed.find((keyword) => keyword !== "minProperties") ?? "minProperties"] : failed;
  return telling.flatMap((keyword) => explainKeyword(keyword, place)).slice(0, isEmpty ? 1 : undefined);
}

function explainKeyword(keyword: string, place: Place): Mistake[] {
  const sentence = LIMIT_SENTENCES[keyword]?.(place.schema, place.value as never);
  return sentence ? [{ path: place.path, code: "bad-value", message: sentence }] : (EXPLAINERS[keyword]?.(place) ?? []);
}

const against = (place: Place, schema: RenderedSchema = {}): Mistake[] => explain({ ...place, schema });
const keysOf = ({ value }: Place): string[] => Object.keys(value as object);
const itemsOf = ({ value }: Place): unknown[] => value as unknown[];

function below(place: Place, key: string | number, schema: RenderedSchema | boolean | undefined): Mistake[] {
  if (schema === false) return [unknownField(place, String(key))];
  return typeof schema === "object" ? explain(placeBelow(place, key, schema)) : [];
}

function choose(place: Place, branches: RenderedSchema[] = []): Mistake[] {
  const failures = branches.map((branch) => against(place, branch));
  const fitting = branches.filter((_, position) => failures[position]?.length === 0);
  return fitting.length > 0 ? [severalBranchesFit(place, fitting)] : noBranchFits(place, branches, failures);
}

function missingFields(place: Place): Mistake[] {
  const { schema, value, path } = place;
  const names = (schema.required ?? []).filter((name) => !Object.hasOwn(value as object, name));
  if (names.length > 1 && keysOf(place).length === 0)
    return [{ path, code: "missing-field", message: `is empty, but needs ${series(names.map(code), "and")}` }];
  return names.map((name) => ({ path: [...path, name], code: "missing-field", message: "is required, but missing" }));
}

function repeated({ path }: Place, position: number, first: number, what: string): Mistake {
  const message = `repeats ${what}${formatPath([...path.slice(-1), first])}`;
  return { path: [...path, position], code: "repeated-item", message };
}

const EXPLAINERS: Readonly<Record<string, (place: Place) => Mistake[]>> = {
  $ref: (place) => against(place, place.matcher.target(place.schema.$ref as string)),
  enum: (place) => [notInEnum(place.schema.enum ?? [], place)],
  const: (place) => [notInEnum([place.schema.const], place)],

  items: (place) => itemsOf(place).flatMap((_, position) => below(place, position, place.schema.items)),
  [UNIQUE_KEYS]: (place) =>
    repeatedKeysIn(itemsOf(place), place.schema).map(({ position, first }) => {
      const fields = Object.entries(keyOfItem(itemsOf(place)[position], place.schema) ?? {});
      const key = fields.map(([name, value]) => `${name} ${quote(value)}`);
      return repeated(place, position, first, `the ${series(key, "and")} of `);
    }),
  uniqueItems: (place) =>
    repeatsIn(itemsOf(place).map(identityOf)).map(({ position, first }) => repeated(place, position, first, "")),

  additionalProperties: (place) =>
    keysOf(place)
      .filter((key) => isAdditional(key, place.schema, place.matcher))
      .flatMap((key) => below(place, key, place.schema.additionalProperties)),
  properties: (place) => keysOf(place).flatMap((key) => below(place, key, member(place.schema.properties, key))),
  patternProperties: (place) =>
    Object.entries(place.schema.patternProperties ?? {}).flatMap(([pattern, schema]) =>
      keysOf(place).flatMap((key) => (place.matcher.pattern(pattern).test(key) ? below(place, key, schema) : [])),
    ),
  propertyNames: (place) =>
    keysOf(place).flatMap((key) =>
      explain({ ...placeBelow(place, key, place.schema.propertyNames ?? {}), value: key }).map(
        ({ path, message }): Mistake => ({
          path,
          code: "bad-key",
          message: message.replace(/^(must|does|is) /, "the key $&"),
        }),
      ),
    ),
  required: missingFields,
  dependencies: (place) =>
    dependenciesOf(place.schema, place.value as Record<string, unknown>).flatMap((each) => against(place, each)),

  allOf: (place) => (place.schema.allOf ?? []).flatMap((branch) => against(place, branch)),
  anyOf: (place) => choose(place, place.schema.anyOf),
  oneOf: (place) => choose(place, place.schema.oneOf),
  not: (place) => [forbidden(place, place.schema.not ?? {})],
  if: (place) =>
    against(place, place.matcher.accepts(place.schema.if ?? {}, place.value) ? place.schema.then : place.schema.else),
};
