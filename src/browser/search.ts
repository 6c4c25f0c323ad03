import { isNoList } from "../diff/compare.js";
import { byMaturity, type KindName } from "../model/replacement.js";

/**
 * The kinds that match every word of `query`, best first. A word matches part of a kind's name or apiVersion,
 * or its capitals: "hpa" finds HorizontalPodAutoscaler. Lists show only when asked for.
 */
export function searchKinds<Kind extends KindName>(kinds: readonly Kind[], query: string): Kind[] {
  const words = query.toLowerCase().split(/\s+/).filter(Boolean);
  const wantsLists = words.some((word) => word.endsWith("list"));
  return kinds
    .filter((kind) => wantsLists || isNoList(kind, kinds))
    .map((kind) => ({ kind, distance: words.reduce((sum, word) => sum + distanceOf(kind, word), 0) }))
    .filter(({ distance }) => distance < Infinity)
    .sort((a, b) => a.distance - b.distance || byName(a.kind, b.kind))
    .map(({ kind }) => kind);
}

export const byName = (a: KindName, b: KindName): number =>
  a.kind.localeCompare(b.kind, "en") || byMaturity(a.apiVersion, b.apiVersion);

function distanceOf({ apiVersion, kind }: KindName, word: string): number {
  const [name, capitals] = [kind.toLowerCase(), kind.replace(/[^A-Z]/g, "").toLowerCase()];
  const matches = [
    [name, `${name}s`, `${name}es`, name.replace(/y$/, "ies")].includes(word),
    word.length > 1 && capitals === word,
    name.startsWith(word),
    name.includes(word),
    `${apiVersion.toLowerCase()}/${name}`.includes(word),
  ];
  return matches.includes(true) ? matches.indexOf(true) : Infinity;
}
