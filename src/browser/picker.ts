import type { CollectionSummary, RootIndex } from "../model/indexes.js";
import { element } from "./dom.js";
import { isStable, minorOf } from "./history.js";

const GROUPS: Record<CollectionSummary["type"], string> = {
  release: "Kubernetes",
  project: "Projects",
  crds: "CRDs",
  cluster: "Clusters",
  openapi: "Other APIs",
};

/** Hundreds of releases are too many for one list: the first picks a minor or another collection, the second a patch. */
export function picker(root: RootIndex, current: string, label: string, pick: (name: string) => void): HTMLElement {
  const lineOf = (name: string): string => (/^v\d+\.\d+\./.test(name) ? minorOf(name) : name);
  const newestFirst = root.collections.toReversed();
  const patchesOf = (line: string): string[] =>
    newestFirst.map(({ name }) => name).filter((name) => lineOf(name) === line);

  const groups = Object.entries(GROUPS).map(([type, title]) => {
    const members = (type === "release" ? newestFirst : root.collections).filter((each) => each.type === type);
    const lines = [...new Set(members.map(({ name }) => lineOf(name)))];
    return lines.length > 0 && element("optgroup", { label: title }, options(lines, lineOf(current)));
  });
  const lines = element("select", { "aria-label": label, "data-focus": label }, groups);
  lines.addEventListener("change", () => {
    const names = patchesOf(lines.value);
    pick(names.find(isStable) ?? names[0] ?? current);
  });

  const patchLabel = `${label}: patch`;
  const patches = element(
    "select",
    { "aria-label": patchLabel, "data-focus": patchLabel },
    options(patchesOf(lineOf(current)), current),
  );
  patches.addEventListener("change", () => pick(patches.value));
  return element("span", { class: "picker" }, lines, lineOf(current) !== current && patches);
}

const options = (names: readonly string[], chosen: string): HTMLElement[] =>
  names.map((name) => element("option", { selected: name === chosen }, name));
