import { kindKey, parseApiVersion } from "../api/kind-name.js";
import { type Change, type Difference, type FieldChange, isKindChange } from "../diff/changes.js";
import { compareCollections } from "../diff/compare.js";
import { detailOf, nearestFirst, reachOf, sectionsOf, subjectOf, summaryOf } from "../diff/wording.js";
import { findCollection } from "../indexes/find-collection.js";
import type { CollectionSummary } from "../indexes/indexes.js";
import { areRelated } from "./collections.js";
import { button, type Content, code, counted, element, phrase, section } from "./dom.js";
import { firstComparison } from "./header.js";
import { picker } from "./picker.js";
import { go, linkTo } from "./route.js";
import { loadFile, loadIndex } from "./site.js";
import { kindLink, type Page, pageTitle, problemPage, routeLink, type View } from "./view.js";

export async function comparePage(view: View, other: string): Promise<Page> {
  const from = view.collection;
  const to = findCollection(view.root, other) as CollectionSummary;
  if (!areRelated(from, to) && !(await shareAGroup(from, to))) return unrelated(view, to);
  const difference = await compareCollections(from, to, { index: loadIndex, file: loadFile });
  const content = [
    pageTitle(`${from.name} → ${to.name}`),
    element("p", { class: "lead" }, `${summaryOf(difference).replace(/^n/, "N")}.`),
    sides(view, to),
    sectionsOf(difference.changes).map(({ title, breaking, groups }) => {
      const cards = groups.map(({ heading, changes }) => group(heading, breaking, changes, difference));
      return section(title, undefined, cards);
    }),
  ];
  return { title: `${from.name} to ${to.name}`, content };
}

/** The root index of an older site does not list the groups. */
async function shareAGroup(...sides: CollectionSummary[]): Promise<boolean> {
  if (sides.every(({ groups }) => groups)) return false;
  const indexes = await Promise.all(sides.map(({ name }) => loadIndex(name)));
  const [one = [], other = []] = indexes.map(({ kinds }) =>
    kinds.map((kind) => parseApiVersion(kind.apiVersion).group),
  );
  return one.some((group) => other.includes(group));
}

function unrelated(view: View, to: CollectionSummary): Page {
  const { name } = view.collection;
  const route = firstComparison(view);
  const advice = route
    ? routeLink(route, `Compare ${route.collection} with ${route.compare}.`)
    : routeLink({ collection: name }, `Go to ${name}.`);
  return problemPage(`${name} and ${to.name} share no API group, so there is nothing to compare. `, advice);
}

/** Each side offers only what the other can be compared with. */
function sides({ root, collection: from }: View, to: CollectionSummary): HTMLElement {
  const choices = (side: CollectionSummary, opposite: CollectionSummary): CollectionSummary[] =>
    root.collections.filter((each) => each === side || areRelated(each, opposite));
  const compare = (older: string, newer: string): void => go({ collection: older, compare: newer });
  return element(
    "div",
    { class: "sides" },
    picker(choices(from, to), from.name, "From", (name) => compare(name, to.name)),
    button("⇄", () => compare(to.name, from.name), { "aria-label": "Swap", "data-focus": "swap" }),
    picker(choices(to, from), to.name, "To", (name) => compare(from.name, name)),
  );
}

function group(heading: string, breaking: boolean, changes: readonly Change[], difference: Difference): HTMLElement {
  return element(
    "div",
    { class: `card changes ${breaking ? "breaking" : ""}` },
    counted(heading, changes.length),
    element(
      "ul",
      {},
      changes.map((change) => element("li", {}, changeRow(change, difference))),
    ),
  );
}

/** What is gone links to the side that has it. */
function changeRow(change: Change, { from, to }: Difference): Content {
  const side = change.change === "kind-removed" || change.change === "field-removed" ? from : to;
  const detail = phrase(detailOf(change));
  if (isKindChange(change)) {
    const advice = change.replacedBy ? ["use ", kindLink(to, change.replacedBy)] : detail;
    return [kindLink(side, change), element("span", {}, advice)];
  }
  return [element("b", {}, code(subjectOf(change))), element("span", {}, detail), places(change, side)];
}

function places(change: FieldChange, collection: string): HTMLElement {
  const links = nearestFirst(change.places).map((place) => {
    const href = linkTo({ collection, kind: place, field: place.path.replace(/\[\]|\.\*/g, "") });
    return element("a", { href }, kindKey(place), " ", code(place.path));
  });
  return element("details", {}, element("summary", {}, reachOf(change)), links);
}
