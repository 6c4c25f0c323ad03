import { minorOf, projectOf, versionOf } from "../api/versions.js";
import type { CollectionSummary } from "../indexes/indexes.js";
import { element } from "./dom.js";

export const TYPE_HEADINGS: Record<CollectionSummary["type"], string> = {
  release: "Kubernetes",
  project: "Projects",
  crds: "CRDs",
  cluster: "Clusters",
  openapi: "Other APIs",
};

/** What the first list calls a collection: a release by its minor, and a project's version by its project. */
const entryOf = (name: string): string => projectOf(name) ?? minorOf(name);

/** Hundreds of releases are too many for one list: the first picks a minor or a project, and the second a version. */
export function picker(
  collections: readonly CollectionSummary[],
  current: string,
  label: string,
  pick: (name: string) => void,
): HTMLElement {
  const newestFirst = collections.toReversed();
  const versionsOf = (entry: string): string[] =>
    newestFirst.map(({ name }) => name).filter((name) => entryOf(name) === entry);

  const groups = Object.entries(TYPE_HEADINGS).map(([type, heading]) => {
    const members = (type === "release" ? newestFirst : collections).filter((each) => each.type === type);
    const entries = [...new Set(members.map(({ name }) => entryOf(name)))];
    return entries.length > 0 && element("optgroup", { label: heading }, options(entries, entryOf(current)));
  });
  const entries = select(label, groups, (entry) => {
    const names = versionsOf(entry);
    pick(names.find((name) => !versionOf(name).includes("-")) ?? names[0] ?? current);
  });
  const versions = options(versionsOf(entryOf(current)), current, versionOf);
  const second = select(`${label}: ${projectOf(current) ? "version" : "patch"}`, versions, pick);
  return element("span", { class: "picker" }, entries, entryOf(current) !== current && second);
}

export function select(
  label: string,
  content: readonly (HTMLElement | false)[],
  pick: (value: string) => void,
): HTMLElement {
  const node = element("select", { "aria-label": label, "data-focus": label }, content);
  // Back shows the page as it was left, so the list must not keep a choice that led away from it.
  const { value: shown } = node;
  node.addEventListener("change", () => {
    const { value } = node;
    node.value = shown;
    pick(value);
  });
  return node;
}

export const options = (values: readonly string[], chosen: string, textOf = (value: string) => value): HTMLElement[] =>
  values.map((value) => element("option", { value, selected: value === chosen }, textOf(value)));
