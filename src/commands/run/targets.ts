import { existsSync } from "node:fs";
import { isDeepStrictEqual } from "node:util";
import { describeError, Failure } from "../../base/errors.js";
import type { Log } from "../../base/log.js";
import type { CollectionSummary } from "../../model/indexes.js";
import { pickAll } from "../../model/versions.js";
import { deliver } from "../../publish/deliver.js";
import { finishedCollections, readHoldings } from "../../publish/holdings.js";
import { Offer, originalSummary } from "../../publish/offer.js";
import type { PublishReport } from "../../publish/report.js";
import { withStore } from "../../publish/target.js";
import type { PipelineTarget } from "./read-pipeline.js";

/** A target, with what it should hold tonight and what it holds already. */
export interface Destination extends PipelineTarget {
  names: ReadonlySet<string>;
  keepsDescriptions(name: string): boolean;
  /** By name. An archive is written whole, so it never holds anything. */
  held: ReadonlyMap<string, CollectionSummary>;
  /** Why it could not be read. */
  error?: string;
}

/** What a run has made for its targets. */
export interface Built {
  site: string;
  collections: readonly CollectionSummary[];
  failed: ReadonlySet<string>;
  /** False if a release failed, or the releases could not be listed. */
  hasAllReleases: boolean;
}

export async function surveyTarget(target: PipelineTarget, tags: string[], others: string[]): Promise<Destination> {
  const { descriptions, select, target: place } = target;
  const names = pickAll(select, [...tags, ...others]);
  const described =
    typeof descriptions === "boolean"
      ? new Set(descriptions ? names : [])
      : new Set([...pickAll(descriptions, [...names]), ...others]);
  const destination = { ...target, names, keepsDescriptions: (name: string) => described.has(name), held: new Map() };
  if (place.type === "archive") return destination;
  try {
    const held = finishedCollections(await withStore(place, readHoldings));
    return { ...destination, held: new Map(held.map((summary) => [summary.name, summary])) };
  } catch (error) {
    return { ...destination, error: describeError(error) };
  }
}

/** The releases that every target that selects them has, in one and the same version. */
export function publishedEverywhere(tags: readonly string[], destinations: readonly Destination[]) {
  const published = new Map<string, CollectionSummary>();
  for (const tag of tags) {
    const [first, ...others] = destinations
      .filter(({ names }) => names.has(tag))
      .map(({ held, keepsDescriptions }) => {
        const summary = held.get(tag);
        return summary && originalSummary(summary, keepsDescriptions(tag));
      });
    if (first && others.every((other) => isDeepStrictEqual(other, first))) published.set(tag, first);
  }
  return published;
}

/** What failed tonight keeps the files it had, and nothing that it was to replace is pruned. */
export function publishTo(destination: Destination, built: Built, dryRun: boolean, log: Log): Promise<PublishReport> {
  const { target, label, names, held, prune, budget } = destination;
  const { failed, hasAllReleases } = built;
  const isComplete = hasAllReleases && ![...names].some((name) => failed.has(name));
  if (names.size === 0) throw new Failure(label, "selects none of tonight's collections, and stays as it is");
  if (target.type === "archive" && !isComplete && existsSync(target.path))
    throw new Failure(label, "stays as it is, since a new one would lack what failed");

  const offered = built.collections.filter(({ name }) => names.has(name) && !(failed.has(name) && held.has(name)));
  if (offered.length + held.size === 0) throw new Failure(label, "gets nothing, since all that it selects failed");
  if (prune && !hasAllReleases) log.warn(`${label}: is not pruned, since a release failed`);
  const pruneTo = prune && hasAllReleases ? (name: string) => names.has(name) : undefined;
  const offer = new Offer(built.site, offered, destination.keepsDescriptions);
  return deliver(target, offer, { pruneTo, repair: false, dryRun, budget, log });
}
