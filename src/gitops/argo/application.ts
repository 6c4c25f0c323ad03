import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { isRecord } from "../../base/json.js";
import { textAt, valueAt } from "../../base/path.js";
import { series } from "../../base/text.js";
import { unrendered, unseen } from "../../inputs/manifest.js";
import { stageOfFile } from "../cluster-names.js";
import { type Checkout, type Controller, type Delivery, unbuilt } from "../controller.js";
import { CHART_FILE, isChart } from "../helm/chart.js";
import { kustomizationFileIn } from "../kustomize/kustomization.js";
import { absenceItem, type Found } from "../origins.js";
import { chartPins, type Pin } from "../pins.js";
import type { Rendered } from "../rendering.js";
import { partAt, partsAt, syntaxResults, type Traced } from "../repository.js";
import { areTogether, type Resource } from "../resource.js";
import { MAYBE_SUBSTITUTED, scalarTexts } from "../variables.js";
import { directoryFiles, readDirectory } from "./directory.js";
import { remoteChart, renderSource } from "./helm.js";
import { buildSource } from "./kustomize.js";
import { overlaid } from "./overlay.js";
import { checkProject, destinationCluster } from "./project.js";
import { findIn, originOf, type SourceJob } from "./source.js";
import { syncing } from "./syncing.js";

export const APPLICATION: Controller = { group: "argoproj.io", kind: "Application", mayUse, deploy, review };

export function sourcesOf(application: Traced): Traced[] {
  const several = partsAt(application, ["spec", "sources"]);
  const one = [partAt(application, ["spec", "sourceHydrator", "drySource"]), partAt(application, ["spec", "source"])];
  return several.length > 0 ? several : one.filter(({ value }) => isRecord(value)).slice(0, 1);
}

const TOOLS = ["plugin", "kustomize", "helm", "directory"] as const;

/** A block with nothing set in it counts as absent. */
function namedTools({ value }: Traced): (typeof TOOLS)[number][] {
  return TOOLS.filter((tool) => scalarTexts(valueAt(value, [tool])).some((text) => text !== "false"));
}

function toolOf(source: Traced, folder: string): (typeof TOOLS)[number] {
  return namedTools(source)[0] ?? (kustomizationFileIn(folder) ? "kustomize" : isChart(folder) ? "helm" : "directory");
}

function mayUse(document: Traced, checkout: Checkout): string[] {
  return sourcesOf(document).flatMap((source) => {
    const path = textAt(source.value, "path");
    const found = path === undefined || remoteChart(source) ? "elsewhere" : findIn(source, path, checkout);
    if (typeof found === "string") return [];
    const tool = toolOf(source, found.path);
    if (tool === "directory") return directoryFiles(source, found.path, checkout.repository).map((file) => file.path);
    return [tool === "kustomize" ? found.path : join(found.path, CHART_FILE)];
  });
}

/** A plugin that finds its own sources may fill in variables anywhere. */
const DISCOVERING_PLUGIN = /^\s+discover:/m;

async function deploy(application: Resource, checkout: Checkout): Promise<Delivery> {
  const siblings = sourcesOf(application.document);
  const destination = destinationCluster(application);
  const cluster = destination ?? application.chain.cluster.name;
  const builds = await Promise.all(
    siblings.map((source) => render({ application, source, siblings, cluster, checkout })),
  );
  return {
    builds,
    cluster: destination,
    namespace: application.text("spec", "destination", "namespace"),
    substitution: checkout.written.mentioning(DISCOVERING_PLUGIN).length > 0 ? MAYBE_SUBSTITUTED : undefined,
    pins: siblings.flatMap(pins),
    handedOver: siblings.flatMap((source) => pluginFolder(source, checkout)),
    handle: (document) => syncing(document, application),
  };
}

function pluginFolder(source: Traced, checkout: Checkout): string[] {
  const found = namedTools(source)[0] === "plugin" && findIn(source, textAt(source.value, "path") ?? ".", checkout);
  return typeof found === "object" ? [found.path] : [];
}

function pins(source: Traced): Pin[] {
  const chart = remoteChart(source);
  const { url, revision } = originOf(source);
  if (chart) return chartPins(chart.repository, chart.name, chart.version);
  return url && revision ? [{ git: url, tag: revision }] : [];
}

async function render(job: SourceJob): Promise<Rendered> {
  const { source, checkout } = job;
  const chart = remoteChart(source);
  if (chart) return renderSource(chart, job);
  const path = textAt(source.value, "path");
  // It only lends its files to another source.
  if (!path) return unbuilt();
  const place = source.locate(["path"]);
  const found = findIn(source, path, checkout);
  if (typeof found === "string") return unbuilt(absenceItem(found, originOf(source), path, place));
  if (!checkout.repository.hasFolder(found.path)) return unbuilt(unrendered(place, `${path} is no folder`));
  const overrides = [".argocd-source.yaml", `.argocd-source-${job.application.name}.yaml`]
    .map((name) => join(found.path, name))
    .filter((file) => checkout.repository.hasFile(file))
    .map((file) => checkout.repository.read(file));
  const own = { ...job, source: overrides.flatMap(({ documents }) => documents).reduce(overlaid, source) };
  const rendered = await renderFolder(found, own);
  return { ...rendered, problems: [...overrides.flatMap(syntaxResults), ...rendered.problems] };
}

async function renderFolder(found: Found, job: SourceJob): Promise<Rendered> {
  const { source, checkout } = job;
  const tools = namedTools(source);
  const tool = toolOf(source, found.path);
  if (tools.length > 1) {
    const problem = unrendered(
      source.locate([tools[1] ?? ""]),
      `a source takes one tool, and this has ${series(tools, "and")}`,
    );
    return unbuilt(problem);
  }
  if (tool === "plugin")
    return unbuilt(unseen(source.locate(["plugin"]), "unsupported", "a plugin of Argo CD renders it"));
  if (tool === "kustomize") return buildSource(found.path, job);
  if (tool === "directory") return readDirectory(source, found.path, checkout.repository);
  if (isChart(found.path)) return renderSource(found, job);
  return unbuilt(unrendered(source.locate(["path"]), `${textAt(source.value, "path")} has no Chart.yaml`));
}

function review(applications: readonly Resource[], { written }: Checkout): void {
  const earlier = new Map<string, Resource[]>();
  for (const application of applications) {
    checkProject(application, sourcesOf(application.document), written);
    const namesakes = earlier.get(application.title) ?? [];
    const rival = namesakes.find((other) => areRivals(other, application) && !areForTwoStages(other, application));
    earlier.set(application.title, [...namesakes, application]);
    if (rival && application.name) reportRival(application, rival);
  }
}

/** One that is applied by hand, and then takes charge of itself, is no rival of its own. */
function areRivals({ manifest: one, chain }: Resource, other: Resource): boolean {
  const haveTwoOwners = Boolean(one.owner && other.manifest.owner) && one.owner !== other.manifest.owner;
  return one.scope === other.manifest.scope || (haveTwoOwners && areTogether(chain, other.chain));
}

/** As root-dev.yaml and root-prod.yaml are: a person applies each to a cluster of its own. */
function areForTwoStages(one: Resource, other: Resource): boolean {
  const [first, second] = [one, other].map(({ manifest }) => !manifest.owner && stageOfFile(manifest.document.origin));
  const isSamePlace = isDeepStrictEqual(one.at("spec", "destination"), other.at("spec", "destination"));
  return Boolean(first && second) && first !== second && isSamePlace;
}

function reportRival(application: Resource, rival: Resource): void {
  const { manifest } = application;
  const { file, line } = rival.place("metadata", "name");
  application.fail(
    ["metadata", "name"],
    `the Application at ${file}:${line} has the same name, so one of them is never deployed`,
  );
  // That says all that a warning of a duplicate would.
  manifest.scope = `${manifest.scope} ${manifest.document.origin}:${application.place().line}`;
  manifest.warnings = manifest.warnings?.filter(({ code }) => code !== "duplicate-resource");
}
