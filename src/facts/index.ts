import { parseTag } from "../api/versions.js";
import { shortDigest } from "../base/digest.js";
import type { Gvk, Schema } from "../schema/types.js";
import { DECODING } from "./areas/decoding.table.js";
import { EVERY_KIND, NAMESPACED_KINDS } from "./areas/metadata.table.js";
import { CHECK_TABLES } from "./checks.js";
import { typesOf } from "./fields.js";
import { type Ancestry, DOUBTS, type Doubt, inheritMeasured } from "./inheritance.js";
import measured from "./measured.json" with { type: "json" };
import { lessGroup, type MeasuredFacts, type Measurements, measuredFacts, probedMinors } from "./measurements.js";
import { type Fact, factsOf, parsePath, placeOf } from "./places.js";
import type { Table } from "./rule.js";
import { TABLES } from "./tables.js";
import { type Evidence, factId, holds, type Verification } from "./verification.js";
import verified from "./verified.json" with { type: "json" };

/** What a collection's index says of the facts that it got. indexes/facts-notice.ts explains `rules`. */
export type FactsSummary = {
  enums: MeasuredFacts["enums"];
  rules: "all" | "inherited" | "lasting";
  /** Such as "1.37". */
  inheritedFrom?: string;
  /** A cluster's release, which its name does not tell. */
  release?: string;
};

export interface ReleaseFacts extends Omit<MeasuredFacts, "enums"> {
  decoding: ReadonlyMap<string, Schema>;
  /** Facts about a kind's root, whatever its type. */
  everyKind: Fact[];
  namespacedKinds: Fact[];
  /** Present if the facts are inherited. */
  ancestry?: Ancestry;
  shortNames(kind: Gvk): string[] | undefined;
  summary: FactsSummary;
  /** Changes when the facts of this release do. */
  digest: string;
}

/** All that servers have shown. */
export interface ServerData {
  measurements: Measurements;
  verification: Verification;
}

export const SERVER_DATA = { measurements: measured, verification: verified } as ServerData;

/** `master`, and anything else that is no 1.x. */
export const MASTER_MINOR = Number.MAX_SAFE_INTEGER;

/** Kubernetes supports three minors, and a fourth for some months after each release. */
const SUPPORTED_MINORS = 4;

const byMinor = new Map<number, ReleaseFacts>();
let written: Fact[] | undefined;

/** Every fact of the tables, whatever its releases. */
export function writtenFacts(): Fact[] {
  written ??= [...TABLES, ...CHECK_TABLES].flatMap(factsOf);
  return written;
}

/** The facts that hold for a release tag. */
export function factsFor(tag: string): ReleaseFacts {
  const number = parseTag(tag);
  const minor = number?.major === 1 ? number.minor : MASTER_MINOR;
  const facts = byMinor.get(minor) ?? gatherFacts(SERVER_DATA, minor);
  byMinor.set(minor, facts);
  return facts;
}

export function gatherFacts(data: ServerData, minor: number, doubts: readonly Doubt[] = DOUBTS): ReleaseFacts {
  const { measurements, verification } = data;
  const { evidence, coverage } = evidenceFor(minor, probedMinors(measurements));
  const { enums, ...observed }: MeasuredFacts & { ancestry?: Ancestry } =
    coverage.rules === "inherited"
      ? inheritMeasured(measurements, evidence.refutedBy, doubts)
      : measuredFacts(measurements, minor);
  const rules = writtenFacts().filter((fact) => holds(fact, minor, verification, evidence));
  const optional = coverage.rules === "lasting" ? optionalLater(measurements) : [];
  const omittedAnywhere = new Set([...observed.omittedAnywhere, ...optional]);
  return {
    ...observed,
    facts: [...observed.facts, ...rules],
    omittedAnywhere,
    everyKind: atRoot(EVERY_KIND),
    namespacedKinds: atRoot(NAMESPACED_KINDS),
    decoding: DECODING,
    shortNames: ({ group, kind }) =>
      measurements.shortNames.findLast(({ place }) => place === `${group}/${kind}`)?.values,
    summary: { enums, ...coverage },
    digest: shortDigest(
      JSON.stringify([
        observed.facts,
        observed.declared,
        [...omittedAnywhere],
        rules.map(factId),
        coverage,
        measurements.shortNames.map(({ values }) => values),
      ]),
    ),
  };
}

function evidenceFor(minor: number, probed: number[]): { evidence: Evidence; coverage: Omit<FactsSummary, "enums"> } {
  const below = probed.findLast((each) => each <= minor);
  const above = probed.find((each) => each >= minor);
  if (below === undefined)
    return { evidence: { provenBy: [], refutedBy: probed.slice(0, 1) }, coverage: { rules: "lasting" } };
  if (above !== undefined)
    return { evidence: { provenBy: [below, above], refutedBy: [below, above] }, coverage: { rules: "all" } };
  // Nobody runs master: those who ask for it run one of the supported releases.
  const refutedBy = minor === MASTER_MINOR ? probed.slice(-SUPPORTED_MINORS) : [below];
  return { evidence: { provenBy: [below], refutedBy }, coverage: { rules: "inherited", inheritedFrom: `1.${below}` } };
}

/**
 * Early specs call a field required wherever its Go tag lacks `omitempty`: 1.0's has a Service port's `nodePort` so,
 * which the tag's own examples omit. The oldest measured spec says which fields never were.
 */
function optionalLater(measurements: Measurements): string[] {
  const needed = writtenFacts().filter(({ rule }) => rule.needed);
  const stillNeeded = new Set(needed.map((fact) => lessGroup(placeOf(fact))));
  return [...typesOf(measurements, probedMinors(measurements)[0])]
    .flatMap(([type, fields]) => [...fields].flatMap(([name, { required }]) => (required ? [] : `${type}.${name}`)))
    .map(lessGroup)
    .filter((place) => !stillNeeded.has(place));
}

function atRoot(table: Table): Fact[] {
  return Object.entries(table).flatMap(([path, rules]) =>
    [rules].flat().map((rule) => ({ type: "", path: parsePath(path), rule })),
  );
}
