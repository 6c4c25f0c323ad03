import {
  noSuchRelease,
  pickOne,
  picksSeveral,
  projectOf,
  projectSelector,
  releaseSelector,
  type Selector,
} from "../api/versions.js";
import { Failure, UsageError } from "../base/errors.js";
import { nearest } from "../base/spelling.js";
import type { CollectionSummary, RootIndex } from "./indexes.js";

// How a name that a person wrote leads to one of a site's collections, in every command and in the browser.

export const collectionNames = ({ collections }: RootIndex): string[] => collections.map(({ name }) => name);

/** Undefined for text that names no release and no version of a project. */
export const versionSelector = (text: string): Selector | undefined => projectSelector(text) ?? releaseSelector(text);

/** The collection that a name or an alias stands for: `flux`, `1.33`, `cert-manager@1.18`. A range stands for none. */
export function findCollection(root: RootIndex, text: string): CollectionSummary | undefined {
  const names = collectionNames(root);
  const name = isRange(text, names) ? undefined : pickOne(text, names);
  return root.collections.find((collection) => collection.name === name);
}

/** A set of CRDs may be called `x`, which is a range too. */
export function isRange(text: string, names: readonly string[]): boolean {
  const selector = versionSelector(text);
  return selector !== undefined && picksSeveral(selector) && !names.includes(text);
}

/** `origin` is the root index's file or URL. */
export function requireCollection(root: RootIndex, text: string, origin: string): CollectionSummary {
  const found = findCollection(root, text);
  if (found) return found;
  const names = collectionNames(root);
  if (isRange(text, names)) throw new UsageError(`"${text}" is a range, where one version is wanted`);
  throw new Failure(origin, noSuchCollection(text, names));
}

/** The projects, sets of CRDs and clusters among `names`. */
function namedFamilies(names: readonly string[]): string[] {
  const others = names.filter((name) => !releaseSelector(name));
  return [...new Set(others.map((name) => projectOf(name) ?? name))];
}

/** A project, a set of CRDs or a cluster whose name is spelt much like `text`. */
export const familySpeltLike = (text: string, names: readonly string[]): string | undefined =>
  nearest(projectOf(text) ?? text, namedFamilies(names));

const NAMES_LISTED = 10;

/** Says that `text` picks nothing among `names`, and what it may have meant. */
export function noSuchCollection(text: string, names: readonly string[]): string {
  const selector = versionSelector(text);
  const families = namedFamilies(names);
  const meant = familySpeltLike(text, names);
  const isMisspeltProject = selector?.project !== undefined && meant !== undefined && meant !== selector.project;
  if (selector && !isMisspeltProject) return noSuchRelease(selector, names);
  if (meant) return `no collection "${text}"; did you mean ${meant}?`;
  const listed = families.slice(0, NAMES_LISTED).join(", ") + (families.length > NAMES_LISTED ? " and more" : "");
  return `no collection "${text}"; it has ${listed || "only releases"}`;
}
