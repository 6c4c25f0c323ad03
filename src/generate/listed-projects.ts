import { expandSpan, projectOf } from "../api/versions.js";
import { silentLog } from "../base/log.js";
import { listedEntry, ownersOfGroup, shippedProjects } from "../sources/projects/shipped.js";
import type { ProjectSourceSettings } from "../sources/projects/source.js";

export const isListed = (project: string): boolean => shippedProjects().some(({ name }) => name === project);

export const listedOwnersOf = (group: string): string[] => ownersOfGroup(group).map(({ name }) => name);

/** The names of all the versions that a listed project has. */
export async function listedVersions(
  project: string,
  { cache, log = silentLog }: ProjectSourceSettings,
): Promise<string[]> {
  const { openProjectSource } = await import("../sources/projects/source.js");
  const { listVersions } = await import("./versions.js");
  return (await listVersions(openProjectSource(listedEntry(project), { cache, log }), log)).tags;
}

/** The steps of a span such as `cert-manager@1.16..1.18`, by the project's own list of versions. */
export async function spannedVersions(span: string, settings: ProjectSourceSettings): Promise<string[]> {
  return expandSpan(span, await listedVersions(projectOf(span) ?? span, settings));
}
