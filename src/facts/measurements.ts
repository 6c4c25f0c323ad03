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
  /** The minors whose servers were asked about each field. */
  probed: number[];
  /** The enums that a running server's own OpenAPI document lists. */
  declaredEnums: Observation[];
  /** The enums that it enforces, with every value that it takes. */
  enforcedEnums: Observation[];
  /** Fields that the spec requires and the server lets be omitted. */
  mayBeOmitted: Observation[];
  /** Required fields that it also refuses as "", [] or {}. */
  mayNotBeEmpty: Observation[];
}

export interface MeasuredFacts {
  facts: Fact[];
  /** `Type.field` without group or version, for types that no server was asked about. */
  omittedAnywhere: ReadonlySet<string>;
  /** The enums that this very minor declares. */
  declared: Fact[];
  /** Where the enums come from. */
  enums: "probed" | "declared" | "interpolated" | "none";
}

/**
 * A probed minor gets what its server showed. One between two probed minors gets what both agree on, with the values
 * of either. One beyond them gets an enum only if its own document lists the values, so a new value is never refused.
 */
export function measuredFacts(measured: Measurements, minor: number): MeasuredFacts {
  const seenIn = (observations: Observation[], when: number | undefined): Map<string, string[]> =>
    new Map(
      observations.filter(({ minors }) => minors.includes(when ?? -1)).map(({ place, values = [] }) => [place, values]),
    );
  const below = measured.probed.findLast((each) => each <= minor);
  const above = measured.probed.find((each) => each >= minor);
  const declared = seenIn(measured.declaredEnums, minor);
  const [earlier, later] = [seenIn(measured.enforcedEnums, below), seenIn(measured.enforcedEnums, above)];

  const enums = [...(above === undefined ? earlier : later).keys()]
    .filter((place) => declared.has(place) || (earlier.has(place) && later.has(place)))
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
    omittedAnywhere: new Set(isProbed ? [] : omitted.map(({ place }) => place.slice(place.indexOf(".") + 1))),
    declared: [...declared].map(([place, values]) => factAt(place, { enum: values })),
    enums: isProbed ? "probed" : declared.size > 0 ? "declared" : enums.length > 0 ? "interpolated" : "none",
  };
}
