import { expandSpan, familyOf, LATEST, versionOf } from "../../api/versions.js";
import { collectionNames, findCollection } from "../../indexes/find-collection.js";
import type { RootIndex } from "../../indexes/indexes.js";
import { hasBuiltIns } from "../collections.js";
import { shortMinor } from "../history.js";
import { linkTo, parseRoute, type Route } from "../route.js";
import { keep, recall } from "../tab-storage.js";
import type { View } from "../view.js";
import { draft } from "./editor.js";
import type { Targets } from "./messages.js";

// What a text is checked against: a release or a span of them, and versions of projects. The address holds it.

export const keepChoice = (route: Route): void => keep("choice", linkTo(route));

/** The choice of one who has begun to check something. */
function keptChoice(): Route | undefined {
  const route = parseRoute(recall("choice"));
  return route.check !== undefined && (draft().trim() !== "" || route.with?.length) ? route : undefined;
}

/** Where the Check tab leads. Following a finding into another collection changes no choice. */
export const checkRoute = ({ collection }: Route): Route => keptChoice() ?? { collection, check: "" };

/** Puts a collection, or a span of a project, in the place of any other version of it. */
export function withAdded(route: Route, added: string): Route {
  const others = route.with ?? [];
  const place = others.findIndex((each) => familyOf(each) === familyOf(added));
  return { ...route, with: place < 0 ? [...others, added] : others.with(place, added) };
}

/** A project or a set of CRDs has no built-in kinds, so a check against one is a check of a release with it. */
export function withRelease(root: RootIndex, route: Route): Route {
  const collection = route.check === undefined ? undefined : findCollection(root, route.collection);
  const release = findCollection(root, LATEST);
  if (!collection || hasBuiltIns(collection) || !release) return route;
  const end = route.check && findCollection(root, route.check)?.name;
  const added = end ? `${collection.name}..${versionOf(end)}` : collection.name;
  return withAdded({ ...route, collection: release.name, check: "" }, added);
}

/** The collections that one item of `with` stands for. Undefined if the site lacks one. */
export function stepsOfAdded(root: RootIndex, added: string): string[] | undefined {
  const steps = expandSpan(added, collectionNames(root)).map((step) => findCollection(root, step)?.name);
  return steps.every((step) => step !== undefined) ? [...new Set(steps)] : undefined;
}

export function targetsOf(view: View): Targets {
  const { root, route, collection } = view;
  const added = (route.with ?? []).map((each) => stepsOfAdded(root, each) ?? []).filter((steps) => steps.length > 0);
  const gates = route.gates === "all" ? "all" : "default";
  return hasBuiltIns(collection)
    ? { steps: spanOf(view), added, gates }
    : { steps: [], added: [spanOf(view), ...added], gates };
}

/** The minors after the one that is shown, up to the span's end. An upgrade passes through each. */
function spanOf({ root, history, collection: { name }, route }: View): string[] {
  const end = route.check ? findCollection(root, route.check)?.name : undefined;
  if (!end || familyOf(end) !== familyOf(name) || !history.isBefore(name, end)) return [name];
  const isBetween = (minor: string): boolean =>
    history.isBefore(name, minor) &&
    history.isBefore(minor, end) &&
    [name, end].every((each) => shortMinor(each) !== shortMinor(minor));
  return [name, ...history.minors.filter(isBetween), end];
}
