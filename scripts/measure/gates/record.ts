// Reads and rewrites src/facts/gates/gates.json.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { compareText } from "../../../src/base/text.js";
import { typesOf } from "../../../src/facts/fields.js";
import type { MeasuredField, MeasuredGates, MeasuredKind } from "../../../src/facts/gates/data.js";
import type { Measurements } from "../../../src/facts/measurements.js";
import type { StockRelease } from "./measure.js";
import type { Sighting } from "./survey.js";

const FILE = "facts/gates/gates.json";

export const readGates = (src: string): MeasuredGates => JSON.parse(readFileSync(join(src, FILE), "utf8"));

/** One entry a line, so that a change reads well in a pull request. */
export function writeGates(src: string, { minors, kinds, fields }: MeasuredGates): void {
  const list = (entries: object[]): string => `[${entries.map((each) => `\n    ${JSON.stringify(each)}`)}\n  ]`;
  const members = [`"minors": ${JSON.stringify(minors)}`, `"kinds": ${list(kinds)}`, `"fields": ${list(fields)}`];
  writeFileSync(join(src, FILE), `{\n  "formatVersion": 1,\n  ${members.join(",\n  ")}\n}\n`);
}

function releaseIn({ kinds, fields }: MeasuredGates, minor: number): Omit<StockRelease, "unreached"> {
  const known = kinds.filter(({ on, off }) => on.includes(minor) || off.includes(minor));
  return {
    kinds: new Map(known.map(({ kind, on }) => [kind, on.includes(minor)])),
    sightings: fields
      .filter(({ off }) => off.includes(minor))
      .flatMap(({ kinds, on, off, ...rest }) => kinds.map((kind) => ({ ...rest, kind }))),
  };
}

type Releases = ReadonlyMap<number, Omit<StockRelease, "unreached">>;

/** Replaces what is recorded for `minor`. Without a `release`, it forgets that minor. */
export function withRelease(
  gates: MeasuredGates,
  measurements: Measurements,
  minor: number,
  release?: StockRelease,
): MeasuredGates {
  const others = gates.minors.filter((each) => each !== minor);
  const minors = (release ? [...others, minor] : others).sort((a, b) => a - b);
  const releases = new Map(minors.map((each) => [each, (each === minor && release) || releaseIn(gates, each)]));
  return { formatVersion: 1, minors, kinds: tabulateKinds(releases), fields: tabulateFields(releases, measurements) };
}

function tabulateKinds(releases: Releases): MeasuredKind[] {
  const all = new Set([...releases.values()].flatMap(({ kinds }) => [...kinds.keys()]));
  const minorsWith = (kind: string, isOn: boolean): number[] =>
    [...releases].filter(([, { kinds }]) => kinds.get(kind) === isOn).map(([minor]) => minor);
  return [...all].sort(compareText).map((kind) => ({ kind, on: minorsWith(kind, true), off: minorsWith(kind, false) }));
}

function tabulateFields(releases: Releases, measurements: Measurements): MeasuredField[] {
  const types = new Map([...releases.keys()].map((minor) => [minor, typesOf(measurements, minor)]));
  const exists = ({ field, kind }: Sighting, minor: number): boolean => {
    const [group, type, name] = field.split(".");
    const fields = types.get(minor)?.get(`${group}.${type}`);
    return releases.get(minor)?.kinds.get(kind) === true && fields !== undefined && (!name || fields.has(name));
  };
  const minorsWhere = (test: (sightings: Sighting[], minor: number) => boolean): number[] =>
    [...releases].filter(([minor, { sightings }]) => test(sightings, minor)).map(([minor]) => minor);

  const entries = new Map<string, MeasuredField>();
  for (const sighting of [...releases.values()].flatMap(({ sightings }) => sightings)) {
    const { field, path, kind, ...treatment } = sighting;
    const atPlace = (sightings: Sighting[]): Sighting[] =>
      sightings.filter((other) => other.kind === kind && other.path === path);
    const isSame = ({ field, path, kind, ...other }: Sighting): boolean =>
      JSON.stringify(other) === JSON.stringify(treatment);
    const off = minorsWhere((sightings) => atPlace(sightings).some(isSame));
    const on = minorsWhere(
      (sightings, minor) => exists(sighting, minor) && !atPlace(sightings).some((other) => overlap(sighting, other)),
    );
    const key = JSON.stringify([field, path, off, on, treatment]);
    const kinds = [...new Set([...(entries.get(key)?.kinds ?? []), kind])].sort(compareText);
    entries.set(key, { field, path, kinds, off, on, ...treatment });
  }
  return [...entries].sort(([a], [b]) => compareText(a, b)).map(([, entry]) => entry);
}

/** Whether a later server that treats a field as `other` still has something of `own` off. */
function overlap(own: Sighting, other: Sighting): boolean {
  if (own.rule || other.rule) return JSON.stringify(own.rule) === JSON.stringify(other.rule);
  if (!other.values) return true;
  return own.values?.some((value) => other.values?.includes(value)) ?? false;
}
