import { shortDigest } from "../base/digest.js";
import type { Schema } from "../model/types.js";
import { parseTag } from "../model/versions.js";
import { CHECK_TABLES } from "./checks/index.js";
import measured from "./measured.json" with { type: "json" };
import { type MeasuredFacts, type Measurements, measuredFacts } from "./measurements.js";
import { type Fact, factsOf, holdsFor, parsePath } from "./places.js";
import type { Table } from "./rule.js";
import { DECODING } from "./tables/decoding.js";
import { TABLES } from "./tables/index.js";
import { EVERY_KIND, NAMESPACED_KINDS } from "./tables/metadata.js";

/** What a collection's index says of the facts that it got. */
export type FactsSummary = {
  enums: MeasuredFacts["enums"];
  /** "all" where servers were run; elsewhere only the rules that no release can loosen. */
  rules: "all" | "lasting";
};

export interface ReleaseFacts extends Omit<MeasuredFacts, "enums"> {
  decoding: ReadonlyMap<string, Schema>;
  /** Facts about a kind's root, whatever its type. */
  everyKind: Fact[];
  namespacedKinds: Fact[];
  summary: FactsSummary;
  /** Changes when the facts of this release do. */
  digest: string;
}

const byMinor = new Map<number, ReleaseFacts>();
let written: Fact[] | undefined;

/** Every fact of the tables, whatever its releases. */
export function writtenFacts(): Fact[] {
  written ??= [...TABLES, ...CHECK_TABLES].flatMap(factsOf);
  return written;
}

/** The facts that hold for a release tag. `master`, and anything else that is no 1.x, counts as newer than all. */
export function factsFor(tag: string): ReleaseFacts {
  const number = parseTag(tag);
  const minor = number?.major === 1 ? number.minor : Number.MAX_SAFE_INTEGER;
  const facts = byMinor.get(minor) ?? gatherFacts(measured as Measurements, minor);
  byMinor.set(minor, facts);
  return facts;
}

export function gatherFacts(measurements: Measurements, minor: number): ReleaseFacts {
  const holds = ({ rule }: Fact): boolean => holdsFor(rule, minor);
  const atRoot = (table: Table): Fact[] =>
    Object.entries(table)
      .flatMap(([path, rules]) => [rules].flat().map((rule) => ({ type: "", path: parsePath(path), rule })))
      .filter(holds);
  const { enums, omittedAnywhere, declared, facts: observed } = measuredFacts(measurements, minor);
  const facts = [...observed, ...writtenFacts().filter(holds)];
  const [everyKind, namespacedKinds] = [atRoot(EVERY_KIND), atRoot(NAMESPACED_KINDS)];
  const digest = shortDigest(
    JSON.stringify([facts, everyKind, namespacedKinds, declared, [...omittedAnywhere], [...DECODING]]),
  );
  const summary: FactsSummary = { enums, rules: holdsFor({}, minor) ? "all" : "lasting" };
  return { facts, everyKind, namespacedKinds, declared, omittedAnywhere, decoding: DECODING, summary, digest };
}
