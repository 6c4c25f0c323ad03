import { findCollection } from "../indexes/find-collection.js";
import type { RootIndex } from "../indexes/indexes.js";
import { stepsOfAdded, withRelease } from "./check/choice.js";
import { checkPage } from "./check/page.js";
import { collectionsLike, defaultCollection } from "./collections.js";
import { comparePage } from "./compare-page.js";
import { button, fill, focusOnKey, separated } from "./dom.js";
import { headerControls } from "./header.js";
import { historyOf } from "./history.js";
import { kindPage } from "./kind-page.js";
import { overview } from "./overview.js";
import { withKindOfFile, withPlainNames } from "./pasted-links.js";
import { amend, linkTo, parseRoute, type Route } from "./route.js";
import { Sidebar } from "./sidebar.js";
import { load } from "./site.js";
import { kindsOf, type Page, problemPage, routeLink, type View } from "./view.js";
import { earlierVisit, keepVisit, type Visit } from "./visits.js";

const byId = (id: string): HTMLElement => document.getElementById(id) as HTMLElement;
const main = byId("main");
const sidebar = new Sidebar(byId("sidebar"));

/** Counts the addresses visited, so that a slow answer for an earlier one is dropped. */
let turns = 0;
let shown: Visit | undefined;

async function visit(): Promise<void> {
  const turn = ++turns;
  // A picker that is redrawn under the keyboard keeps the focus.
  const focused = document.activeElement?.getAttribute("data-focus");
  if (shown) shown.scroll = scrollY;
  setLoading(true);
  const earlier = earlierVisit();
  const next = earlier ?? (await freshVisit());
  if (turn !== turns) return;
  show(next);
  if (earlier) {
    earlier.page.onReturn?.();
  } else {
    if (next.mended) amend(next.mended);
    next.page.onShown?.();
    if (!next.hasFailed) keepVisit(next);
  }
  const picker = focused ? document.querySelector<HTMLElement>(`[data-focus="${focused}"]`) : undefined;
  (earlier?.focus ?? picker)?.focus({ preventScroll: true });
}

/** The old page stays in sight while the new one loads, but nothing in it can be used: its lines name other files. */
function setLoading(isLoading: boolean): void {
  main.ariaBusy = String(isLoading);
  fill(byId("loading"), isLoading && "Loading…");
  byId("page").inert = isLoading;
}

async function freshVisit(): Promise<Visit> {
  let view: View | undefined;
  try {
    const root = await load<RootIndex>("index.json");
    const written = parseRoute(location.hash);
    const named = withRelease(root, withPlainNames(root, written));
    view = await viewOf(root, named);
    const route = { ...named, kind: view.route.kind };
    const mended = linkTo(route) === linkTo(written) ? undefined : route;
    return { view, page: await pageOf(view, route), scroll: 0, mended };
  } catch (error) {
    const page = problemPage((error as Error).message, " ", button("Try again", visit));
    return { view, page, scroll: 0, hasFailed: true };
  }
}

/** A link to a collection that the site lacks still gets the default one's search and pickers. */
async function viewOf(root: RootIndex, route: Route): Promise<View> {
  const named = route.collection ? findCollection(root, route.collection) : undefined;
  const collection = named ?? defaultCollection(root);
  if (!collection) throw new Error("This site has no collections yet.");
  const history = await historyOf(root, collection.name);
  const kinds = await kindsOf(collection, history);
  const own = named ? route : { ...route, collection: collection.name };
  // A file's name stays as it is in the links to the nearest collections, whose kinds may be others.
  const isLacking = !named && route.collection !== "";
  return {
    root,
    history,
    collection,
    kinds,
    route: isLacking ? own : withKindOfFile(own, [...kinds, ...history.lives]),
  };
}

const COLLECTION_PARTS = ["collection", "compare", "check"] as const;

function pageOf(view: View, route: Route): Page | Promise<Page> {
  const missing = COLLECTION_PARTS.find((part) => route[part] && !findCollection(view.root, route[part]));
  if (missing) return noSuchCollection(view, route, missing);
  const lacking = route.with?.find((added) => !stepsOfAdded(view.root, added));
  if (lacking) return noSuchAdded(view, lacking);
  if (route.check !== undefined) return checkPage(view);
  if (route.compare) return comparePage(view, route.compare);
  return route.kind ? kindPage(view, route.kind) : overview(view);
}

/** Each link keeps the rest of the address. */
function noSuchCollection(view: View, route: Route, part: (typeof COLLECTION_PARTS)[number]): Page {
  const name = route[part] ?? "";
  const links = collectionsLike(view.root, name).map((meant) => routeLink({ ...route, [part]: meant }, meant));
  const fallback = { ...view.route, compare: undefined, check: undefined };
  const advice =
    links.length > 0
      ? ["The nearest: ", separated(links, ", "), "."]
      : routeLink(fallback, `Go to ${view.collection.name}.`);
  return problemPage(`This site has no ${name}. `, advice);
}

function noSuchAdded({ route }: View, added: string): Page {
  const rest = { ...route, with: route.with?.filter((each) => each !== added) };
  return problemPage(`This site has no ${added}. `, routeLink(rest, "Go on without it."));
}

function show(next: Visit): void {
  const { view, page, scroll } = next;
  shown = next;
  if (view) {
    fill(byId("controls"), headerControls(view));
    sidebar.show(view);
  }
  fill(byId("page"), page.content);
  setLoading(false);
  document.title = `${page.title} · kubeschemas`;
  scrollTo(0, scroll);
}

history.scrollRestoration = "manual";
focusOnKey("/", "#sidebar [type=search]");
focusOnKey("f", "main [type=search]");
byId("page").addEventListener("focusin", ({ target }) => {
  if (shown) shown.focus = target as HTMLElement;
});
addEventListener("hashchange", visit);
visit();
