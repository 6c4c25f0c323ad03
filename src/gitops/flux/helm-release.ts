import { sha256 } from "../../base/digest.js";
import { textAt } from "../../base/path.js";
import { isCrd } from "../cluster.js";
import { type Checkout, type Controller, type Delivery, type Handling, unbuilt } from "../controller.js";
import { chartFilesOf } from "../helm/chart.js";
import { partsAt, type Traced } from "../repository.js";
import type { Resource } from "../resource.js";
import type { Reference } from "../written.js";
import { type ChartSource, chartReference, chartSource } from "./chart-source.js";
import { remoteCluster, warnOfCycles, withCommonMetadata } from "./common.js";
import { postRender } from "./post-renderer.js";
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
function releaseName(resource: Resource): string {
  const target = resource.text("spec", "targetNamespace");
  const name = resource.text("spec", "releaseName") ?? (target ? `${target}-${resource.name}` : resource.name);
  return name.length > LONGEST_NAME ? `${name.slice(0, 40)}-${sha256(name).slice(0, 12)}` : name;
}

const annotation = ({ value }: Traced, name: string): string | undefined =>
  textAt(value, "metadata", "annotations", name);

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
