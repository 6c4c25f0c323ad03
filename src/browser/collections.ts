import { familyOf, LATEST, minorName, sortTags, stableTags } from "../api/versions.js";
import { collectionNames, familySpeltLike, findCollection, versionSelector } from "../indexes/find-collection.js";
import type { CollectionSummary, RootIndex } from "../indexes/indexes.js";

/** What a link without a collection shows: the newest release, or else the newest of whatever comes first. */
export function defaultCollection(root: RootIndex): CollectionSummary | undefined {
  const [first] = root.collections;
  return findCollection(root, LATEST) ?? (first && (findCollection(root, familyOf(first.name)) ?? first));
}

/** What a name that the site lacks may have meant: the versions on each side of it, or a name spelt much like it. */
export function collectionsLike(root: RootIndex, text: string): string[] {
  const names = collectionNames(root);
  const selector = versionSelector(text);
  const stable = selector ? stableTags(names, selector.project) : [];
  if (!selector || stable.length === 0) return [familySpeltLike(text, names) ?? []].flat();
  const wanted = selector.type === "exact" ? selector.tag : `${/^\d/.test(text) ? "v" : ""}${text}.0`;
  const position = sortTags([...stable, wanted], selector.project).indexOf(wanted);
  if (position < 0) return stable.slice(-1);
  const neighbours = stable.slice(Math.max(position - 1, 0), position + 1);
  const sameMinor = neighbours.filter((name) => minorName(name) === minorName(wanted));
  return sameMinor.length > 0 ? sameMinor : neighbours;
}

export const hasBuiltIns = ({ type }: CollectionSummary): boolean => type === "release" || type === "cluster";

/** Whether comparing the two says anything: they are versions of one thing, or they share an API group. */
export function areRelated(one: CollectionSummary, other: CollectionSummary): boolean {
  if (hasBuiltIns(one) && hasBuiltIns(other)) return true;
  if (familyOf(one.name) === familyOf(other.name)) return true;
  return one.groups?.some((group) => other.groups?.includes(group)) ?? false;
}

export const relativesOf = (root: RootIndex, collection: CollectionSummary): CollectionSummary[] =>
  root.collections.filter((other) => areRelated(collection, other));
