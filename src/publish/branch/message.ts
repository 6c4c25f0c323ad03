import { CATALOG } from "../../indexes/indexes.js";
import { firstOf, labelOf, type ReportedChange } from "../report.js";

const VERBS = [
  ["added", "Add"],
  ["changed", "Update"],
  ["removed", "Remove"],
] as const;

/** The subject names the first collections that came, changed or went, and the body all that did. */
export function commitMessage(changes: readonly ReportedChange[]): string {
  const subjects: string[] = [];
  const paragraphs: string[] = [];
  for (const [status, verb] of VERBS) {
    const changed = changes.filter((change) => change.status === status);
    const names = changed.filter(({ name, aliasOf }) => !aliasOf && name !== CATALOG).map(({ name }) => name);
    if (names.length > 0) subjects.push(`${subjects.length > 0 ? verb.toLowerCase() : verb} ${firstOf(names, 3)}`);
    if (changed.length > 0)
      paragraphs.push([`${verb}:`, ...changed.map((change) => `- ${labelOf(change)}`)].join("\n"));
  }
  return `${[subjects.join("; ") || "Update the indexes and the browser", ...paragraphs].join("\n\n")}\n`;
}
