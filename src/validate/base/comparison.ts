import { relative } from "node:path";
import { groupBy } from "../../base/grouping.js";
import type { Change, Finding, Result } from "../../check/results.js";
import { lossOnDeletion } from "../../facts/updates/data-loss.js";
import type { Item, Manifest } from "../../inputs/manifest.js";
import { realPath } from "../../io/boundary.js";
import { isManifest } from "../batches.js";
import { maskedName, secretPaths, secretSources, secretTexts } from "../secrets.js";
import { changedFields } from "./fields.js";
import { lastingClusters, pairUp } from "./pairs.js";
import { type Base, faultOf } from "./read.js";
import { identify, type Resource } from "./resources.js";

/** The inputs beside their base. */
export interface Comparison {
  previous: ReadonlyMap<Manifest, Manifest>;
  /** What was added, changed and removed, and what of the base could not be read. */
  results: Result[];
}

export function compare(items: readonly Item[], base: Base): Comparison {
  const resources = items.filter(isManifest).flatMap((each) => identify(each, realPath) ?? []);
  const pairs = pairUp(resources, base.resources);
  const secrets = new Set([...resources, ...base.resources].flatMap(({ manifest }) => secretTexts(manifest)));
  const changes = resources.flatMap((resource) => changeTo(resource, pairs.get(resource), secrets) ?? []);
  // What has stopped rendering with this change may well be deployed still.
  const faultyBefore = new Set(base.faults.map(({ file }) => realPath(file)));
  const isWhole = items.flatMap((item) => faultOf(item) ?? []).every(({ file }) => faultyBefore.has(realPath(file)));
  const hasMoreUnseen = items.filter(({ type }) => type === "unseen").length > base.unseen;
  const lasting = lastingClusters(resources, base.resources);
  const removals = (isWhole ? gone(resources, base.resources, pairs, lasting) : []).map((resource) =>
    removal(resource, resource.cluster === "" || lasting.has(resource.cluster), hasMoreUnseen),
  );
  // What is never updated is at most created, and what lacks its patches is not what the cluster gets.
  const updates = [...pairs].filter(
    ([now, old]) => !now.manifest.isNeverUpdated && !now.manifest.isPartial && !old.manifest.isPartial,
  );
  return {
    previous: new Map(updates.map(([now, old]) => [now.manifest, old.manifest])),
    results: [...changes, ...removals, ...base.faults],
  };
}

/** Those of the base that have no pair, and no namesake that may be them. */
function gone(heads: Resource[], bases: Resource[], pairs: Map<Resource, Resource>, lasting: Set<string>): Resource[] {
  const paired = new Set(pairs.values());
  const namesakes = groupBy(heads, ({ identity }) => identity);
  const mayBe = (old: Resource, now: Resource): boolean =>
    pairs.has(now)
      ? now.cluster === old.cluster && old.manifest.isPruned === true
      : now.cluster === old.cluster || !lasting.has(now.cluster);
  return bases.filter((old) => !paired.has(old) && !namesakes.get(old.identity)?.some((now) => mayBe(old, now)));
}

function changeTo(resource: Resource, old: Resource | undefined, secrets: ReadonlySet<string>): Change | undefined {
  if (!old) return described(resource, "added");
  if (old.content === resource.content) return undefined;
  const secret = [resource, old].flatMap(({ manifest }) => [
    ...secretPaths(manifest),
    ...secretSources(manifest, secrets),
  ]);
  const fields = changedFields(old.manifest.document.value, resource.manifest.document.value, secret);
  return fields.length > 0 ? { ...described(resource, "changed"), fields } : undefined;
}

/** Nothing is pruned from a cluster that leaves the repository whole. */
function removal(resource: Resource, hasCluster: boolean, mayBeUnseen: boolean): Change {
  const change = described(resource, "removed");
  const loss = lossOnDeletion(resource.manifest.document.value);
  if (!loss || !hasCluster || !resource.manifest.isPruned) return change;
  const { type, action, cluster, fields, warnings, ...place } = change;
  const doubt = mayBeUnseen ? ", unless something unseen deploys it now" : "";
  const message = `leaves a build that is pruned, so it is deleted, ${loss}${doubt}; to keep it, first switch pruning off for it`;
  const warning: Finding = { ...place, path: "", code: "data-loss", message };
  return { ...change, warnings: [warning] };
}

function described({ manifest, name, cluster, file }: Resource, action: Change["action"]): Change {
  const { line, column } = manifest.document.locate([]);
  const shown = { ...name, ...maskedName(name, secretPaths(manifest)) };
  const origin = action === "removed" ? relative("", file) : manifest.document.origin;
  return {
    type: "change",
    action,
    file: origin,
    line,
    column,
    ...shown,
    cluster: cluster || undefined,
    fields: [],
    warnings: [],
  };
}
