// Makes a resource from a CRD's own schema. The server alone decides whether it is valid.
import fc from "fast-check";
import { isRecord } from "../../src/base/json.js";
import { translatePattern } from "../../src/convert/crd/pattern/translate.js";
import type { Schema } from "../../src/schema/types.js";
import type { Resource } from "./judge.js";
import { childSchema, type Path, withValue } from "./values.js";

export type Random = () => number;

export const oneOf = <T>(random: Random, choices: readonly T[]): T =>
  choices[Math.floor(random() * choices.length)] as T;

const TRIES = 300;
const ADDITIONS = 25;

/** Starts from the smallest resource that passes, and adds the optional fields that the server takes. */
export async function acceptedSample(
  { apiVersion, kind }: Resource,
  schema: Schema,
  random: Random,
  isAccepted: (manifest: unknown) => Promise<boolean>,
): Promise<unknown> {
  let manifest: unknown;
  for (let tries = 0; tries < TRIES; tries++) {
    const body = sampleOf(schema, random, tries === 0 ? 0 : random() * 0.6) as object;
    manifest = { ...body, apiVersion, kind, metadata: { name: "sample" } };
    if (await isAccepted(manifest)) break;
  }
  for (let added = 0; added < ADDITIONS; added++) {
    const gap = oneOf(random, gapsIn(manifest, schema, []));
    const grown = gap && withValue(manifest, gap.path, sampleOf(gap.schema, random, 0.3));
    if (grown && (await isAccepted(grown))) manifest = grown;
  }
  return manifest;
}

function gapsIn(value: unknown, schema: Schema, path: Path): { path: Path; schema: Schema }[] {
  if (typeof value !== "object" || value === null) return [];
  const absent = isRecord(value) ? Object.entries(schema.properties ?? {}).filter(([name]) => !(name in value)) : [];
  return [
    ...absent.map(([name, field]) => ({ path: [...path, name], schema: field })),
    ...Object.entries(value).flatMap(([key, member]) => {
      const step = Array.isArray(value) ? Number(key) : key;
      return gapsIn(member, childSchema(schema, step) ?? {}, [...path, step]);
    }),
  ];
}

/** `share` is the chance of each optional field, and shrinks with depth. */
function sampleOf(schema: Schema, random: Random, share: number): unknown {
  if (schema.enum?.length) return oneOf(random, schema.enum);
  if (schema["x-kubernetes-int-or-string"]) return 1;
  if (schema.type === "string") return textFor(schema, random);
  if (schema.type === "boolean") return random() < 0.5;
  if (schema.type === "integer" || schema.type === "number")
    return Number(schema.minimum ?? Math.min(1, Number(schema.maximum ?? 1)));
  if (schema.type === "array")
    return Array.from({ length: schema.minItems || 1 }, () => sampleOf(schema.items ?? {}, random, share));
  if (typeof schema.additionalProperties === "object")
    return { a: sampleOf(schema.additionalProperties, random, share) };
  const required = [...(schema.required ?? []), ...(oneOf(random, schema.oneOf ?? schema.anyOf ?? [])?.required ?? [])];
  const fields = Object.entries(schema.properties ?? {}).filter(
    ([name]) => required.includes(name) || random() < share,
  );
  const type = schema["x-kubernetes-embedded-resource"] ? { apiVersion: "v1", kind: "Pod" } : {};
  return {
    ...Object.fromEntries(fields.map(([name, field]) => [name, sampleOf(field, random, share * 0.7)])),
    ...type,
  };
}

const BY_FORMAT: Record<string, string> = {
  "date-time": "2025-01-02T03:04:05Z",
  date: "2025-01-02",
  duration: "1h",
  byte: "YQ==",
  cidr: "10.0.0.0/8",
  ipv4: "10.0.0.1",
  ipv6: "::1",
  uri: "https://example.com",
};
/** CEL rules often ask for one of these. */
const TEXTS = ["a", "a", "a", "1h", "4.18.0", "https://example.com", "example.com/a", "/a"];

function textFor(schema: Schema, random: Random): string {
  const known = BY_FORMAT[schema.format ?? ""] ?? oneOf(random, TEXTS).padEnd(schema.minLength ?? 0, "a");
  const pattern = new RegExp(translatePattern(schema.pattern ?? "").pattern ?? "", "u");
  if (pattern.test(known)) return known;
  const seed = Math.floor(random() * 2 ** 31);
  return fc.sample(fc.stringMatching(pattern, { size: "xsmall" }), { seed, numRuns: 1 })[0] ?? known;
}
