import * as v from "valibot";
import { announcementOf, asServed, isMetaKind, minorNumberOf } from "./announcements.js";
import { tellsDeprecation } from "./deprecation.js";
import { type KindName, kindKey } from "./kind-name.js";
import { replacementFor } from "./replacement.js";

// Every release named here is a stable release of the site, so a site with few releases has coarse answers.
const KindLifecycleSchema = v.looseObject({
  apiVersion: v.string(),
  kind: v.string(),
  first: v.string(),
  last: v.string(),
  /** The site's next release after `last`. Absent while the newest release serves the kind. */
  removedIn: v.optional(v.string()),
  /** The minor that is to remove it, such as "1.40", while no release of the site has. */
  plannedRemoval: v.optional(v.string()),
  /** Since when Kubernetes has announced it as deprecated, or its description has called it so. */
  deprecatedIn: v.optional(v.string()),
  /** What to use in `removedIn`, or else in the newest release. It may have been replaced in its turn. */
  replacedBy: v.optional(v.object({ apiVersion: v.string(), kind: v.string() })),
  /** Each unbroken run of releases that serve it, as its first and last. Present only if there are several. */
  spans: v.optional(v.array(v.tuple([v.string(), v.string()]))),
});

export const LifecycleSchema = v.looseObject({
  /** A digest of the releases that it was derived from. */
  basis: v.string(),
  kinds: v.array(KindLifecycleSchema),
});

export type KindLifecycle = v.InferOutput<typeof KindLifecycleSchema>;

export interface ReleaseKinds {
  name: string;
  kinds: readonly (KindName & { deprecated?: boolean | undefined })[];
}

interface History extends KindName {
  spans: [first: string, last: string][];
  /** The position of the last release that serves it. */
  end: number;
  deprecatedIn: string | undefined;
}

/** `releases` are a site's stable releases, oldest first. */
export function deriveLifecycle(releases: readonly ReleaseKinds[]): KindLifecycle[] {
  const served = releases.map(({ name, kinds }) => ({
    name,
    kinds: asServed(kinds, name),
    isSilent: !tellsDeprecation(kinds),
  }));
  return historiesOf(served).map(({ apiVersion, kind, spans, end, deprecatedIn }) => {
    const name = { apiVersion, kind };
    const last = served[end] as ReleaseKinds;
    const next = isMetaKind(name) ? undefined : served[end + 1];
    const replacedBy = isMetaKind(name) ? undefined : replacementFor(name, (next ?? last).kinds);
    const plannedRemoval = next ? undefined : plannedRemovalOf(name, last.name);
    return {
      apiVersion,
      kind,
      first: spans[0]?.[0] ?? last.name,
      last: last.name,
      ...(next && { removedIn: next.name }),
      ...(plannedRemoval && { plannedRemoval }),
      ...(deprecatedIn && { deprecatedIn }),
      ...(replacedBy && { replacedBy }),
      ...(spans.length > 1 && { spans }),
    };
  });
}

/** Such as "1.40": the minor after `release` that has been announced to remove a kind. */
export function plannedRemovalOf(name: KindName, release: string): string | undefined {
  const minor = minorNumberOf(release);
  const removedIn = announcementOf(name, minor)?.removedIn;
  return minor !== undefined && removedIn !== undefined && removedIn > minor ? `1.${removedIn}` : undefined;
}

/** A release `isSilent` if it was built without descriptions, and so cannot take a deprecation back. */
function historiesOf(releases: readonly (ReleaseKinds & { isSilent: boolean })[]): History[] {
  const histories = new Map<string, History>();
  for (const [end, { name, kinds, isSilent }] of releases.entries()) {
    for (const { apiVersion, kind, deprecated } of kinds) {
      const key = kindKey({ apiVersion, kind });
      const before = histories.get(key);
      const spans = before?.spans ?? [];
      const continued = before?.end === end - 1 ? spans.pop() : undefined;
      spans.push([continued?.[0] ?? name, name]);
      const deprecatedIn = deprecated ? (before?.deprecatedIn ?? name) : isSilent ? before?.deprecatedIn : undefined;
      histories.set(key, { apiVersion, kind, spans, end, deprecatedIn });
    }
  }
  return [...histories.values()];
}
