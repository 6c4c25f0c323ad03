import { textAt } from "../../base/path.js";
import { unrendered } from "../../inputs/manifest.js";
import { type Checkout, type Controller, type Delivery, type Handling, undelivered } from "../controller.js";
import { CHART_FILE } from "../helm/chart.js";
import { ignoredByFlux } from "../ignored-fields.js";
import { pathsUsedBy } from "../kustomize/used.js";
import { absenceItem, type Found } from "../origins.js";
import type { Traced } from "../repository.js";
import type { Resource } from "../resource.js";
import { fluxBuild } from "./build.js";
import { remoteCluster, switchOf, warnOfCycles, withCommonMetadata } from "./common.js";
import { postBuild, variableSources } from "./post-build.js";
import { sourceIgnore } from "./source-ignore.js";
import { findInFiles, locate, referenceAt } from "./sources.js";

const SOURCE = ["spec", "sourceRef"];

export const KUSTOMIZATION: Controller = {
  group: "kustomize.toolkit.fluxcd.io",
  kind: "Kustomization",
  mayUse,
  patience: (resource) => resource.countAbsent(variableSources(resource)),
  deploy,
  review: warnOfCycles,
};

function mayUse(document: Traced, checkout: Checkout): string[] {
  const { repository, settings } = checkout;
  const path = textAt(document.value, "spec", "path") ?? "";
  const { found, ignore } = locate(
    referenceAt(document, SOURCE),
    path,
    document.origin,
    findInFiles(document, checkout),
    checkout,
  );
  if (typeof found === "string") return [];
  const build = fluxBuild(document, found.path, sourceIgnore(found.root, ignore, repository), repository);
  return Array.isArray(build) ? [found.path] : pathsUsedBy(build.root, settings);
}

async function deploy(resource: Resource, checkout: Checkout): Promise<Delivery> {
  const reference = resource.reference(...SOURCE);
  // A patch that nothing uses, or a mistake that the schema finds.
  if (!reference.name) return undelivered();
  const path = resource.text("spec", "path") ?? "./";
  const place = resource.place("spec", "path");
  const { found, source, ignore } = locate(
    reference,
    path,
    resource.document.origin,
    (each) => resource.find(each)?.document,
    checkout,
  );
  const cluster = remoteCluster(resource);
  if (typeof found === "string") {
    const pins =
      source.url && source.revision ? [{ git: source.url, tag: source.revision.replace("refs/tags/", "") }] : [];
    return { ...undelivered(absenceItem(found, source, path, place)), cluster, pins };
  }
  if (!checkout.repository.hasFolder(found.path)) return undelivered(unrendered(place, `${path} is no folder`));
  return { ...(await build(resource, found, ignore, cluster, checkout)), cluster };
}

async function build(
  resource: Resource,
  found: Found,
  ignore: string | undefined,
  cluster: string | undefined,
  checkout: Checkout,
): Promise<Delivery> {
  const { repository, renderer } = checkout;
  const { chain, document } = resource;
  const isIgnored = sourceIgnore(found.root, ignore, repository);
  const own = fluxBuild(document, found.path, isIgnored, repository);
  if (Array.isArray(own)) return { builds: [{ documents: [], partial: [], problems: own, used: [found.path] }] };
  // Flux's Kustomize has Helm switched off. An artifact may hold what it gave beforehand.
  const rules = {
    refusesCharts: found.isSure,
    isIgnored,
    ignoredBy: [found.root, ignore],
    secrets: [...chain.secrets],
  };
  const built = await renderer.build(own.root, cluster ?? chain.cluster.name, rules);
  const isSure = found.isSure && !chain.isPartial;
  const ignored = [...repository.walk(found.path)].filter(({ path }) => isIgnored(path) && !path.endsWith(CHART_FILE));
  const rendered = {
    ...built,
    problems: [...(isSure ? own.strays : []), ...built.problems],
    used: [...built.used, ...ignored.map(({ path }) => path)],
  };
  const mayBePatched = chain.lacksParents || chain.isPartial || resource.namespace === undefined;
  return {
    builds: [withCommonMetadata(rendered, resource)],
    withoutNamespace: mayBePatched
      ? undefined
      : `has no namespace, and Flux gives it none; name one, or set targetNamespace in ${resource.title}`,
    substitution: postBuild(resource, checkout),
    isPatched: built.documents.length > 0 && resource.list("spec", "patches").length > 0,
    handle: (each) => handle(each, resource),
  };
}

function handle(document: Traced, resource: Resource): Handling {
  const setting = (name: string): string | undefined => switchOf(document, `kustomize.toolkit.fluxcd.io/${name}`);
  const rules = resource.list("spec", "ignore");
  const isLeftAlone = setting("reconcile") === "disabled" || setting("ssa") === "ignore";
  return {
    apply: { way: "server", replaces: resource.at("spec", "force") === true || setting("force") === "enabled" },
    isPruned: resource.at("spec", "prune") === true && setting("prune") !== "disabled" && !isLeftAlone,
    isNeverUpdated: isLeftAlone || setting("ssa") === "ifnotpresent",
    ignoredFields: rules.length > 0 ? ignoredByFlux(rules, document.value) : undefined,
    isShared: isLeftAlone || setting("ssa") === "ifnotpresent" || setting("ssa") === "merge",
  };
}
