import { readFileSync } from "node:fs";
import { Ajv, type ErrorObject } from "ajv";
import { Failure } from "../../base/errors.js";
import { isRecord } from "../../base/json.js";
import { nearest } from "../../base/spelling.js";
import { packageFile } from "../../io/package-info.js";
import { type Path, placeOf, type YamlDocument } from "../../yaml/documents.js";

const FORMAT_VERSION = 1;

export type OneOrMore = string | string[];

/** The file as pipeline/pipeline.schema.json allows it. */
export interface PipelineFile {
  releases?: OneOrMore | null;
  catalog?: boolean;
  specOnly?: boolean;
  crds?: { name: string; from: OneOrMore }[] | null;
  openapi?: { name: string; from: OneOrMore }[] | null;
  clusters?: { name: string; kubeconfig?: string; context?: string }[] | null;
  targets?: TargetEntry[] | null;
}

export interface TargetEntry {
  to: string;
  select?: OneOrMore;
  descriptions?: boolean | OneOrMore;
  prune?: boolean;
  budget?: string | number;
  endpoint?: string;
  region?: string;
}

/** Other words for a key, which no spelling distance would find. */
const SYNONYMS: Record<string, string[]> = {
  formatVersion: ["version", "apiversion"],
  releases: ["versions", "kubernetes"],
  targets: ["publish", "destinations"],
  from: ["url", "urls", "path", "paths", "source", "sources", "inputs", "files"],
  to: ["url", "path", "bucket", "folder", "dir", "target"],
  select: ["releases", "versions", "only"],
};

const TYPE_WORDS: Record<string, string> = {
  string: "text",
  array: "a list",
  object: "keys with values",
  boolean: "true or false",
  integer: "a whole number",
};

/** Checks a document against the schema that editors use too, and fails with the line of the likeliest mistake. */
export function checkShape(document: YamlDocument): PipelineFile {
  const { value, duplicateKeys, origin } = document;
  const [repeated] = duplicateKeys;
  if (repeated) throw new Failure(`${origin}:${repeated.line}`, `the key "${repeated.path.at(-1)}" is repeated`);
  if (isRecord(value) && typeof value.formatVersion === "number" && value.formatVersion > FORMAT_VERSION) {
    const reason = `has format version ${value.formatVersion}; this kubeschemas reads up to ${FORMAT_VERSION}, so upgrade it`;
    throw new Failure(placeOf(document, ["formatVersion"]), reason);
  }
  const schema = JSON.parse(readFileSync(packageFile("pipeline/pipeline.schema.json"), "utf8"));
  const ajv = new Ajv({ allErrors: true, verbose: true, allowUnionTypes: true, validateSchema: false });
  if (ajv.validate<PipelineFile>(schema, value)) return value;

  // A misspelt key is also a missing one, and only the first says what to do.
  const errors = ajv.errors ?? [];
  const error = errors.find(({ keyword }) => keyword === "additionalProperties") ?? (errors[0] as ErrorObject);
  const path = pathOf(error);
  throw new Failure(placeOf(document, path), explain(error, path));
}

function pathOf({ instancePath, params }: ErrorObject): Path {
  const steps = instancePath.split("/").slice(1);
  const path = steps.map((step) => (/^\d+$/.test(step) ? Number(step) : step));
  return params.additionalProperty === undefined ? path : [...path, params.additionalProperty];
}

function explain({ keyword, params, parentSchema, data }: ErrorObject, path: Path): string {
  const key = path.findLast((step) => typeof step === "string");
  const subject = key === undefined ? "the file" : typeof path.at(-1) === "number" ? `an item of ${key}` : key;
  switch (keyword) {
    case "additionalProperties":
      return `unknown key "${key}"; ${likelyKey(String(key), Object.keys(parentSchema?.properties))}`;
    case "required":
      return key === undefined
        ? `add "formatVersion: ${FORMAT_VERSION}"`
        : `${subject} needs "${params.missingProperty}"`;
    case "const":
      return `${subject} must be the number ${FORMAT_VERSION}`;
    case "type":
      return wrongType(subject, [params.type].flat(), data);
    default:
      return `${subject} must not be empty`;
  }
}

function likelyKey(key: string, known: string[]): string {
  const likely = known.find((each) => SYNONYMS[each]?.includes(key.toLowerCase())) ?? nearest(key, known);
  return likely ? `did you mean "${likely}"?` : `the keys here are ${known.join(", ")}`;
}

function wrongType(subject: string, types: string[], data: unknown): string {
  if (types.includes("string") && typeof data === "number")
    return `${subject} is the number ${data}; put it in quotes, since YAML reads 1.30 as 1.3`;
  const [word] = isRecord(data) ? Object.keys(data) : [];
  if (types.includes("string") && (word === "latest" || word === "minors"))
    return `write ${word}:N without a space after the colon`;
  return `${subject} must be ${types.flatMap((type) => TYPE_WORDS[type] ?? []).join(", or ")}`;
}
