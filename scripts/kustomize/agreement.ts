// Compares the schema of a kustomization with the real program, on seeded random edits of files that build.
import { execFile } from "node:child_process";
import { delimiter, dirname } from "node:path";
import { Ajv } from "ajv";
import { isRecord } from "../../src/base/json.js";
import { kustomizationName, kustomizeKinds } from "../../src/convert/kustomize/kinds.js";
import { renderCollection } from "../../src/convert/render/collection.js";
import { bytesOf } from "../../src/convert/render/fragments.js";
import type { Schema } from "../../src/schema/types.js";
import { seededRandom } from "../agreement/compare.js";
import { oneOf, type Random } from "../agreement/custom-resources-samples.js";
import { type Path, valueAt, withValue } from "../agreement/values.js";
import { helm, kustomize } from "../support/programs.js";
import { scratch } from "../support/scratch.js";
import { FILES, SAMPLES } from "./samples.js";

export interface Comparison {
  /** Each line is an edit, and what was said about it. */
  built: string[];
  caught: string[];
  falseRejects: string[];
  /** Kustomize could not read the file, and the schema let it through. */
  missed: string[];
  /** Kustomize read the file, and failed on what it says: a path that does not exist, a patch without a target. */
  beyondShape: string[];
}

const VALUES = [
  undefined,
  null,
  "",
  "a",
  "1.0",
  1,
  -1,
  1.5,
  true,
  [],
  ["a"],
  [1],
  [{}],
  [null],
  {},
  { a: "b" },
  { a: 1 },
];
const UNREADABLE = /invalid Kustomization|Failed to read kustomization file/;

const files = renderCollection(kustomizeKinds()).kinds.map(({ kind, strict }) => {
  const schema: Schema = JSON.parse(bytesOf(strict).toString());
  return { kind: kind.kind, schema, accepts: new Ajv({ strict: false }).compile(schema) };
});

function fileFor(value: unknown): (typeof files)[number] {
  return files.find(({ kind }) => kind === kustomizationName(value).kind) as (typeof files)[number];
}

/** What the published schema says, in Ajv. */
export const schemaAccepts = (value: unknown): boolean => fileFor(value).accepts(value);

/** Why kustomize refuses the file, or undefined if it builds. */
export async function refusal(kustomization: unknown): Promise<string | undefined> {
  const folder = scratch({ ...FILES, "kustomization.yaml": JSON.stringify(kustomization) });
  const env = { PATH: `${dirname(await helm())}${delimiter}${process.env.PATH}` };
  const program = await kustomize();
  return new Promise((resolve) => {
    execFile(program, ["build", "--enable-helm", folder], { env }, (error, _output, errors) =>
      resolve(error ? errors.replace(/^#.*\n/gm, "").trim() : undefined),
    );
  });
}

/** Each value of a file, and each field that the schema says its objects could have. */
function pathsWithin(value: unknown, schema: Schema | undefined, path: Path = []): Path[] {
  if (Array.isArray(value))
    return value.flatMap((item, index) => [[...path, index], ...pathsWithin(item, schema?.items, [...path, index])]);
  if (!isRecord(value)) return [];
  const possible = path.length === 0 ? {} : schema?.properties;
  return Object.keys({ ...possible, ...value }).flatMap((name) => [
    [...path, name],
    ...pathsWithin(value[name], schema?.properties?.[name], [...path, name]),
  ]);
}

function randomEdit(random: Random): { edited: unknown; text: string } {
  const sample = oneOf(random, SAMPLES);
  const { schema } = fileFor(sample);
  const anyField = [oneOf(random, Object.keys(schema.properties ?? {}))];
  const path = random() < 0.15 ? anyField : oneOf(random, pathsWithin(sample, schema));
  const [last, old] = [path.at(-1), valueAt(sample, path)];
  if (typeof last === "string" && old !== undefined && random() < 0.3) {
    const name = oneOf(random, [last.toLowerCase(), last.toUpperCase(), `${last}s`, last.slice(1)]);
    const edited = withValue(withValue(sample, path, undefined), [...path.slice(0, -1), name], old);
    return { edited, text: `${path.join(".")} spelt ${name}` };
  }
  const value = oneOf(random, VALUES) ?? (typeof last === "number" || random() < 0.5 ? null : undefined);
  return { edited: withValue(sample, path, value), text: `${path.join(".")} = ${JSON.stringify(value)}` };
}

export async function compareWithKustomize(seed: number, edits: number): Promise<Comparison> {
  const random = seededRandom(seed);
  const result: Comparison = { built: [], caught: [], falseRejects: [], missed: [], beyondShape: [] };
  for (let count = 0; count < edits; count++) {
    const { edited, text } = randomEdit(random);
    const reason = await refusal(edited);
    const isAccepted = schemaAccepts(edited);
    if (reason === undefined) result[isAccepted ? "built" : "falseRejects"].push(text);
    else if (!isAccepted) result.caught.push(text);
    else result[UNREADABLE.test(reason) ? "missed" : "beyondShape"].push(`${text}: ${reason}`);
  }
  return result;
}
