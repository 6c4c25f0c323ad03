import { sha256 } from "../base/digest.js";
import { groupBy } from "../base/grouping.js";
import { stringifyJson } from "../base/json.js";
import { compareText } from "../base/text.js";
import { type CheckContext, forCluster } from "../check/context.js";
import type { Finding, ResourceResult } from "../check/results.js";
import type { Batch, Manifest } from "../inputs/manifest.js";
import { isManifest, itemsOf } from "./batches.js";

export const clusterOf = ({ cluster = "" }: Manifest): string => cluster;

/** Gives each cluster a context with its own CRDs, admission objects and pinned projects. */
export function clusterContexts(batches: readonly Batch[], shared: CheckContext): Map<string, CheckContext> {
  const clusters = [...groupBy(itemsOf(batches).filter(isManifest), clusterOf)].sort(([a], [b]) => compareText(a, b));
  const contexts = new Map<string, CheckContext>();
  for (const [cluster, manifests] of clusters) {
    const context = forCluster(shared);
    for (const { document, namespace } of manifests) context.given.offer(document, namespace);
    for (const { document, namespace } of manifests) context.given.offerFurther(document, namespace);
    contexts.set(cluster, { ...context, pins: batches.flatMap(({ pins }) => pins?.get(cluster) ?? []) });
  }
  const givenElsewhere = [...contexts.values()].map(({ given }) => given);
  return new Map([...contexts].map(([cluster, context]) => [cluster, { ...context, givenElsewhere }]));
}

/**
 * Clusters often share a resource to the letter. It is checked in each, and counted once. The first of such twins
 * leads to them all, and the others to none. One without a twin is left out.
 */
export function findTwins(batches: readonly Batch[]): Map<Manifest, Manifest[]> {
  const place = ({ document }: Manifest): string => `${document.origin}:${document.locate([]).line}`;
  const text = ({ document }: Manifest): string => sha256(stringifyJson([document.locate([]), document.value]));
  const groups = [...groupBy(itemsOf(batches).filter(isManifest), place).values()]
    .flatMap((neighbours) => (neighbours.length > 1 ? [...groupBy(neighbours, text).values()] : []))
    .filter((twins) => twins.length > 1);
  return new Map(groups.flatMap((twins) => twins.map((twin, position) => [twin, position === 0 ? twins : []])));
}

/** One result for twins. What holds in only some of their clusters names those. */
export function joinResults(twins: readonly Manifest[], results: readonly ResourceResult[]): ResourceResult {
  const worst = results.find(({ status }) => status === "invalid") ?? (results[0] as ResourceResult);
  if (results.length === 1) return worst;
  const clusters = twins.map(clusterOf);
  function joined(list: "findings" | "warnings" | "unchecked"): Finding[] {
    const all = results.flatMap((result, at) =>
      result[list].map((finding) => ({ finding, cluster: clusters[at] ?? "" })),
    );
    return [...groupBy(all, ({ finding }) => stringifyJson(finding)).values()].flatMap((same) => {
      const where = [...new Set(same.map(({ cluster }) => cluster))];
      const isEverywhere = where.length === new Set(clusters).size || where.includes("");
      return same.slice(0, 1).map(({ finding }) => (isEverywhere ? finding : { ...finding, clusters: where }));
    });
  }
  return { ...worst, findings: joined("findings"), warnings: joined("warnings"), unchecked: joined("unchecked") };
}
