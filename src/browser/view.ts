import type { KindName } from "../api/kind-name.js";
import { factsNotice } from "../indexes/facts-notice.js";
import type { CollectionIndex, CollectionSummary, RootIndex } from "../indexes/indexes.js";
import type { NamedKind } from "../indexes/search-index.js";
import { type Content, code, element, notice } from "./dom.js";
import type { History } from "./history.js";
import { linkTo, type Route } from "./route.js";
import { loadIndex } from "./site.js";

export type ListedKind = NamedKind & { deprecated?: boolean | undefined };

/** What every part of the page draws from. */
export interface View {
  root: RootIndex;
  history: History;
  route: Route;
  collection: CollectionSummary;
  kinds: readonly ListedKind[];
}

export interface Page {
  title: string;
  content: Content;
  /** Runs when the content is first in the document. */
  onShown?: (() => void) | undefined;
  /** Runs when Back or Forward has brought it back. */
  onReturn?: (() => void) | undefined;
}

/** The lifecycle knows a stable release's kinds, so the first view needs no file but the root index. */
export async function kindsOf({ name }: CollectionSummary, history: History): Promise<readonly ListedKind[]> {
  const known = history.covers(name) ? history.kindsIn(name) : [];
  return known.length > 0 ? known : (await loadIndex(name)).kinds;
}

export const routeLink = (route: Route, ...content: Content[]): HTMLElement =>
  element("a", { href: linkTo(route) }, content);

export const kindLink = (collection: string, kind: KindName, text = `${kind.apiVersion} ${kind.kind}`): HTMLElement =>
  routeLink({ collection, kind }, code(text));

export const pageTitle = (text: string, ...beside: Content[]): HTMLElement =>
  element("div", { class: "title" }, element("h1", {}, text), beside);

export const problemPage = (...content: Content[]): Page => ({
  title: "Not available",
  content: [pageTitle("Not available"), element("div", { role: "alert" }, notice("danger", content))],
});

/** One line for a release whose schemas know less than a measured one's. */
export function coverageNote(index: CollectionIndex): Content {
  const text = factsNotice(index);
  return text && element("p", { class: "coverage" }, `${text}.`);
}
