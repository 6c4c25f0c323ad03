import { type Change, type Difference, type FieldChange, isKindChange } from "../diff/changes.js";
import { compareCollections } from "../diff/compare.js";
import { detailOf, nearestFirst, reachOf, sectionsOf, subjectOf, summaryOf } from "../diff/wording.js";
import type { CollectionSummary } from "../model/indexes.js";
import { kindKey } from "../model/replacement.js";
import { button, type Content, code, element, section } from "./dom.js";
import { picker } from "./picker.js";
import { go, linkTo } from "./route.js";
import { load, loadIndex } from "./site.js";
import { kindLink, type Page, type View } from "./view.js";

export async function comparePage({ root, collection: from }: View, to: CollectionSummary): Promise<Page> {
  const difference = await compareCollections(from, to, {
    index: loadIndex,
    file: ({ path }) => load(path),
  });
  const content = [
    element("div", { class: "title" }, element("h1", {}, `${from.name} → ${to.name}`)),
    element("p", { class: "lead" }, `${summaryOf(difference).replace(/^n/, "N")}.`),
    element(
      "div",
      { class: "sides" },
      picker(root, from.name, "From", (name) => go({ collection: name, compare: to.name })),
      button("⇄", () => go({ collection: to.name, compare: from.name }), {
        "aria-label": "Swap",
        "data-focus": "swap",
      }),
      picker(root, to.name, "To", (name) => go({ collection: from.name, compare: name })),
    ),
    sectionsOf(difference.changes).map(({ title, breaking, groups }) =>
      section(
        title,
        groups.map(({ heading, changes }) => group(heading, breaking, changes, difference)),
      ),
    ),
  ];
  return { title: `${from.name} to ${to.name}`, content };
}

function group(heading: string, breaking: boolean, changes: readonly Change[], difference: Difference): HTMLElement {
  return element(
    "div",
    { class: `card changes ${breaking ? "breaking" : ""}` },
    element("h3", {}, heading, element("span", { class: "count" }, String(changes.length))),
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
  const detail = detailOf(change).map((part) => (typeof part === "string" ? part : code(part.code)));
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
