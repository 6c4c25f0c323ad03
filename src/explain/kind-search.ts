import { type KindName, kindKey, parseApiVersion } from "../api/kind-name.js";
import { byMaturity } from "../api/replacement.js";
import { nearest } from "../base/spelling.js";
import type { NamedKind } from "../indexes/search-index.js";

/** `kinds` without the lists, which come and go with the kind of their items. */
export function withoutLists<Kind extends KindName>(kinds: readonly Kind[]): Kind[] {
  const lists = new Set(kinds.map((kind) => `${kindKey(kind)}List`));
  return kinds.filter((kind) => !lists.has(kindKey(kind)));
}

/**
 * The kinds that match every word of `query`, best first. A word matches a name that kubectl takes, part of a kind's
 * name or apiVersion, or its capitals. Lists show only when asked for.
 */
export function searchKinds<Kind extends NamedKind>(kinds: readonly Kind[], query: string): Kind[] {
  const words = query.toLowerCase().split(/\s+/).filter(Boolean);
  const wantsLists = words.some((word) => word.endsWith("list"));
  return (wantsLists ? kinds : withoutLists(kinds))
    .map((kind) => ({ kind, distance: distanceOf(kind, words) }))
    .filter(({ distance }) => distance < Infinity)
    .sort((a, b) => a.distance - b.distance || byName(a.kind, b.kind))
    .map(({ kind }) => kind);
}

const COLLATOR = new Intl.Collator("en");

export const byName = (a: KindName, b: KindName): number =>
  COLLATOR.compare(a.kind, b.kind) || byMaturity(a.apiVersion, b.apiVersion);

/** Zero if each word is a name of the kind, and infinite if one does not match at all. */
export const distanceOf = (kind: NamedKind, words: readonly string[]): number =>
  words.reduce((sum, word) => sum + distanceOfWord(kind, word), 0);

function distanceOfWord(named: NamedKind, word: string): number {
  const { apiVersion, kind } = named;
  const name = kind.toLowerCase();
  const names = namesOf(named);
  const capitals = kind.replace(/[^A-Z]/g, "").toLowerCase();
  const matches = [
    names.includes(word),
    word.length > 1 && capitals === word,
    name.startsWith(word),
    name.includes(word),
    `${apiVersion.toLowerCase()}/${name}`.includes(word),
    names.some((each) => each.startsWith(word)),
  ];
  return matches.includes(true) ? matches.indexOf(true) : Infinity;
}

/** What kubectl takes for a kind: `deploy`, `deployments`, `deployment.apps`, `deployments.v1.apps`. */
export function namesOf({ apiVersion, kind, plural, shortNames = [] }: NamedKind): string[] {
  const { group, version } = parseApiVersion(apiVersion.toLowerCase());
  const name = kind.toLowerCase();
  const bare = [name, plural ?? usualPlural(name), ...shortNames];
  const suffixes = group ? ["", `.${group}`, `.${version}.${group}`] : [""];
  return suffixes.flatMap((suffix) => bare.map((each) => each + suffix));
}

/** For a site that was built before indexes had plurals. */
function usualPlural(name: string): string {
  if (/[^aeiou]y$/.test(name)) return `${name.slice(0, -1)}ies`;
  return /(s|x|ch|sh)$/.test(name) ? `${name}es` : `${name}s`;
}

/** The kinds that `text` names or, failing that, is a slip for. */
export function kindsLike<Kind extends NamedKind>(kinds: readonly Kind[], text: string): Kind[] {
  const word = text.toLowerCase();
  const named = kinds.filter((kind) => namesOf(kind).includes(word));
  if (named.length > 0) return named.sort(byName);
  const meant = nearest(
    word,
    kinds.flatMap((kind) => namesOf(kind).slice(0, 2)),
  );
  return meant === undefined ? [] : kindsLike(kinds, meant);
}
