import * as v from "valibot";
import { tellsDeprecation } from "./deprecation.js";
import { type KindName, kindKey, replacementFor } from "./replacement.js";

// Every release named here is a stable release of the site, so a site with few releases has coarse answers.
const KindLifecycleSchema = v.looseObject({
  apiVersion: v.string(),
  kind: v.string(),
  first: v.string(),
  last: v.string(),
  /** The site's next release after `last`. Absent while the newest release serves the kind. */
  removedIn: v.optional(v.string()),
  /** Since when the spec has called it deprecated. */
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
  return historiesOf(releases).map(({ apiVersion, kind, spans, end, deprecatedIn }) => {
    const [last, next] = [releases[end] as ReleaseKinds, releases[end + 1]];
    const replacedBy = replacementFor({ apiVersion, kind }, (next ?? last).kinds);
    return {
      apiVersion,
      kind,
      first: spans[0]?.[0] ?? last.name,
      last: last.name,
      ...(next && { removedIn: next.name }),
      ...(deprecatedIn && { deprecatedIn }),
      ...(replacedBy && { replacedBy }),
      ...(spans.length > 1 && { spans }),
    };
  });
}

function historiesOf(releases: readonly ReleaseKinds[]): History[] {
  const histories = new Map<string, History>();
  for (const [end, { name, kinds }] of releases.entries()) {
    const isSilent = !tellsDeprecation(kinds);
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
