import { isStableTag, minorName, projectOf, stableTags } from "../api/versions.js";
import { plural } from "../base/text.js";
import type { CollectionSummary } from "../indexes/indexes.js";

// A source that answers with a part of its content looks like any other. Only the size of the loss tells.

const LEAST_KINDS_LOST = 2;
const MOST_SHARE_LOST = 1 / 3;
/** A new minor of Kubernetes removes APIs on purpose, and 1.22 removed over a fifth of the kinds. */
const MOST_SHARE_REMOVED = 1 / 2;

type Counted = Pick<CollectionSummary, "name" | "kinds">;

/** Why `next` is held back from a place that has `present`, or undefined if it may go there. */
export function whyHeldBack(next: Counted, present: readonly Counted[], place: string): string | undefined {
  const [replaced, successor] = measures(next.name, present);
  if (!replaced || !hasShrunk(replaced, next)) return undefined;
  // A later version that is as small has been accepted, so the loss is the project's own.
  if (successor && !hasShrunk(successor, next)) return undefined;
  const loss = `has ${plural(next.kinds, "kind")}, where ${replaced.name} in ${place} has ${replaced.kinds}`;
  return `${loss}, so it is held back; --allow-shrink lets it through`;
}

function hasShrunk(measure: Counted, next: Counted): boolean {
  const isOtherMinor = isStableTag(next.name) && minorName(next.name) !== minorName(measure.name);
  const lost = measure.kinds - next.kinds;
  return lost >= LEAST_KINDS_LOST && lost > measure.kinds * (isOtherMinor ? MOST_SHARE_REMOVED : MOST_SHARE_LOST);
}

/** A line for each of `next` that is held back, by its name. */
export function findShrunken(
  next: readonly Counted[],
  present: readonly Counted[],
  place: string,
): Map<string, string> {
  const lines = new Map<string, string>();
  for (const collection of next) {
    const reason = whyHeldBack(collection, present, place);
    if (reason) lines.set(collection.name, `${collection.name}: ${reason}`);
  }
  return lines;
}

/**
 * The collection of the same name, or else the versions on both sides. The older one is what a new patch, minor or
 * major takes its aliases from, and pushes out of a selection.
 */
function measures(name: string, present: readonly Counted[]): (Counted | undefined)[] {
  const named = (wanted: string | undefined) => present.find((collection) => collection.name === wanted);
  const namesake = named(name);
  if (namesake) return [namesake];
  const versions = stableTags([...present.map((collection) => collection.name), name], projectOf(name));
  const position = versions.indexOf(name);
  return position > 0 ? [named(versions[position - 1]), named(versions[position + 1])] : [];
}
