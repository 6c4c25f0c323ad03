import type { ProjectEntry } from "./entry.js";
import { shippedProjects } from "./shipped.js";
import { versionTags } from "./tags.js";

// Which listed project a repository installs, told from the chart or the git source that it names.

/** The projects whose version is that of this chart: a Helm repository's URL and the chart's name, or `oci://…`. */
export function projectsOfChart(address: string): string[] {
  return shippedProjects()
    .filter((entry) => chartsOf(entry).some((chart) => plainAddress(chart) === plainAddress(address)))
    .map(({ name }) => name);
}

/** The collections that a tag of a project's own repository stands for, such as `cert-manager@1.18.2`. */
export function versionsOfGitTag(url: string, tag: string): string[] {
  // A tag such as `v1.2` may follow the newest patch, which only the whole list of tags would tell.
  if (!/\d+\.\d+\.\d+/.test(tag)) return [];
  return shippedProjects()
    .filter(({ git, branch }) => git && branch === undefined && plainAddress(git) === plainAddress(url))
    .flatMap((entry) => [...versionTags(entry, [tag]).keys()]);
}

function chartsOf({ name, chart, chartName = name, charts = [] }: ProjectEntry): string[] {
  return chart === undefined ? charts : [chart, `${chart}/${chartName}`, ...charts];
}

/** Host and path, the same for `https://github.com/a/b`, `ssh://git@github.com/a/b.git` and `git@github.com:a/b`. */
function plainAddress(address: string): string {
  return address
    .toLowerCase()
    .replace(/^[a-z+]+:\/\/([^@/]*@)?|^[^@/]*@/, "")
    .replace(/[:/]+/g, "/")
    .replace(/(\.git)?\/?$/, "");
}
