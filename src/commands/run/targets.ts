import { existsSync } from "node:fs";
import { isDeepStrictEqual } from "node:util";
import { familyOf, pickAll } from "../../api/versions.js";
import { describeError, Failure } from "../../base/errors.js";
import type { Log } from "../../base/log.js";
import type { CollectionSummary } from "../../indexes/indexes.js";
import type { SiteFiles } from "../../indexes/site-files.js";
import type { Destination, Publication } from "../../publish/destination.js";
import type { PublishReport } from "../../publish/report.js";
import { originalSummary, Selection } from "../../publish/selection.js";
import { openTarget } from "../../publish/target.js";
import type { PipelineTarget } from "./read-pipeline.js";

/** A target, with what it has before the run. */
export interface SurveyedTarget extends PipelineTarget {
  /** Open for the whole run. */
  destination?: Destination;
  files?: SiteFiles;
  /** What its root index lists. */
  listed: CollectionSummary[];
  /** Those of them that need not be written again, by name. An archive is written whole, so it has none. */
  sound: ReadonlyMap<string, CollectionSummary>;
  /** Why it could not be read. */
  error?: string;
}

/** A target, with what it should have after the run. */
export interface PlannedTarget extends SurveyedTarget {
  names: ReadonlySet<string>;
  keepsDescriptions(name: string): boolean;
  /** What it got before the final publish. */
  rounds: PublishReport[];
}

export async function surveyTarget(declared: PipelineTarget, repair: boolean): Promise<SurveyedTarget> {
  let destination: Destination | undefined;
  try {
    destination = await openTarget(declared.target);
    const { listed, sound, files } = await destination.survey(repair);
    return { ...declared, destination, files, listed, sound: new Map(sound.map((each) => [each.name, each])) };
  } catch (error) {
    return { ...declared, destination, listed: [], sound: new Map(), error: describeError(error) };
  }
}

/** `declared` are all the collections that the pipeline stands for, `clusters` among them. */
export function planTarget(target: SurveyedTarget, declared: readonly string[], clusters: string[]): PlannedTarget {
  const { select, descriptions } = target;
  const names = pickAll(select, declared);
  if (!select && !target.takesClusters) for (const name of clusters) names.delete(name);
  const planned = { ...target, names, rounds: [] };
  if (typeof descriptions === "boolean") return { ...planned, keepsDescriptions: () => descriptions };
  const described = pickAll(descriptions, [...names]);
  const isRelease = (name: string): boolean => familyOf(name) === "";
  return { ...planned, keepsDescriptions: (name) => !isRelease(name) || described.has(name) };
}

/** The collections that every target that selects them has, and has alike. */
export function publishedEverywhere(
  names: readonly string[],
  targets: readonly PlannedTarget[],
): Map<string, CollectionSummary> {
  const published = new Map<string, CollectionSummary>();
  for (const name of names) {
    const [first, ...others] = targets
      .filter((target) => target.names.has(name))
      .map(({ sound, keepsDescriptions }) => {
        const summary = sound.get(name);
        return summary && originalSummary(summary, keepsDescriptions(name));
      });
    if (first && others.every((other) => isDeepStrictEqual(other, first))) published.set(name, first);
  }
  return published;
}

/** What a run has made for its targets. */
export interface Built {
  site: string;
  collections: readonly CollectionSummary[];
  /** Collections that failed. */
  failed: ReadonlySet<string>;
  /** The families, as `familyOf` names them, in which a version or the list of versions failed. */
  failedFamilies: ReadonlySet<string>;
}

/** What failed keeps the files it had, and no version beside it is pruned. */
export function chooseFor(planned: PlannedTarget, built: Built, log: Log): Pick<Publication, "selection" | "keep"> {
  const { target, label, names, listed, prune } = planned;
  const hasFailed = (name: string): boolean => built.failedFamilies.has(familyOf(name));
  const published = new Set(listed.map(({ name }) => name));
  if (names.size === 0) throw new Failure(label, "selects none of the pipeline's collections, and stays as it is");
  if (target.type === "archive" && [...names, ...published].some(hasFailed) && existsSync(target.path))
    throw new Failure(label, "stays as it is, since a new one would lack what failed");

  const isToKeep = (name: string): boolean => built.failed.has(name) && planned.sound.has(name);
  const collections = built.collections.filter(({ name }) => names.has(name) && !isToKeep(name));
  if (collections.length + published.size === 0)
    throw new Failure(label, "gets nothing, since all that it selects failed");
  const selection = new Selection(built.site, collections, planned.keepsDescriptions);
  if (!prune) return { selection };

  const spared = [...published].filter((name) => !names.has(name) && hasFailed(name));
  if (spared.length > 0) log.warn(`${label}: keeps ${spared.join(", ")}, since another version failed`);
  return { selection, keep: (present) => [...names, ...present.filter(hasFailed)] };
}
