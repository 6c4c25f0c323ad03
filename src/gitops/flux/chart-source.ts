import { join } from "node:path";
import { textAt, valueAt } from "../../base/path.js";
import { type Item, unrendered, unseen } from "../../inputs/manifest.js";
import type { RemoteChart } from "../../sources/charts/remote.js";
import type { Checkout } from "../controller.js";
import { isChart } from "../helm/chart.js";
import type { Release } from "../helm/release.js";
import { absenceItem, type Found, type Source } from "../origins.js";
import { chartPins, type Pin } from "../pins.js";
import { namespaceOf, partAt, partsAt, type SourceFile, syntaxResults, type Traced } from "../repository.js";
import type { Reference } from "../written.js";
import { type Finder, locate, referenceAt } from "./sources.js";

/** A HelmRelease's chart, or why it cannot be had. */
export interface ChartSource {
  release?: Pick<Release, "chart" | "place" | "defaults" | "chartValues">;
  problems?: Item[];
  pins?: Pin[];
  /** That of a chart in the repository, even if it cannot be rendered. */
  folder?: string;
}

export function chartReference(release: Traced): Reference {
  const hasReference = valueAt(release.value, ["spec", "chartRef"]);
  return referenceAt(release, hasReference ? ["spec", "chartRef"] : ["spec", "chart", "spec", "sourceRef"]);
}

export function chartSource(release: Traced, find: Finder, checkout: Checkout): ChartSource {
  const reference = chartReference(release);
  // A patch that nothing uses, or a mistake that the schema finds.
  if (!reference.name) return {};
  if (!valueAt(release.value, ["spec", "chartRef"]))
    return fromTemplate(partAt(release, ["spec", "chart", "spec"]), reference, find, checkout);
  const named = partAt(release, ["spec", "chartRef"]);
  if (reference.kind === "ExternalArtifact") return fromFiles(named, ".", reference, find, checkout);
  const source = find(reference);
  if (!source) return withoutSource(reference, named);
  const spec = partAt(source, ["spec"]);
  if (reference.kind === "HelmChart") {
    const inner = { ...referenceAt(source, ["spec", "sourceRef"]), namespace: namespaceOf(source.value) };
    return fromTemplate(spec, inner, find, checkout);
  }
  const [repository = "", version, filter, tag, digest] = [
    ["url"],
    ...["semver", "semverFilter", "tag", "digest"].map((field) => ["ref", field]),
  ].map((path) => textAt(spec.value, ...path));
  const chart = { repository, version, filter, tag: tag ?? (version || digest ? undefined : "latest"), digest };
  return remote(chart, named, chartPins(repository, undefined, version ?? tag));
}

/** `template` is a HelmChart's spec. */
function fromTemplate(template: Traced, reference: Reference, find: Finder, checkout: Checkout): ChartSource {
  const name = textAt(template.value, "chart");
  if (!name) return {};
  if (reference.kind !== "HelmRepository") return fromFiles(template, name, reference, find, checkout);
  const repository = textAt(find(reference)?.value, "spec", "url");
  if (!repository) return withoutSource(reference, partAt(template, ["sourceRef"]));
  const version = textAt(template.value, "version");
  const isOptional = valueAt(template.value, ["ignoreMissingValuesFiles"]) === true;
  const chartValues = partsAt(template, ["valuesFiles"]).map(({ value, locate }) => ({
    path: String(value),
    place: locate([]),
    isOptional,
    replacesDefaults: true,
  }));
  const found = remote(
    { repository, name, version },
    partAt(template, ["chart"]),
    chartPins(repository, name, version),
  );
  return found.release ? { ...found, release: { ...found.release, chartValues } } : found;
}

function remote(chart: RemoteChart, named: Traced, pins: Pin[]): ChartSource {
  const place = named.locate([]);
  if (Object.values(chart).some((text) => text?.includes("${")))
    return { problems: [unseen(place, "variable", "its chart's address or version has a variable with no value")] };
  return chart.repository ? { release: { chart, place }, pins } : {};
}

function withoutSource({ kind, name }: Reference, named: Traced): ChartSource {
  return {
    problems: [unseen(named.locate([]), "cluster", `its chart's source, ${kind} ${name}, is not in the repository`)],
  };
}

function fromFiles(
  template: Traced,
  path: string,
  reference: Reference,
  find: Finder,
  checkout: Checkout,
): ChartSource {
  const place = template.locate(["chart"]);
  const { found, source } = locate(reference, path, template.origin, find, checkout);
  if (typeof found === "string") {
    const pins = source.url && source.revision ? [{ git: source.url, tag: source.revision }] : [];
    return { problems: [absenceItem(found, source, path, place)], pins };
  }
  if (path.endsWith(".tgz"))
    return { problems: [unseen(place, "unsupported", "its chart is a packed one in the repository")] };
  if (!isChart(found.path))
    return {
      problems: [
        found.isSure ? unrendered(place, `${path} has no Chart.yaml`) : absenceItem("elsewhere", source, path, place),
      ],
    };
  const { defaults, problems } = valuesFiles(template, found, source, checkout);
  if (problems) return { problems, folder: found.path };
  return { release: { chart: found.path, place, defaults }, folder: found.path };
}

/** They are named from the source's top, and take the place of the chart's values.yaml. */
function valuesFiles(
  template: Traced,
  found: Found,
  source: Source,
  { repository, settings }: Checkout,
): { defaults?: Traced[]; problems?: Item[] } {
  const isOptional = valueAt(template.value, ["ignoreMissingValuesFiles"]) === true;
  const files: SourceFile[] = [];
  for (const { value, locate } of partsAt(template, ["valuesFiles"])) {
    const path = join(found.root, String(value));
    const absence = !settings.boundary.holds(path) ? "outside" : found.isSure ? "missing" : "elsewhere";
    if (repository.hasFile(path)) files.push(repository.read(path));
    else if (!isOptional) return { problems: [absenceItem(absence, source, String(value), locate([]))] };
  }
  const problems = files.flatMap(syntaxResults);
  if (problems.length > 0) return { problems };
  return files.length > 0 ? { defaults: files.flatMap(({ documents }) => documents) } : {};
}
