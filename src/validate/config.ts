import { dirname, isAbsolute, join, resolve } from "node:path";
import * as v from "valibot";
import { Failure } from "../base/errors.js";
import { formatPath, valueAt } from "../base/path.js";
import { nearest } from "../base/spelling.js";
import { isUrl } from "../base/urls.js";
import { readSettingsFile } from "../io/settings-file.js";
import { placeOf, type YamlDocument } from "../yaml/documents.js";
import { CONFIG, CONFIG_FORMAT_VERSION, KEYS } from "./config-schema.js";
import type { IgnoreRule, ValidateOptions } from "./options.js";

export type Config = Partial<ValidateOptions> & { failOnWarnings?: boolean };

/** The options that a `.kubeschemas.yaml` holds. Its paths start from its own folder. */
export function readConfig(file: string): Config {
  const document = onlyDocumentOf(file);
  const {
    formatVersion,
    projects = {},
    ignore = [],
    paths,
    site,
    source,
    schemaLocations,
    ...options
  } = checked(document);
  const located = (path: string): string => (isUrl(path) || isAbsolute(path) ? path : join(dirname(file), path));
  const pinned = Object.entries(projects).map(([project, version]) => `${project}@${version}`);
  const collections = [...(options.with ?? []), ...pinned];
  return {
    ...options,
    root: resolve(dirname(file)),
    paths: paths?.map(located),
    site: site && located(site),
    source: source && located(source),
    schemaLocations: schemaLocations?.map((each) => (each === "default" ? each : located(each))),
    with: collections.length > 0 ? collections : undefined,
    ignore: ignore.map((rule, index) => ruleAt(placeOf(document, ["ignore", index]), rule)),
  };
}

function onlyDocumentOf(file: string): YamlDocument {
  const [document, second] = readSettingsFile(file);
  if (!document) throw new Failure(file, `is empty; it needs at least formatVersion: ${CONFIG_FORMAT_VERSION}`);
  if (second) throw new Failure(placeOf(second), "is a second document, and there must be one");
  const [repeated] = document.duplicateKeys;
  if (repeated) throw new Failure(`${file}:${repeated.line}`, `the key "${repeated.path.at(-1)}" is repeated`);
  return document;
}

function checked(document: YamlDocument): v.InferOutput<typeof CONFIG> {
  const version = valueAt(document.value, ["formatVersion"]);
  if (typeof version === "number" && version > CONFIG_FORMAT_VERSION) {
    const reason = `has format version ${version}; this kubeschemas reads up to ${CONFIG_FORMAT_VERSION}, so upgrade it`;
    throw new Failure(placeOf(document, ["formatVersion"]), reason);
  }
  const { success, output, issues } = v.safeParse(CONFIG, document.value);
  if (success) return output;
  // A misspelt key is also a missing one, and only the first says what to do.
  const issue = issues.find(isUnknownKey) ?? issues[0];
  const path = (issue.path ?? []).map(({ key }) => key as string | number);
  throw new Failure(placeOf(document, path), explain(issue, path));
}

const isUnknownKey = (issue: v.BaseIssue<unknown>): boolean => issue.expected === "never";

function explain(issue: v.BaseIssue<unknown>, path: (string | number)[]): string {
  if (issue.input === undefined) return `needs formatVersion: ${CONFIG_FORMAT_VERSION}`;
  if (!isUnknownKey(issue)) return `${formatPath(path) || "the file"} ${issue.message}`;
  const keys = path.length > 1 ? KEYS.ignore : KEYS.top;
  const meant = nearest(String(path.at(-1)), keys);
  return `unknown key "${path.at(-1)}"; ${meant ? `did you mean "${meant}"?` : `the keys are ${keys.join(", ")}`}`;
}

function ruleAt(origin: string, rule: IgnoreRule): IgnoreRule {
  if (Object.keys(rule).every((key) => key === "reason"))
    throw new Failure(origin, "this entry would ignore everything; give it a file, kind, name, field or code");
  return { ...rule, origin };
}
