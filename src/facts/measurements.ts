import { minorNumber } from "../api/versions.js";
import { type Fact, factAt } from "./places.js";

/** One observation, and the minors of Kubernetes 1 in which it was made. */
export interface Observation {
  /** A place as the tables write it, always with its version. */
  place: string;
  minors: number[];
  values?: string[];
}

/** measured.json, which `npm run measure` writes. */
export interface Measurements {
  formatVersion: 1;
  /** The servers that were asked about each field, oldest first. */
  servers: string[];
  /** The enums that a running server's own OpenAPI document lists. */
  declaredEnums: Observation[];
  /** The enums that it enforces, with every value that it takes. */
  enforcedEnums: Observation[];
  /** Fields that the spec requires and the server lets be omitted. */
  mayBeOmitted: Observation[];
  /** Required fields that it also refuses as "", [] or {}. */
  mayNotBeEmpty: Observation[];
  /** The fields of each type, as `writeField` spells them. */
  fields: Observation[];
  /** kubectl's abbreviations, by `group/Kind`. */
  shortNames: Observation[];
}

export const probedMinors = ({ servers }: Measurements): number[] => servers.map(minorNumber);

/** The values by place. */
export function seenIn(observations: readonly Observation[], minor: number | undefined): Map<string, string[]> {
  const seen = observations.filter(({ minors }) => minor !== undefined && minors.includes(minor));
  return new Map(seen.map(({ place, values = [] }) => [place, values]));
}

/** `Type.field` for `group/version.Type.field`. */
export const lessGroup = (place: string): string => place.slice(place.indexOf(".") + 1);

export interface MeasuredFacts {
  facts: Fact[];
  /** `Type.field` without group or version, for types that no server was asked about. */
  omittedAnywhere: ReadonlySet<string>;
  /** The enums that this very minor declares. */
  declared: Fact[];
  /** Where the enums come from. */
  enums: "probed" | "declared" | "interpolated" | "inherited" | "none";
}

/**
 * For a minor up to the newest probed one. A probed minor gets what its server showed. One between two gets what both
 * agree on, with the values of either. An older one gets an enum only if its own document lists the values.
 */
export function measuredFacts(measured: Measurements, minor: number): MeasuredFacts {
  const below = probedMinors(measured).findLast((each) => each <= minor);
  const above = probedMinors(measured).find((each) => each >= minor);
  const declared = seenIn(measured.declaredEnums, minor);
  const [earlier, later] = [seenIn(measured.enforcedEnums, below), seenIn(measured.enforcedEnums, above)];

  const enums = [...later.keys()]
    .filter((place) => declared.has(place) || earlier.has(place))
    .map((place) =>
      factAt(place, { enum: [...new Set([declared, earlier, later].flatMap((each) => each.get(place) ?? []))] }),
    );
  const laterNotEmpty = seenIn(measured.mayNotBeEmpty, above);
  const notEmpty = [...seenIn(measured.mayNotBeEmpty, below).keys()].filter((place) => laterNotEmpty.has(place));

  const isProbed = below === minor;
  const unenforced = isProbed ? [...declared.keys()].filter((place) => !later.has(place)) : [];
  const omitted = measured.mayBeOmitted.filter(({ minors }) => !isProbed || minors.includes(minor));
  return {
    facts: [
      ...unenforced.map((place) => factAt(place, { enum: undefined })),
      ...enums,
      ...omitted.map(({ place }) => factAt(place, { optional: true })),
      ...notEmpty.map((place) => factAt(place, { needed: true })),
    ],
    omittedAnywhere: new Set(isProbed ? [] : omitted.map(({ place }) => lessGroup(place))),
    declared: [...declared].map(([place, values]) => factAt(place, { enum: values })),
    enums: isProbed ? "probed" : sourceOfEnums(declared.size, enums.length),
  };
}

function sourceOfEnums(declared: number, enforced: number): MeasuredFacts["enums"] {
  if (declared > 0) return "declared";
  return enforced > 0 ? "interpolated" : "none";
}
