import {
  LATEST,
  MASTER,
  minorName,
  pickOne,
  picksSeveral,
  projectOf,
  projectSelector,
  releaseSelector,
  sortTags,
  stableTags,
} from "../api/versions.js";
import { nearest } from "../base/spelling.js";
import type { CollectionSummary, RootIndex } from "../indexes/indexes.js";

export const collectionNames = (root: RootIndex): string[] => root.collections.map(({ name }) => name);

const selectorOf = (text: string) => projectSelector(text) ?? releaseSelector(text);

/** Takes all that the commands take for one collection. No name at all means the newest release. */
export function findCollection(root: RootIndex, text: string): CollectionSummary | undefined {
  const names = collectionNames(root);
  const [first = ""] = names;
  if (text === "")
    return findCollection(root, LATEST) ?? (first ? findCollection(root, projectOf(first) ?? first) : undefined);
  const selector = selectorOf(text);
  const name = names.includes(text) || !selector || !picksSeveral(selector) ? pickOne(text, names) : undefined;
  return root.collections.find((collection) => collection.name === name);
}

/** What a name that the site lacks may have meant: the versions on each side of it, or a name spelt much like it. */
export function collectionsLike(root: RootIndex, text: string): string[] {
  const names = collectionNames(root);
  const selector = selectorOf(text);
  const stable = selector ? stableTags(names, selector.project) : [];
  if (!selector || stable.length === 0) {
    const others = root.collections.filter(({ type }) => type !== "release");
    const meant = nearest(projectOf(text) ?? text, new Set(others.map(({ name }) => projectOf(name) ?? name)));
    return meant === undefined ? [] : [meant];
  }
  const wanted = selector.type === "exact" ? selector.tag : `${/^\d/.test(text) ? "v" : ""}${text}.0`;
  const position = sortTags([...stable, wanted], selector.project).indexOf(wanted);
  if (position < 0) return stable.slice(-1);
  const neighbours = stable.slice(Math.max(position - 1, 0), position + 1);
  const sameMinor = neighbours.filter((name) => minorName(name) === minorName(wanted));
  return sameMinor.length > 0 ? sameMinor : neighbours;
}

/** The same for all releases, and for all versions of a project. A set of CRDs or a cluster stands alone. */
export const familyOf = (name: string): string =>
  projectOf(name) ?? (name === MASTER || /^v\d+\.\d/.test(name) ? "Kubernetes" : name);

const hasBuiltIns = ({ type }: CollectionSummary): boolean => type === "release" || type === "cluster";

/** Whether comparing the two says anything: they are versions of one thing, or they share an API group. */
export function areRelated(one: CollectionSummary, other: CollectionSummary): boolean {
  if (familyOf(one.name) === familyOf(other.name) || (hasBuiltIns(one) && hasBuiltIns(other))) return true;
  return one.groups?.some((group) => other.groups?.includes(group)) ?? false;
}

export const relativesOf = (root: RootIndex, collection: CollectionSummary): CollectionSummary[] =>
  root.collections.filter((other) => areRelated(collection, other));
