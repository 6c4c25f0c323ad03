import { familyOf } from "../../api/versions.js";
import { describeError } from "../../base/errors.js";
import { isWritten, type Outcome } from "../../generate/collection.js";
import type { CollectionSummary } from "../../indexes/indexes.js";
import { Selection } from "../../publish/selection.js";
import { whyHeldBack } from "../../site/shrinkage.js";
import { type SiteWriter, type WriteSettings, writeSite } from "../../site/writer.js";
import type { RunSettings } from "./options.js";
import type { Sources } from "./sources.js";
import { type PlannedTarget, publishedEverywhere } from "./targets.js";

/** How many collections a round builds. It doubles up to the largest, since each publish reads every project's index. */
const FIRST_ROUND = 25;
const LARGEST_ROUND = 400;

/**
 * Builds `names` into the site. A night that has much to build does so in rounds, and gives each round to the
 * branches at once, so that a night that is cut off keeps its progress. The last round is left to the final publish.
 */
export async function buildInRounds(
  names: readonly string[],
  sources: Sources,
  targets: readonly PlannedTarget[],
  run: RunSettings,
): Promise<Outcome[]> {
  const { out, repair, log } = run;
  const published = publishedEverywhere(repair ? [] : names, targets);
  const settings = { repair, admit: run.allowShrink ? undefined : refuseShrunken(targets, out) };
  const branches = new Set(run.dryRun ? [] : targets.filter(({ target }) => target.type === "branch"));
  const waiting = mostWantedFirst(names);
  const outcomes: Outcome[] = [];

  async function buildRound(site: SiteWriter, size: number): Promise<CollectionSummary[]> {
    const built: CollectionSummary[] = [];
    while (waiting.length > 0 && built.length < size) {
      const next = waiting.splice(0, Math.max(size - built.length, FIRST_ROUND));
      const results = await sources.build(site, new Set(next), published);
      outcomes.push(...results);
      built.push(...results.filter(isWritten).flatMap(({ name }) => site.summary(name) ?? []));
    }
    return built.reverse();
  }

  for (let size = FIRST_ROUND; ; size = Math.min(size * 2, LARGEST_ROUND)) {
    const most = branches.size > 0 ? size : Number.POSITIVE_INFINITY;
    const built = await writeSite(out, log, (site) => buildRound(site, most), settings);
    if (waiting.length === 0) return outcomes;
    for (const branch of branches) if (!(await publishRound(branch, built, run))) branches.delete(branch);
  }
}

/** The releases, newest first, and then the rest. So no alias moves twice. */
function mostWantedFirst(names: readonly string[]): string[] {
  const newestFirst = names.toReversed();
  const isRelease = (name: string): boolean => familyOf(name) === "";
  return [...newestFirst.filter(isRelease), ...newestFirst.filter((name) => !isRelease(name))];
}

/** A round deletes nothing. False if it failed: the final publish then tries it all again, and reports. */
async function publishRound(planned: PlannedTarget, built: CollectionSummary[], run: RunSettings): Promise<boolean> {
  const { out, allowShrink, log } = run;
  const collections = built.filter(({ name }) => planned.names.has(name));
  if (collections.length === 0 || !planned.destination) return true;
  const selection = new Selection(out, collections, planned.keepsDescriptions);
  try {
    const settings = { selection, prune: false, repair: false, dryRun: false, allowShrink, log };
    planned.rounds.push(await planned.destination.publish(settings));
    log.progress(`${planned.label}: has ${collections.length} more collections`);
    return true;
  } catch (error) {
    log.warn(`${describeError(error)}; trying again when all is built`);
    return false;
  }
}

/** Fails a shrunken collection before it reaches the site or the cache, where it would outlast its source's fault. */
function refuseShrunken(targets: readonly PlannedTarget[], site: string): WriteSettings["admit"] {
  return (summary, inSite) => {
    const places =
      targets.length > 0 ? targets.filter(({ names }) => names.has(summary.name)) : [{ label: site, listed: inSite }];
    for (const { label, listed } of places) {
      const reason = whyHeldBack(summary, listed, label);
      if (reason) throw new Error(reason);
    }
  };
}
