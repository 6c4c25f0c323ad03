import * as v from "valibot";
import { Failure } from "../base/errors.js";
import { isRecord } from "../base/json.js";
import { type FieldPath, member } from "../base/path.js";
import { nearest } from "../base/spelling.js";
import { series } from "../base/text.js";
import { placeOf, type YamlDocument } from "../yaml/documents.js";
import { readSettingsFile } from "./settings-file.js";

/** A kind of settings file: the pipeline file, or `.kubeschemas.yaml`. */
export interface SettingsFormat<Schema extends v.GenericSchema = v.GenericSchema> {
  /** The one that editors are given too. */
  schema: Schema;
  /** The newest `formatVersion` that can be read. */
  version: number;
  /** What an empty file lacks. */
  needs: string;
  /** Other words for a key, which no spelling distance would find. */
  synonyms?: Record<string, string[]>;
}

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

/** Reads a file of one document, and fails with the line of its likeliest mistake. */
export function readSettings<Schema extends v.GenericSchema>(
  file: string,
  format: SettingsFormat<Schema>,
): { document: YamlDocument; settings: v.InferOutput<Schema> } {
  const [document, second] = readSettingsFile(file);
  if (!document) throw new Failure(file, `is empty; it needs ${format.needs}`);
  if (second) throw new Failure(placeOf(second), "a second document begins here, and there must be one");
  return { document, settings: checkSettings(document, format) };
}

export function checkSettings<Schema extends v.GenericSchema>(
  document: YamlDocument,
  format: SettingsFormat<Schema>,
): v.InferOutput<Schema> {
  const { value, duplicateKeys, origin } = document;
  const [repeated] = duplicateKeys;
  if (repeated) throw new Failure(`${origin}:${repeated.line}`, `the key "${repeated.path.at(-1)}" is repeated`);
  if (!isRecord(value)) throw new Failure(placeOf(document), "the file must be keys with values");
  if (typeof value.formatVersion === "number" && value.formatVersion > format.version) {
    const reason = `has format version ${value.formatVersion}; this kubeschemas reads up to ${format.version}, so upgrade it`;
    throw new Failure(placeOf(document, ["formatVersion"]), reason);
  }
  const result = v.safeParse(format.schema, value);
  if (result.success) return result.output;

  // A misspelt key is also a missing one, and only the first says what to do.
  const mistakes = result.issues.flatMap((issue) => innerMistakes(issue, []));
  const mistake = mistakes.find(isUnknownKey) ?? (mistakes[0] as Mistake);
  throw new Failure(placeOf(document, mistake.path), explain(mistake, format));
}

/** A union's issue holds one for each of its forms. Those with a path are of the form that the value has. */
function innerMistakes(issue: v.GenericIssue, parent: FieldPath): Mistake[] {
  const path = [...parent, ...(issue.path ?? []).map(({ key }) => key as FieldPath[number])];
  const inner = issue.issues?.filter((each) => each.path) ?? [];
  return inner.length > 0 ? inner.flatMap((each) => innerMistakes(each, path)) : [{ path, issue }];
}

const isAboutKey = ({ issue }: Mistake): boolean => issue.path?.at(-1)?.origin === "key";
const isUnknownKey = (mistake: Mistake): boolean => isAboutKey(mistake) && mistake.issue.expected === "never";

function explain(mistake: Mistake, format: SettingsFormat): string {
  const { path, issue } = mistake;
  if (isAboutKey(mistake)) return wrongKey(mistake, format);
  if (issue.type === "literal") return `${subjectAt(path)} must be the number ${format.version}`;
  if (issue.type === "non_empty") return `${subjectAt(path)} must not be empty`;
  if (issue.type === "picklist") {
    const choices = partsAt(format.schema, path).flatMap(({ options = [] }) => options.map(String));
    return `${subjectAt(path)} must be ${series(choices, "or")}`;
  }
  const types = (issue.issues ?? [issue]).map(({ type }) => type);
  return wrongType(subjectAt(path), types, issue.input);
}

function subjectAt(path: FieldPath): string {
  const key = path.findLast((step) => typeof step === "string");
  return typeof path.at(-1) === "number" ? `an item of ${key}` : String(key);
}

function wrongKey(mistake: Mistake, { schema, version, synonyms = {} }: SettingsFormat): string {
  const key = String(mistake.path.at(-1));
  const parent = mistake.path.slice(0, -1);
  // To valibot a list is an object whose keys are numbers.
  if (Array.isArray(mistake.issue.path?.at(-1)?.input)) return `${subjectAt(parent)} must be keys with values`;
  if (!isUnknownKey(mistake))
    return parent.length === 0 ? `add "formatVersion: ${version}"` : `${subjectAt(parent)} needs "${key}"`;
  const known = partsAt(schema, parent).flatMap(({ entries = {} }) => Object.keys(entries));
  const likely = known.find((each) => synonyms[each]?.includes(key.toLowerCase())) ?? nearest(key, known);
  return `unknown key "${key}"; ${likely ? `did you mean "${likely}"?` : `the keys here are ${known.join(", ")}`}`;
}

function wrongType(subject: string, types: string[], data: unknown): string {
  if (types.includes("string") && typeof data === "number")
    return `${subject} is the number ${data}; put it in quotes, since YAML reads 1.30 as 1.3`;
  const [word] = isRecord(data) ? Object.keys(data) : [];
  if (types.includes("string") && (word === "latest" || word === "minors"))
    return `write ${word}:N without a space after the colon`;
  return `${subject} must be ${types.flatMap((type) => TYPE_WORDS[type] ?? []).join(", or ")}`;
}

/** The members through which one of valibot's schemas holds others. */
interface SchemaPart {
  type: string;
  wrapped?: SchemaPart;
  item?: SchemaPart;
  entries?: Record<string, SchemaPart>;
  options?: readonly unknown[];
}

/** The schemas that the value at `path` may follow. An issue does not say which one it comes from. */
function partsAt(part: SchemaPart | undefined, path: FieldPath): SchemaPart[] {
  if (!part) return [];
  if (part.wrapped) return partsAt(part.wrapped, path);
  if (part.type === "union") return (part.options as SchemaPart[]).flatMap((each) => partsAt(each, path));
  if (path.length === 0) return [part];
  return partsAt(part.item ?? member(part.entries, String(path[0])), path.slice(1));
}
