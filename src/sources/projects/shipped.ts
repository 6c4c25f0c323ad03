import * as v from "valibot";
import { matchesGroup } from "../../api/groups.js";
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

/** Several may share a group, as the providers of Cluster API do. One that names it goes before any pattern. */
export function ownersOfGroup(group: string): ProjectEntry[] {
  const named = shippedProjects().filter(({ groups }) => groups?.includes(group));
  if (named.length > 0) return named;
  return shippedProjects().filter(({ groups }) => groups?.some((pattern) => matchesGroup(pattern, group)));
}

/** The owners of a group or an apiVersion; failing that, the projects with `text` in their name, source or groups. */
export function searchProjects(text: string): ProjectEntry[] {
  const word = text.toLowerCase();
  const owners = ownersOfGroup(word.replace(/\/.*/, ""));
  if (owners.length > 0) return owners;
  const byName = shippedProjects().filter(({ name }) => name.includes(word));
  const mentions = ({ git, chart, groups }: ProjectEntry) =>
    [git, chart, groups].join(" ").toLowerCase().includes(word);
  return [...new Set([...byName, ...shippedProjects().filter(mentions)])];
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
  const likely = nearest(name, names) ?? searchProjects(name)[0]?.name;
  const hint = likely
    ? `did you mean "${likely}"?`
    : "kubeschemas projects lists them, and a pipeline file takes any other";
  throw new UsageError(`"${name}" is no listed project; ${hint}`);
}
