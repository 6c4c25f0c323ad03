import { kindKey } from "../api/kind-name.js";
import type { KindLifecycle } from "../api/lifecycle.js";
import { byMaturity } from "../api/replacement.js";
import { type Content, element } from "./dom.js";
import { shortMinor, stageOf } from "./history.js";
import { linkTo } from "./route.js";
import type { View } from "./view.js";

/** A row of the picture. Where it holds several versions, each release shows the most mature that it serves. */
export interface TimelineRow {
  label: Content;
  lives: readonly KindLifecycle[];
}

/** A column for each minor of the site, coloured where it serves the row. */
export function timeline(view: View, rows: readonly TimelineRow[]): HTMLElement {
  const { name } = view.collection;
  const columns = view.history.minors.map((tag) =>
    shortMinor(tag) === shortMinor(name) && view.history.covers(name) ? name : tag,
  );
  const picture = element(
    "div",
    { class: `timeline ${columns.length > 12 ? "dense" : ""}` },
    element("div", { class: "row axis", "aria-hidden": "true" }, element("span"), axis(columns, name), element("span")),
    rows.map((row) => timelineRow(view, row, columns)),
  );
  picture.style.setProperty("--columns", String(columns.length));
  return picture;
}

export function legend(): HTMLElement {
  const entries = ["alpha", "beta", "stable", "deprecated"];
  return element(
    "span",
    { class: "legend", "aria-hidden": "true" },
    entries.map((entry) => element("span", { class: "entry" }, element("i", { class: entry }), entry)),
  );
}

/** Where there are many columns, every fifth has a label, unless the current one's needs the room. */
function axis(columns: readonly string[], current: string): HTMLElement {
  const here = columns.indexOf(current);
  const labels = columns.map((tag, at) => {
    const isMark = /[05]$/.test(shortMinor(tag)) && (here < 0 || Math.abs(at - here) > 2);
    return element("span", { class: at === here ? "here" : isMark && "mark" }, shortMinor(tag));
  });
  return element("div", { class: "track" }, labels);
}

function timelineRow(view: View, { label, lives }: TimelineRow, columns: readonly string[]): HTMLElement {
  const matureFirst = lives.toSorted((a, b) => byMaturity(a.apiVersion, b.apiVersion));
  const shown = columns.map((tag) => matureFirst.find((life) => view.history.serves(life, tag)));
  const cells = columns.map((tag, at) => cell(view, tag, shown[at]));
  const { kind } = view.route;
  const isCurrent = kind !== undefined && lives.some((life) => kindKey(life) === kindKey(kind));
  return element(
    "div",
    { class: `row ${isCurrent ? "current" : ""}` },
    element("span", { class: "label" }, label),
    element("div", { class: "track", "aria-hidden": "true" }, cells),
    element("span", { class: "span" }, spanText(columns, shown)),
  );
}

function cell({ collection, history }: View, tag: string, life: KindLifecycle | undefined): HTMLElement {
  const here = tag === collection.name ? "here" : "";
  if (!life) return element("span", { class: here });
  const deprecated = history.isDeprecatedIn(life, tag) ? "deprecated" : "";
  return element("a", {
    href: linkTo({ collection: tag, kind: life }),
    class: `${stageOf(life.apiVersion)} ${deprecated} ${here}`,
    title: `${shortMinor(tag)}: ${kindKey(life)}${deprecated && ", deprecated"}`,
    tabindex: -1,
  });
}

/** The picture in words: "1.8 – 1.24". */
function spanText(columns: readonly string[], shown: readonly unknown[]): string {
  const served = columns.filter((_, at) => shown[at]).map(shortMinor);
  return [...new Set([served[0], served.at(-1)])].join(" – ");
}
