import * as v from "valibot";
import type { KindEntry } from "./format.js";

const KindLifecycleSchema = v.looseObject({
  apiVersion: v.string(),
  kind: v.string(),
  first: v.string(),
  last: v.string(),
});

export const LifecycleSchema = v.looseObject({
  /** A digest of the releases that it was derived from. */
  basis: v.string(),
  kinds: v.array(KindLifecycleSchema),
});

export type KindLifecycle = v.InferOutput<typeof KindLifecycleSchema>;

export interface ReleaseKinds {
  name: string;
  kinds: readonly KindEntry[];
}

/** `releases` are a site's stable releases, oldest first. */
export function deriveLifecycle(releases: readonly ReleaseKinds[]): KindLifecycle[] {
  const lives = new Map<string, KindLifecycle>();
  for (const { name, kinds } of releases) {
    for (const { apiVersion, kind } of kinds) {
      const key = `${apiVersion} ${kind}`;
      lives.set(key, { apiVersion, kind, first: lives.get(key)?.first ?? name, last: name });
    }
  }
  return [...lives.values()];
}
