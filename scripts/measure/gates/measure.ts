// Takes in what one release has off by default.
import { kindKey } from "../../../src/api/kind-name.js";
import { convertBuiltins } from "../../../src/convert/builtin/convert.js";
import { readSpec } from "../../../src/convert/openapi/spec.js";
import { CHECKS } from "../../../src/facts/checks.js";
import { gatherFacts, type ServerData } from "../../../src/facts/index.js";
import type { Fact } from "../../../src/facts/places.js";
import { factId, outcomeOf, REFUTED } from "../../../src/facts/verification.js";
import { discover } from "../../agreement/judge.js";
import { servedSpec } from "../../support/apiserver.js";
import { fittedSamples } from "../contexts.js";
import { RuleBook } from "../rule-book.js";
import { type Sighting, Survey } from "./survey.js";
import type { Pair } from "./treatment.js";

export interface StockRelease {
  /** By `kindKey`, whether the stock server serves each kind that the other does. */
  kinds: Map<string, boolean>;
  sightings: Sighting[];
  unreached: string[];
}

/** `known` has what the release's server with every gate on has shown. Only the kinds that `surveyed` matches are tried. */
export async function measureGates(
  pair: Pair,
  minor: number,
  known: ServerData,
  surveyed = /./,
): Promise<StockRelease> {
  const spec = readSpec([{ origin: `1.${minor}`, bytes: Buffer.from(await servedSpec(pair.open)) }]);
  // The stock server has all its kinds once its spec is whole.
  await servedSpec(pair.stock);
  const served = await discover(pair.stock);
  const isServed = new Set(served.map(kindKey));
  const kinds = new Map((await discover(pair.open)).map(kindKey).map((kind) => [kind, isServed.has(kind)]));

  const { definitions } = convertBuiltins(spec, gatherFacts(known, minor)).strict;
  const wordsOf = (type: string, key: string): unknown[] => {
    const field = definitions.get(type)?.properties?.[key];
    return (field?.items ?? field)?.enum?.filter((word) => typeof word === "string" && word !== "") ?? [];
  };
  const book = new RuleBook(spec, minor);
  const creatable = served.filter(({ verbs, kind }) => verbs.includes("create") && surveyed.test(kind));
  const survey = new Survey(pair, book, fittedSamples(book, creatable), wordsOf);
  const isRefuted = (fact: Fact): boolean => outcomeOf(known.verification, factId(fact), minor) === REFUTED;
  const rules = await survey.rules(book.facts.filter((fact) => isRefuted(fact) && mayBeGated(fact)));
  return { kinds, sightings: [...(await survey.fields()), ...rules], unreached: survey.unreached.sort() };
}

/** An enum's values are tried one by one, and a warning refuses nothing. */
function mayBeGated({ rule }: Fact): boolean {
  return !rule.enum && !rule["x-kubeschemas-checks"]?.some((name) => CHECKS.get(name)?.warning);
}
