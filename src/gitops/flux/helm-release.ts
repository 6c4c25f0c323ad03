import { dirname, resolve } from "node:path";
import { sha256 } from "../../base/digest.js";
import { stringifyJson } from "../../base/json.js";
import { type FieldPath, listAt, textAt, valueAt } from "../../base/path.js";
import { isCrd } from "../cluster.js";
import { type Checkout, type Controller, type Delivery, type Handling, unbuilt } from "../controller.js";
import { chartFilesOf } from "../helm/chart.js";
import type { Rendered } from "../rendering.js";
import { partsAt, type Traced } from "../repository.js";
import type { Resource } from "../resource.js";
import type { Reference } from "../written.js";
import { type ChartSource, chartReference, chartSource } from "./chart-source.js";
import { remoteCluster, warnOfCycles, withCommonMetadata } from "./common.js";
import { findInFiles } from "./sources.js";
import { releaseValues, valueSources } from "./values.js";

export const HELM_RELEASE: Controller = {
  group: "helm.toolkit.fluxcd.io",
  kind: "HelmRelease",
  mayUse(document, checkout) {
    return chartFiles(chartSource(document, findInFiles(document, checkout), checkout), checkout);
  },
  // Few charts give what another resource refers to, so it can wait for all else.
  patience: (release) =>
    release.countAbsent([chartReference(release.document), ...valueSources(release)]) > 0 ? Number.MAX_VALUE : 0,
  deploy,
  review: warnOfCycles,
};

const chartFiles = ({ folder }: ChartSource, { settings }: Checkout): string[] =>
  folder ? chartFilesOf(folder, settings) : [];

async function deploy(resource: Resource, checkout: Checkout): Promise<Delivery> {
  const find = (reference: Reference): Traced | undefined =>
    resource.find({ ...reference, namespace: reference.namespace ?? resource.namespace })?.document;
  const chart = chartSource(resource.document, find, checkout);
  const { release: source, problems = [], pins } = chart;
  const cluster = remoteCluster(resource);
  const given = source && releaseValues(resource, checkout.repository);
  if (!source || !given)
    return { builds: [{ ...unbuilt(...problems), used: chartFiles(chart, checkout) }], cluster, pins };
  const { unresolved, isIncomplete, ...values } = given;
  const namespace = resource.text("spec", "targetNamespace") ?? resource.namespace;
  const release = {
    ...source,
    ...values,
    name: releaseName(resource),
    namespace,
    skipsCrds:
      resource.text("spec", "install", "crds") === "Skip" || resource.at("spec", "install", "skipCRDs") === true,
    skipsSchema:
      resource.at("spec", "install", "disableSchemaValidation") === true ||
      resource.at("spec", "upgrade", "disableSchemaValidation") === true,
    skipsHooks:
      resource.at("spec", "install", "disableHooks") === true &&
      resource.at("spec", "upgrade", "disableHooks") === true,
    skipsTests: resource.at("spec", "test", "enable") !== true,
  };
  const name = cluster ?? resource.chain.cluster.name;
  let rendered = await checkout.renderer.chart(release, name);
  for (const step of partsAt(resource.document, ["spec", "postRenderers"]))
    rendered = await postRender(rendered, step, { cluster: name, secrets: values.secrets }, checkout);
  return {
    builds: [withCommonMetadata(rendered, resource)],
    cluster,
    namespace,
    pins,
    secrets: values.secrets,
    unresolved,
    lacksValues: isIncomplete || resource.chain.isPartial,
    handle: (document) => handle(document, resource),
  };
}

const LONGEST_NAME = 53;

/** As helm-controller's GetReleaseName and release/name.go. */
export function releaseName(resource: Resource): string {
  const target = resource.text("spec", "targetNamespace");
  const name = resource.text("spec", "releaseName") ?? (target ? `${target}-${resource.name}` : resource.name);
  return name.length > LONGEST_NAME ? `${name.slice(0, 40)}-${sha256(name).slice(0, 12)}` : name;
}

const annotation = ({ value }: Traced, name: string): string | undefined =>
  textAt(value, "metadata", "annotations", name);

async function postRender(
  rendered: Rendered,
  step: Traced,
  { cluster, secrets }: { cluster: string; secrets: string[] },
  { renderer, repository }: Checkout,
): Promise<Rendered> {
  const { kustomize } = step.value as { kustomize?: unknown };
  if (!kustomize || rendered.documents.length === 0) return rendered;
  const document = {
    ...step,
    value: withTextPatches(kustomize),
    locate: (path: FieldPath) => step.locate(["kustomize", ...path]),
  };
  // Helm 3 keeps hooks from a post-renderer. They may repeat a resource, which Kustomize would refuse.
  const isKept = (each: Traced): boolean => annotation(each, "helm.sh/hook") !== undefined;
  const resources = rendered.documents.filter((each) => !isKept(each));
  const folder = repository.foldersAbove(step.origin)[0] ?? dirname(resolve(step.origin));
  const built = await renderer.build({ folder, document, resources }, cluster, { secrets });
  return {
    ...rendered,
    documents: [...built.documents, ...rendered.documents.filter(isKept)],
    partial: [...rendered.partial, ...built.partial],
    problems: [...rendered.problems, ...built.problems],
  };
}

/** Older HelmReleases hold these patches as objects, and Kustomize takes texts. */
function withTextPatches(kustomize: unknown): unknown {
  const merges = listAt(kustomize, "patchesStrategicMerge").map((patch) => ({ patch: stringifyJson(patch) }));
  const operations = listAt(kustomize, "patchesJson6902").map((each) => ({
    target: valueAt(each, ["target"]),
    patch: stringifyJson(valueAt(each, ["patch"])),
  }));
  return { patches: [...listAt(kustomize, "patches"), ...merges, ...operations], images: listAt(kustomize, "images") };
}

function handle(document: Traced, release: Resource): Handling {
  const isHook = annotation(document, "helm.sh/hook") !== undefined;
  // A release keeps the way of its first install, which the repository does not show.
  const isServerSide =
    release.text("spec", "upgrade", "serverSideApply") === "enabled" ||
    release.at("spec", "install", "serverSideApply") === true;
  const isOfCrdsFolder = isCrd(document) && !/(^|[\\/])templates[\\/]/.test(document.origin);
  return {
    apply: { way: isServerSide && !isHook ? "server" : undefined, replaces: isHook },
    isPruned: !isHook && !isOfCrdsFolder && annotation(document, "helm.sh/resource-policy") !== "keep",
    isNeverUpdated: isOfCrdsFolder && release.text("spec", "upgrade", "crds") !== "CreateReplace",
    isShared: isHook || isOfCrdsFolder,
  };
}
