import { familyOf } from "../api/versions.js";
import { findCollection } from "../indexes/find-collection.js";
import { checkRoute, withAdded } from "./check/choice.js";
import { hasBuiltIns, relativesOf } from "./collections.js";
import { type Content, element } from "./dom.js";
import { picker } from "./picker.js";
import { go, linkTo, parseRoute, type Route } from "./route.js";
import type { View } from "./view.js";

export function headerControls(view: View): Content {
  const { root, route, collection } = view;
  const isCheck = route.check !== undefined;
  const comparison = route.compare ? route : firstComparison(view);
  return [
    picker(root.collections, collection.name, "Release or collection", (name) => goTo(view, name)),
    element(
      "nav",
      { "aria-label": "Pages" },
      tab("Browse", { collection: route.collection }, !route.compare && !isCheck),
      comparison && tab("Compare", comparison, Boolean(route.compare)),
      tab("Check", isCheck ? route : checkRoute(route), isCheck),
    ),
  ];
}

const tab = (text: string, target: Route, isCurrent: boolean): HTMLElement =>
  element("a", { href: linkTo(target), "aria-current": isCurrent && "page" }, text);

/** A related collection opens at the same kind and field. The checker keeps the rest of what was chosen. */
function goTo({ root, collection, route }: View, name: string): void {
  if (route.check !== undefined) {
    const picked = findCollection(root, name);
    const isAdded = hasBuiltIns(collection) && picked && !hasBuiltIns(picked);
    go(isAdded ? withAdded(route, name) : { ...route, collection: name, check: "" });
    return;
  }
  // The tree keeps the address up to date with its selection.
  const { kind, field } = parseRoute(location.hash);
  const isRelated = relativesOf(root, collection).some((other) => other.name === name);
  go({ collection: name, ...(isRelated && { kind, field }) });
}

/** The minor before, or else the nearest of its own family, or else of its other relatives. */
export function firstComparison({ root, history, collection }: View): Route | undefined {
  const { name } = collection;
  const relatives = relativesOf(root, collection).map((other) => other.name);
  const family = relatives.filter((other) => familyOf(other) === familyOf(name));
  const candidates = family.length > 1 ? family : relatives;
  const position = candidates.indexOf(name);
  const before = history.before(name) ?? candidates[position - 1];
  if (before) return { collection: before, compare: name };
  const after = history.after(name) ?? candidates[position + 1];
  return after ? { collection: name, compare: after } : undefined;
}
