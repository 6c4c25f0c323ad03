import * as v from "valibot";
import { Failure } from "../../base/errors.js";
import { isRecord } from "../../base/json.js";
import type { FieldPath } from "../../base/path.js";
import { nearest } from "../../base/spelling.js";
import { placeOf, type YamlDocument } from "../../yaml/documents.js";
import { FORMAT_VERSION, keysUnder, type PipelineFile, PipelineSchema } from "./pipeline-schema.js";

/** Other words for a key, which no spelling distance would find. */
const SYNONYMS: Record<string, string[]> = {
  formatVersion: ["version", "apiversion"],
  releases: ["versions", "kubernetes"],
  targets: ["publish", "destinations"],
  from: ["url", "urls", "path", "paths", "source", "sources", "inputs", "files"],
  to: ["url", "path", "bucket", "folder", "dir", "target"],
  git: ["repo", "repository", "url"],
  path: ["paths", "dir", "folder"],
  asset: ["assets"],
  select: ["releases", "versions", "only"],
};

const TYPE_WORDS: Record<string, string> = {
  string: "text",
  array: "a list",
  strict_object: "keys with values",
  record: "keys with values",
  boolean: "true or false",
  number: "a whole number",
  integer: "a whole number",
};

interface Mistake {
  path: FieldPath;
  issue: v.GenericIssue;
}

/** Checks a document against the schema that editors use too, and fails with the line of the likeliest mistake. */
export function checkShape(document: YamlDocument): PipelineFile {
  const { value, duplicateKeys, origin } = document;
  const [repeated] = duplicateKeys;
  if (repeated) throw new Failure(`${origin}:${repeated.line}`, `the key "${repeated.path.at(-1)}" is repeated`);
  if (!isRecord(value)) throw new Failure(placeOf(document), "the file must be keys with values");
  if (typeof value.formatVersion === "number" && value.formatVersion > FORMAT_VERSION) {
    const reason = `has format version ${value.formatVersion}; this kubeschemas reads up to ${FORMAT_VERSION}, so upgrade it`;
    throw new Failure(placeOf(document, ["formatVersion"]), reason);
  }
  const result = v.safeParse(PipelineSchema, value);
  if (result.success) return result.output;

  // A misspelt key is also a missing one, and only the first says what to do.
  const mistakes = result.issues.flatMap((issue) => mistakesIn(issue, []));
  const mistake = mistakes.find(isUnknownKey) ?? (mistakes[0] as Mistake);
  throw new Failure(placeOf(document, mistake.path), explain(mistake));
}

/** A union's issue holds one for each of its forms. Those with a path are of the form that the value has. */
function mistakesIn(issue: v.GenericIssue, parent: FieldPath): Mistake[] {
  const path = [...parent, ...(issue.path ?? []).map(({ key }) => key as FieldPath[number])];
  const inner = issue.issues?.filter((each) => each.path) ?? [];
  return inner.length > 0 ? inner.flatMap((each) => mistakesIn(each, path)) : [{ path, issue }];
}

const isAboutKey = ({ issue }: Mistake): boolean => issue.path?.at(-1)?.origin === "key";
const isUnknownKey = (mistake: Mistake): boolean => isAboutKey(mistake) && mistake.issue.expected === "never";

function explain(mistake: Mistake): string {
  const { path, issue } = mistake;
  if (isAboutKey(mistake)) return wrongKey(mistake);
  if (issue.type === "literal") return `${subjectAt(path)} must be the number ${FORMAT_VERSION}`;
  if (issue.type === "non_empty") return `${subjectAt(path)} must not be empty`;
  const types = (issue.issues ?? [issue]).map(({ type }) => type);
  return wrongType(subjectAt(path), types, issue.input);
}

function subjectAt(path: FieldPath): string {
  const key = path.findLast((step) => typeof step === "string");
  return typeof path.at(-1) === "number" ? `an item of ${key}` : String(key);
}

function wrongKey(mistake: Mistake): string {
  const key = String(mistake.path.at(-1));
  const parent = mistake.path.slice(0, -1);
  // To valibot a list is an object whose keys are numbers.
  if (Array.isArray(mistake.issue.path?.at(-1)?.input)) return `${subjectAt(parent)} must be keys with values`;
  if (isUnknownKey(mistake)) return `unknown key "${key}"; ${likelyKey(key, keysUnder(parent[0]))}`;
  return parent.length === 0 ? `add "formatVersion: ${FORMAT_VERSION}"` : `${subjectAt(parent)} needs "${key}"`;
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
