import * as v from "valibot";
import { parseProjectSelector, versionOf } from "../../api/versions.js";
import { at, UsageError } from "../../base/errors.js";
import { nearest } from "../../base/spelling.js";
import { readLocalDocument } from "../../io/local-file.js";
import { packageFile } from "../../io/package-info.js";
import { readDocuments } from "../../yaml/documents.js";
import { type ProjectEntry, ProjectEntrySchema } from "./entry.js";

const SHIPPED_LIST = "pipeline/projects.yaml";
const ListSchema = v.object({ formatVersion: v.literal(1), projects: v.array(ProjectEntrySchema) });

let shipped: ProjectEntry[] | undefined;

/** The projects that kubeschemas knows by name. */
export function shippedProjects(): ProjectEntry[] {
  const file = packageFile(SHIPPED_LIST);
  shipped ??= at(file, () => v.parse(ListSchema, readDocuments(readLocalDocument(file))[0]?.value).projects);
  return shipped;
}

/** The entry for `NAME` or `NAME@RANGE`. */
export function listedEntry(text: string): ProjectEntry {
  const entry = shippedProject(parseProjectSelector(text).project);
  return text.includes("@") ? { ...entry, versions: versionOf(text) } : entry;
}

function shippedProject(name: string): ProjectEntry {
  const entry = shippedProjects().find((each) => each.name === name);
  if (entry) return entry;
  const names = shippedProjects().map((each) => each.name);
  const likely = nearest(name, names) ?? names.find((each) => each.includes(name));
  const hint = likely ? `did you mean "${likely}"?` : `${SHIPPED_LIST} lists them, and a pipeline file takes any other`;
  throw new UsageError(`"${name}" is no listed project; ${hint}`);
}
