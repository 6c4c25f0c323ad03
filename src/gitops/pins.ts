import { basename, dirname, join } from "node:path";
import { listAt, textAt } from "../base/path.js";
import { CHART_FILE } from "./helm/chart.js";
import { kustomizationFileIn } from "./kustomize/kustomization.js";
import type { Rendered } from "./rendering.js";
import type { Repository } from "./repository.js";

/** A version of something that is deployed. `chart` is a repository's URL with the chart's name, and `version` may be a range. */
export type Pin = { chart: string; version: string } | { git: string; tag: string };

export function chartPins(
  repository: string | undefined,
  name: string | undefined,
  version: string | undefined,
): Pin[] {
  if (!repository || !version) return [];
  return [{ chart: [repository.replace(/\/+$/, ""), ...(name ? [name] : [])].join("/"), version }];
}

export function renderedPins({ charts = [] }: Rendered): Pin[] {
  return charts.flatMap(({ repository: address, name, version }) =>
    chartPins(address, address?.endsWith(`/${name}`) && address.startsWith("oci:") ? undefined : name, version),
  );
}

/** What a build's files name, whether or not it was downloaded. */
export function namedPins({ used }: Rendered, repository: Repository): Pin[] {
  return used.flatMap((path) => {
    if (basename(path) === CHART_FILE) return dependencyPins(dirname(path), repository);
    return /\.(ya?ml|json)$/.test(path) ? [] : kustomizationPins(path, repository);
  });
}

function dependencyPins(chart: string, repository: Repository): Pin[] {
  return ["Chart.lock", CHART_FILE, "requirements.yaml"]
    .flatMap((name) => listAt(firstValue(join(chart, name), repository), "dependencies"))
    .flatMap((each) => chartPins(textAt(each, "repository"), textAt(each, "name"), textAt(each, "version")));
}

function kustomizationPins(folder: string, repository: Repository): Pin[] {
  const value = firstValue(kustomizationFileIn(folder), repository);
  const charts = listAt(value, "helmCharts").flatMap((each) =>
    chartPins(textAt(each, "repo"), textAt(each, "name"), textAt(each, "version")),
  );
  const bases = [...listAt(value, "resources"), ...listAt(value, "bases")];
  return [...charts, ...bases.flatMap((base) => remotePins(String(base)))];
}

function firstValue(file: string | undefined, repository: Repository): unknown {
  return file && repository.hasFile(file) ? repository.read(file).documents[0]?.value : undefined;
}

/** The ways to name a file or a folder of a tag on GitHub. Each gives the repository, and then the tag. */
const TAGGED = [
  /github\.com\/([^/]+\/[^/]+)\/releases\/download\/(.+)\/[^/]+$/,
  /raw\.githubusercontent\.com\/([^/]+\/[^/]+)\/(?:refs\/tags\/)?([^/]+)\//,
  /github\.com[/:]([^/]+\/[^/?]+)[^?]*\?(?:.*&)?(?:ref|version)=([^&]+)/,
];

function remotePins(address: string): Pin[] {
  const [, path, tag] = TAGGED.map((form) => form.exec(address)).find(Boolean) ?? [];
  return path && tag ? [{ git: `https://github.com/${path}`, tag }] : [];
}

/**
 * The projects that each cluster pins, as "cert-manager@1.18.2". Its first pin of a project counts. Where it has none,
 * it takes the one that all other clusters agree on, since a repository may not show which of its folders go together.
 */
export async function pinnedProjects(pins: ReadonlyMap<string, readonly Pin[]>): Promise<Map<string, string[]>> {
  if ([...pins.values()].every((each) => each.length === 0)) return new Map();
  const { projectsOfChart, versionsOfGitTag } = await import("../sources/projects/pins.js");
  const versions = (pin: Pin): string[] =>
    "git" in pin
      ? versionsOfGitTag(pin.git, pin.tag)
      : projectsOfChart(pin.chart).map((name) => `${name}@${pin.version.replace(/^v(?=\d)/, "")}`);
  const own = new Map([...pins].map(([cluster, each]) => [cluster, firstOfEach(each.flatMap(versions))]));
  const all = [...new Set([...own.values()].flat())];
  const agreed = all.filter((one) => all.every((other) => other === one || project(other) !== project(one)));
  const shared = [...(own.get("") ?? []), ...agreed];
  return new Map([...own].map(([cluster, each]) => [cluster, firstOfEach([...each, ...shared])]));
}

const project = (version: string): string => version.slice(0, version.indexOf("@"));

function firstOfEach(versions: readonly string[]): string[] {
  return [...new Map(versions.toReversed().map((version) => [project(version), version])).values()];
}
