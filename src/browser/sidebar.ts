import { kindKey } from "../api/kind-name.js";
import { kindsLike } from "../explain/kind-search.js";
import type { SearchEntry } from "../indexes/search-index.js";
import { type Content, element, fill, searchBox } from "./dom.js";
import { linkTo } from "./route.js";
import { loadEveryKind } from "./site.js";
import { type Match, ownKinds, searchSite } from "./site-search.js";
import type { View } from "./view.js";

const MATCHES_SHOWN = 100;

/** The search box and its list of kinds. It outlives each page, so that a query and the scroll position stay. */
export class Sidebar {
  private readonly input = searchBox("Search kinds", {
    role: "combobox",
    "aria-controls": "kinds",
    "aria-expanded": "true",
    "aria-keyshortcuts": "/",
  });
  private readonly list = element("div", { id: "kinds", role: "listbox", "aria-label": "Kinds", tabindex: -1 });
  private readonly status = element("p", { class: "empty", role: "status" });
  private view: View | undefined;
  private active = -1;
  /** Read when the search is first used, so that the first view does not pay for it. */
  private everyKind: readonly SearchEntry[] | undefined;
  private loading: Promise<void> | undefined;
  private fault = "";
  /** What had the keyboard before the search took it. */
  private cameFrom: HTMLElement | null = null;

  constructor(private readonly holder: HTMLElement) {
    fill(holder, element("div", { class: "search" }, this.input, element("kbd", {}, "/")), this.status, this.list);
    this.input.addEventListener("input", () => this.search());
    this.input.addEventListener("focus", ({ relatedTarget }) => this.prepare(relatedTarget as HTMLElement | null));
    this.input.addEventListener("keydown", (event) => this.onKey(event));
    this.list.addEventListener("click", () => holder.classList.remove("open"));
    // On a phone the list pushes the page down. Closing it any sooner would move a link from under the finger.
    addEventListener("click", ({ target }) => {
      if (!holder.contains(target as Node)) holder.classList.remove("open");
    });
  }

  show(view: View): void {
    this.view = view;
    this.draw();
    const current = this.list.querySelector<HTMLElement>("[aria-current]");
    current?.scrollIntoView({ block: "nearest" });
  }

  private get query(): string {
    return this.input.value.trim();
  }

  private prepare(cameFrom: HTMLElement | null): void {
    this.cameFrom = cameFrom;
    this.holder.classList.add("open");
    if (!this.everyKind) this.loading ??= this.loadSearchIndex();
  }

  private async loadSearchIndex(): Promise<void> {
    try {
      this.everyKind = await loadEveryKind();
      this.fault = "";
    } catch (error) {
      this.fault = `Only this collection was searched. ${(error as Error).message}`;
    }
    this.loading = undefined;
    if (this.query) this.search();
  }

  private search(): void {
    this.holder.classList.add("open");
    this.draw();
    this.list.scrollTop = 0;
    if (this.query) this.activate(0);
  }

  private draw(): void {
    const { view, query } = this;
    if (!view) return;
    const { matches, status } = query ? this.answer(view, query) : { matches: ownKinds(view), status: "" };
    const options = matches.map((match) => option(view, match));
    fill(this.list, options);
    fill(this.status, status);
    this.activate(-1);
  }

  private answer(view: View, query: string): { matches: Match[]; status: Content } {
    const everyKind = this.everyKind ?? [];
    const found = searchSite(view, everyKind, query);
    const matches = found.slice(0, MATCHES_SHOWN);
    if (this.loading) return { matches, status: "Searching the whole site…" };
    const cut = found.length > MATCHES_SHOWN && `The first ${MATCHES_SHOWN} of ${found.length}.`;
    if (found.length > 0) return { matches, status: this.fault || cut };
    const [meant] = kindsLike([...view.kinds, ...everyKind], query);
    return {
      matches: meant ? searchSite(view, everyKind, meant.kind).filter(({ name }) => name === meant.kind) : [],
      status: [`No kind matches “${query}”.`, meant && " The nearest:", this.fault && ` ${this.fault}`],
    };
  }

  private activate(position: number): void {
    const options = [...this.list.querySelectorAll("a")];
    this.active = Math.min(position, options.length - 1);
    for (const [at, each] of options.entries()) {
      each.id = `kind-${at}`;
      each.ariaSelected = String(at === this.active);
    }
    this.input.setAttribute("aria-activedescendant", options[this.active]?.id ?? "");
    options[this.active]?.scrollIntoView({ block: "nearest" });
  }

  private onKey(event: KeyboardEvent): void {
    if (event.key === "ArrowDown") this.activate(this.active + 1);
    else if (event.key === "ArrowUp") this.activate(Math.max(this.active - 1, 0));
    else if (event.key === "Enter") this.open();
    else if (event.key === "Escape") this.clear();
    else return;
    event.preventDefault();
  }

  /** A quick typist must not be led to the best match of this collection alone. */
  private async open(): Promise<void> {
    if (this.loading && this.active <= 0) await this.loading;
    const chosen = this.list.querySelectorAll("a")[Math.max(this.active, 0)];
    chosen?.click();
    if (chosen) document.querySelector("main")?.focus({ preventScroll: true });
  }

  private clear(): void {
    this.input.value = "";
    this.holder.classList.remove("open");
    this.draw();
    this.cameFrom?.focus();
  }
}

function option({ route: shown }: View, { route, name, detail, warning, place, style }: Match): HTMLElement {
  const isSameKind = route.kind && shown.kind && kindKey(route.kind) === kindKey(shown.kind);
  const isCurrent = isSameKind && route.collection === shown.collection;
  return element(
    "a",
    { href: linkTo(route), role: "option", tabindex: -1, class: style, "aria-current": isCurrent && "page" },
    element("b", {}, name),
    " ",
    element("small", {}, detail, warning && [" ", element("em", {}, warning)]),
    place && [" ", element("small", { class: "place" }, `in ${place}`)],
  );
}
