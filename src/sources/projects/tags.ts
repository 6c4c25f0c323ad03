import satisfies from "semver/functions/satisfies.js";
import { cleanVersion, stableTags, versionName, versionOf } from "../../api/versions.js";
import type { ProjectEntry } from "./entry.js";

/**
 * The tags that are versions, by their collection's name. A form has * for the version, which may start with v.
 * A tag such as `v1.2` is 1.2.0, unless that minor has whole versions: then it only follows the newest of them.
 */
export function tagsByName(
  project: string,
  tags: readonly string[],
  forms: string | string[] = "*",
): Map<string, string> {
  // Where two forms give one version, the first counts.
  const written = [forms]
    .flat()
    .reverse()
    .flatMap((form) => tagsOfForm(tags, form));

  const byVersion = new Map<string, string>();
  for (const { tag, text } of written) {
    const version = cleanVersion(text);
    if (version) byVersion.set(version, tag);
  }
  const stable = [...byVersion.keys()].filter((version) => !version.includes("-"));
  for (const { tag, text } of written) {
    const version = /^v?\d+\.\d+$/.test(text) ? cleanVersion(`${text}.0`) : undefined;
    if (version && !stable.some((whole) => whole.startsWith(version.slice(0, -1)))) byVersion.set(version, tag);
  }
  return new Map([...byVersion].map(([version, tag]) => [versionName(project, version), tag]));
}

/** The same for an entry, without the versions that it disowns. */
export function versionTags({ name, tag, branch, within }: ProjectEntry, tags: readonly string[]): Map<string, string> {
  const isOwn = (version: string): boolean =>
    within === undefined || satisfies(version, within, { includePrerelease: true });
  return new Map([...tagsByName(name, tags, tag ?? branch)].filter(([each]) => isOwn(versionOf(each))));
}

function tagsOfForm(tags: readonly string[], form: string): { tag: string; text: string }[] {
  const [prefix = "", suffix = ""] = form.split("*");
  return tags
    .filter((tag) => tag.startsWith(prefix) && tag.endsWith(suffix))
    .map((tag) => ({ tag, text: tag.slice(prefix.length, tag.length - suffix.length) }));
}

/** The tag of the newest stable version. */
export function newestOf(tags: readonly string[]): string | undefined {
  const byName = tagsByName("chart", tags);
  return byName.get(stableTags(byName.keys(), "chart").at(-1) ?? "");
}
