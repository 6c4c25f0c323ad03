import type { CollectionSummary, RootIndex } from "../model/indexes.js";
import { comparePage } from "./compare-page.js";
import { button, type Content, element, fill, focusOnKey, notice } from "./dom.js";
import { History, isStable } from "./history.js";
import { kindPage } from "./kind-page.js";
import { overview } from "./overview.js";
import { picker } from "./picker.js";
import { go, linkTo, parseRoute, type Route } from "./route.js";
import { Sidebar } from "./sidebar.js";
import { findCollection, load } from "./site.js";
import { kindsOf, type Page, type View } from "./view.js";

const byId = (id: string): HTMLElement => document.getElementById(id) as HTMLElement;
const [main, controls, sidebar] = [byId("main"), byId("controls"), new Sidebar(byId("sidebar"))];

/** Counts the addresses visited, so that a slow answer for an earlier one is dropped. */
let visits = 0;

async function visit(): Promise<void> {
  const turn = ++visits;
  main.ariaBusy = "true";
  let view: View | undefined;
  let page: Page;
  try {
    const route = parseRoute(location.hash);
    view = await viewOf(route);
    page = await pageOf(view, route);
  } catch (error) {
    page = problem((error as Error).message, " ", button("Try again", visit));
  }
  if (turn === visits) show(view, page);
}

/** A link to a collection that the site lacks still gets the default one's search and pickers. */
async function viewOf(route: Route): Promise<View> {
  const root = await load<RootIndex>("index.json");
  const named = route.collection ? findCollection(root, route.collection) : undefined;
  const collection = named ?? findCollection(root, "");
  if (!collection) throw new Error("This site has no collections yet.");
  const history = new History(root);
  const kinds = await kindsOf(collection, history);
  return { root, history, collection, kinds, route: named ? route : { ...route, collection: collection.name } };
}

function pageOf(view: View, { collection, kind, compare }: Route): Page | Promise<Page> {
  const missing = [collection, compare].find((name) => name && !findCollection(view.root, name));
  if (missing) {
    const href = linkTo({ ...view.route, compare: undefined });
    return problem(`This site has no ${missing}. `, element("a", { href }, `Go to ${view.collection.name}.`));
  }
  if (compare) return comparePage(view, findCollection(view.root, compare) as CollectionSummary);
  return kind ? kindPage(view, kind) : overview(view);
}

const problem = (...content: Content[]): Page => ({
  title: "Not available",
  content: element("div", { role: "alert" }, notice("danger", content)),
});

function show(view: View | undefined, page: Page): void {
  // A picker that is redrawn under the keyboard keeps the focus.
  const focused = document.activeElement?.getAttribute("data-focus");
  if (view) {
    fill(controls, headerControls(view));
    sidebar.show(view);
  }
  fill(main, page.content).ariaBusy = "false";
  document.title = `${page.title} · kubeschemas`;
  scrollTo(0, 0);
  page.onShown?.();
  if (focused) document.querySelector<HTMLElement>(`[data-focus="${focused}"]`)?.focus({ preventScroll: true });
}

function headerControls(view: View): Content {
  const { root, route, collection } = view;
  const pick = (name: string): void => {
    // The tree keeps the address up to date with its selection.
    const { kind, field } = parseRoute(location.hash);
    const isAlike = findCollection(root, name)?.type === collection.type;
    go({ collection: name, ...(isAlike && { kind, field }) });
  };
  const tab = (text: string, target: Route, isCurrent: boolean): HTMLElement =>
    element("a", { href: linkTo(target), "aria-current": isCurrent && "page" }, text);
  return [
    picker(root, collection.name, "Release or collection", pick),
    element(
      "nav",
      {},
      tab("Browse", { collection: route.collection }, !route.compare),
      root.collections.length > 1 && tab("Compare", route.compare ? route : firstComparison(view), !!route.compare),
    ),
  ];
}

/** The minor before, or else the nearest collection of the same sort. */
function firstComparison({ root, history, collection: { name, type } }: View): Route {
  const alike = root.collections.filter((other) => other.type === type).map((other) => other.name);
  const at = alike.indexOf(name);
  const before = (isStable(name) ? history.before(name) : undefined) ?? alike[at - 1];
  return before ? { collection: before, compare: name } : { collection: name, compare: alike[at + 1] ?? name };
}

focusOnKey("/", "#sidebar [type=search]");
focusOnKey("f", "main [type=search]");
addEventListener("hashchange", visit);
visit();
