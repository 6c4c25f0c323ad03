// What a release newer than every measured one takes from them. docs/measuring.md has the backtest behind the policy.
import type { Definitions, Schema } from "../schema/types.js";
import { resolve } from "../schema/walk.js";
import { describeField, type FieldRecord, type TypeRecords, typesOf } from "./fields.js";
import { lessGroup, type MeasuredFacts, type Measurements, seenIn } from "./measurements.js";
import { type Fact, factAt, schemaAtStep, typeKeys } from "./places.js";

/** The changes in a spec that make it lose an inherited fact. */
export const DOUBTS = ["reworded enum", "new alternative", "newly required"] as const;
export type Doubt = (typeof DOUBTS)[number];

export interface Ancestry {
  /** The specs of the minors that the facts come from, newest last. */
  specs: readonly TypeRecords[];
  doubts: readonly Doubt[];
}

function recordAt(types: TypeRecords, place: string): FieldRecord | undefined {
  const { type, path } = factAt(place, {});
  return types.get(type)?.get(path[0] ?? "");
}

/** What the newest of `minors` showed, as far as none of the others accepts more for the same field. */
export function inheritMeasured(
  measured: Measurements,
  minors: readonly number[],
  doubts: readonly Doubt[],
): MeasuredFacts & { ancestry: Ancestry } {
  const specs = minors.map((minor) => typesOf(measured, minor));
  const agreed = (section: "enforcedEnums" | "mayNotBeEmpty"): [place: string, values: string[]][] => {
    const seen = minors.map((minor) => seenIn(measured[section], minor));
    const isAgreed = (place: string): boolean =>
      specs.every((types, position) => seen[position]?.has(place) || !recordAt(types, place));
    const valuesAt = (place: string): string[] => [...new Set(seen.flatMap((each) => each.get(place) ?? []))];
    return [...(seen.at(-1)?.keys() ?? [])].filter(isAgreed).map((place) => [place, valuesAt(place)]);
  };
  const omitted = measured.mayBeOmitted.filter((each) => each.minors.some((minor) => minors.includes(minor)));
  const declared = seenIn(measured.declaredEnums, minors.at(-1));
  return {
    facts: [
      ...agreed("enforcedEnums").map(([place, values]) => factAt(place, { enum: values })),
      ...agreed("mayNotBeEmpty").map(([place]) => factAt(place, { needed: true })),
    ],
    omittedAnywhere: new Set(omitted.map(({ place }) => lessGroup(place))),
    declared: [...declared].map(([place, values]) => factAt(place, { enum: values })),
    enums: "inherited",
    ancestry: { specs, doubts },
  };
}

/** `facts` about one definition, less those that its spec gives cause to doubt. */
export function inheritedFacts(
  facts: readonly Fact[],
  name: string,
  definitions: Definitions,
  { specs, doubts }: Ancestry,
): Fact[] {
  const newest = specs.at(-1) ?? new Map();
  const isDoubted = (fact: Fact): boolean => {
    const { owner, field, target } = follow(name, fact.path, definitions);
    if (fact.rule.enum) return doubts.includes("reworded enum") && isReworded(owner, field, definitions, newest);
    // Only a choice sets minProperties beside a condition, and a new field may be one more alternative.
    const isChoice = fact.rule.minProperties !== undefined && fact.rule.allOf !== undefined;
    return isChoice && doubts.includes("new alternative") && hasNewField(target, definitions, newest);
  };
  const optional = doubts.includes("newly required") ? newlyRequired(name, definitions, specs) : [];
  return [...optional, ...facts.filter((fact) => !isDoubted(fact))];
}

/** The last field on a path, the definition that declares it, and the definition in which the path ends. */
function follow(
  name: string,
  path: readonly string[],
  definitions: Definitions,
): { owner: string; field: string; target: string } {
  const end = { owner: name, field: "", target: name };
  let schema: Schema = { $ref: name };
  for (const step of path) {
    if (step !== "[]" && step !== "*") Object.assign(end, { owner: end.target, field: step });
    schema = schemaAtStep(resolve(schema, definitions), step) ?? {};
    end.target = schema.$ref ?? "";
  }
  return end;
}

const recordsOf = (name: string, types: TypeRecords): ReadonlyMap<string, FieldRecord> | undefined =>
  types.get(typeKeys(name)?.[1] ?? "");

/** A new value comes with a new description. A type that no server was asked about has no old one. */
function isReworded(owner: string, field: string, definitions: Definitions, types: TypeRecords): boolean {
  const before = recordsOf(owner, types)?.get(field);
  return !before || before.description !== describeField(definitions.get(owner) ?? {}, field).description;
}

function hasNewField(name: string, definitions: Definitions, types: TypeRecords): boolean {
  const before = recordsOf(name, types);
  return Object.keys(definitions.get(name)?.properties ?? {}).some((field) => !before?.has(field));
}

/** Old manifests must stay valid, so a server does not insist on a field that an earlier spec let be omitted. */
function newlyRequired(name: string, definitions: Definitions, specs: readonly TypeRecords[]): Fact[] {
  const earlier = specs.flatMap((types) => recordsOf(name, types) ?? []);
  return (definitions.get(name)?.required ?? [])
    .filter((field) => earlier.some((fields) => !fields.get(field)?.required))
    .map((field) => ({ type: name, path: [field], rule: { optional: true } }));
}
