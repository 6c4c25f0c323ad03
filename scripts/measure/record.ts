// Reads and rewrites what servers have shown: measured.json and verified.json in src/facts.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { minorNumber } from "../../src/api/versions.js";
import { compareText } from "../../src/base/text.js";
import { type ServerData, writtenFacts } from "../../src/facts/index.js";
import { type Measurements, type Observation, probedMinors } from "../../src/facts/measurements.js";
import { onlyLoosens } from "../../src/facts/rule.js";
import { factId, type Outcome, outcomeOf } from "../../src/facts/verification.js";

export const SECTIONS = [
  "declaredEnums",
  "enforcedEnums",
  "mayBeOmitted",
  "mayNotBeEmpty",
  "fields",
  "shortNames",
] as const;
type Section = (typeof SECTIONS)[number];

/** Places, and their values if they have any. */
export type Seen = Map<string, string[] | undefined>;

/** What was seen of one release. */
export type Findings = Partial<Record<Section, Seen>>;

const eachSection = <T>(make: (section: Section) => T): Record<Section, T> =>
  Object.fromEntries(SECTIONS.map((section) => [section, make(section)])) as Record<Section, T>;

export const NO_DATA: ServerData = {
  measurements: { formatVersion: 1, servers: [], ...eachSection(() => []) },
  verification: { formatVersion: 1, minors: [], rules: {} },
};

export function readData(src: string): ServerData {
  const read = (file: string) => JSON.parse(readFileSync(join(src, "facts", file), "utf8"));
  return { measurements: read("measured.json"), verification: read("verified.json") };
}

/** One observation or rule a line, so that a change reads well in a pull request. */
export function writeData(src: string, { measurements, verification }: ServerData): void {
  const indented = (lines: string[]): string => lines.map((line) => `\n    ${line}`).join(",");
  const document = (members: string[]): string => `{\n  "formatVersion": 1,\n  ${members.join(",\n  ")}\n}\n`;
  const sections = SECTIONS.map(
    (section) => `"${section}": [${indented(measurements[section].map((each) => JSON.stringify(each)))}\n  ]`,
  );
  writeFileSync(
    join(src, "facts/measured.json"),
    document([`"servers": ${JSON.stringify(measurements.servers)}`, ...sections]),
  );
  const rules = Object.entries(verification.rules).map(([id, outcomes]) => `${JSON.stringify(id)}: "${outcomes}"`);
  writeFileSync(
    join(src, "facts/verified.json"),
    document([`"minors": ${JSON.stringify(verification.minors)}`, `"rules": {${indented(rules)}\n  }`]),
  );
}

/** Replaces what is known of `minor`, in the sections that `findings` has. */
export function withFindings(data: ServerData, minor: number, findings: Findings): ServerData {
  const sections = eachSection((section) => {
    const found = findings[section];
    return found ? merged(data.measurements[section], minor, found) : data.measurements[section];
  });
  return { ...data, measurements: { ...data.measurements, ...sections } };
}

/** Counts the server's minor as measured, with these outcomes by `factId`. Rules that are no longer written go. */
export function withServer(data: ServerData, version: string, outcomes: ReadonlyMap<string, Outcome>): ServerData {
  const minor = minorNumber(version);
  const servers = [...otherServers(data.measurements, minor), version].sort((a, b) => minorNumber(a) - minorNumber(b));
  return tabulated(
    { ...data.measurements, servers },
    (id, each) => (each === minor && outcomes.get(id)) || outcomeOf(data.verification, id, each),
  );
}

export function withoutMinor(data: ServerData, minor: number): ServerData {
  const { measurements } = withFindings(
    data,
    minor,
    eachSection((): Seen => new Map()),
  );
  return tabulated({ ...measurements, servers: otherServers(measurements, minor) }, (id, each) =>
    outcomeOf(data.verification, id, each),
  );
}

const otherServers = ({ servers }: Measurements, minor: number): string[] =>
  servers.filter((each) => minorNumber(each) !== minor);

function tabulated(measurements: Measurements, outcome: (id: string, minor: number) => Outcome): ServerData {
  const minors = probedMinors(measurements);
  const ids = writtenFacts()
    .filter(({ rule }) => !onlyLoosens(rule))
    .map(factId)
    .sort(compareText);
  const rules = Object.fromEntries(ids.map((id) => [id, minors.map((minor) => outcome(id, minor)).join("")]));
  return { measurements, verification: { formatVersion: 1, minors, rules } };
}

function merged(before: readonly Observation[], minor: number, found: Seen): Observation[] {
  const keyOf = (place: string, values: string[] | undefined): string => JSON.stringify([place, values]);
  const byKey = new Map(
    before.map((each) => [
      keyOf(each.place, each.values),
      { ...each, minors: each.minors.filter((other) => other !== minor) },
    ]),
  );
  for (const [place, values] of found) {
    const minors = [...(byKey.get(keyOf(place, values))?.minors ?? []), minor].sort((a, b) => a - b);
    byKey.set(keyOf(place, values), { place, minors, values });
  }
  return [...byKey.values()]
    .filter(({ minors }) => minors.length > 0)
    .sort((a, b) => compareText(a.place, b.place) || Number(a.minors[0]) - Number(b.minors[0]));
}
