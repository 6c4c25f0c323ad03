// Reads and rewrites src/facts/measured.json.
import { readFileSync, writeFileSync } from "node:fs";
import { compareText } from "../../src/base/text.js";
import type { Measurements, Observation } from "../../src/facts/measurements.js";
import { typeKeys } from "../../src/facts/places.js";
import { packageFile } from "../../src/io/package-info.js";
import type { ApiSurface } from "../../src/model/types.js";

const FILE = packageFile("src/facts/measured.json");
const SECTIONS = ["declaredEnums", "enforcedEnums", "mayBeOmitted", "mayNotBeEmpty"] as const;

/** What was seen of one release: for each section, places and their values. */
export type Findings = Partial<Record<(typeof SECTIONS)[number], Map<string, string[] | undefined>>>;

export const NO_MEASUREMENTS: Measurements = {
  formatVersion: 1,
  probed: [],
  declaredEnums: [],
  enforcedEnums: [],
  mayBeOmitted: [],
  mayNotBeEmpty: [],
};

export const readMeasurements = (): Measurements => JSON.parse(readFileSync(FILE, "utf8"));

export function declaredEnumsOf({ definitions }: ApiSurface): Map<string, string[]> {
  const enums = new Map<string, string[]>();
  for (const [name, { properties = {} }] of definitions) {
    for (const [field, schema] of Object.entries(typeKeys(name) ? properties : {})) {
      const values = (schema.items ?? schema).enum as string[] | undefined;
      if (values) enums.set(`${typeKeys(name)?.[1]}.${field}${schema.items ? "[]" : ""}`, values.toSorted());
    }
  }
  return enums;
}

/** Replaces what the file says of `minor`, in the sections that `findings` has. */
export function record(minor: number, findings: Findings): void {
  const measurements = readMeasurements();
  const probed = new Set([...measurements.probed, ...(findings.enforcedEnums ? [minor] : [])]);
  const sections = SECTIONS.map((section) => {
    const found = findings[section];
    const lines = (found ? merged(measurements[section], minor, found) : measurements[section]).map(
      (each) => `    ${JSON.stringify(each)}`,
    );
    return `  "${section}": [\n${lines.join(",\n")}\n  ]`;
  });
  writeFileSync(
    FILE,
    `{\n  "formatVersion": 1,\n  "probed": ${JSON.stringify([...probed].sort((a, b) => a - b))},\n${sections.join(",\n")}\n}\n`,
  );
}

function merged(
  before: readonly Observation[],
  minor: number,
  found: ReadonlyMap<string, string[] | undefined>,
): Observation[] {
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
