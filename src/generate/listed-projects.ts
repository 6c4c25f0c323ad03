import { expandSpan, projectOf } from "../api/versions.js";
import { silentLog } from "../base/log.js";
import { listedEntry, shippedProjects } from "../sources/projects/shipped.js";
import type { ProjectSourceSettings } from "../sources/projects/source.js";

export const isListed = (project: string): boolean => shippedProjects().some(({ name }) => name === project);

/** Several may share a group, as the providers of Cluster API do. */
export const listedOwnersOf = (group: string): string[] =>
  shippedProjects()
    .filter(({ groups }) => groups?.includes(group))
    .map(({ name }) => name);

/** The steps of a span such as `cert-manager@1.16..1.18`, by the project's own list of versions. */
export async function spannedVersions(
  span: string,
  { cache, log = silentLog }: ProjectSourceSettings,
): Promise<string[]> {
  const { openProjectSource } = await import("../sources/projects/source.js");
  const { listVersions } = await import("./versions.js");
  const source = openProjectSource(listedEntry(projectOf(span) ?? span), { cache, log });
  return expandSpan(span, (await listVersions(source, log)).tags);
}
