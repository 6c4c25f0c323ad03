import picomatch from "picomatch";
import { projectOf, projectSelector, VERSION_FORMS, versionOf } from "../../api/versions.js";
import type { ProjectEntry } from "../../sources/projects/entry.js";
import { shippedProjects } from "../../sources/projects/shipped.js";

// A pipeline names many listed projects at once as `*@latest:3` or `flux-*`, and leaves some out as `!gcp-*`.

export const isPattern = (text: string): boolean => /^!|\*/.test(projectOf(text) ?? text);

/** Adds the listed projects that `pattern` picks to `chosen`, in place of earlier entries, or takes them out. */
export function applyPattern(pattern: string, chosen: Map<string, ProjectEntry>): void {
  const leavesOut = pattern.startsWith("!");
  const glob = (projectOf(pattern) ?? pattern).slice(leavesOut ? 1 : 0);
  const versions = pattern.includes("@") ? { versions: versionOf(pattern) } : undefined;
  if (leavesOut && versions) throw new Error(`"${pattern}" leaves whole projects out, so it takes no versions`);
  if (versions && !projectSelector(pattern)) throw new Error(`"${pattern}" picks no version: write ${VERSION_FORMS}`);
  const matches = glob === "" ? () => false : picomatch(glob);
  const entries = shippedProjects().filter(({ name }) => matches(name));
  if (entries.length === 0) throw new Error(`"${pattern}" picks no listed project`);
  for (const entry of entries) {
    if (leavesOut) chosen.delete(entry.name);
    else chosen.set(entry.name, { ...entry, ...versions });
  }
}
