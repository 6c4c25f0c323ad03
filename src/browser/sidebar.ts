import { searchKinds } from "../model/kind-search.js";
import { kindKey } from "../model/replacement.js";
import { element, fill, searchBox } from "./dom.js";
import { isStable, minorOf, rankOf, stageOf, whenRemoved } from "./history.js";
import { linkTo } from "./route.js";
import type { ListedKind, View } from "./view.js";

/** The search box and its list of kinds. It outlives each page, so that a query and the scroll position stay. */
export class Sidebar {
  private readonly input = searchBox("Search kinds", {
    role: "combobox",
    "aria-controls": "kinds",
    "aria-expanded": "true",
    "aria-keyshortcuts": "/",
  });
  private readonly list = element("div", { id: "kinds", role: "listbox", "aria-label": "Kinds", tabindex: -1 });
  private view: View | undefined;
  private active = -1;

  constructor(private readonly holder: HTMLElement) {
    fill(holder, element("div", { class: "search" }, this.input, element("kbd", {}, "/")), this.list);
    this.input.addEventListener("input", () => this.search());
    this.input.addEventListener("focus", () => holder.classList.add("open"));
    this.input.addEventListener("keydown", (event) => this.onKey(event));
    this.list.addEventListener("click", () => holder.classList.remove("open"));
  }

  show(view: View): void {
    this.view = view;
    this.draw();
    this.list.querySelector("[aria-current]")?.scrollIntoView({ block: "nearest" });
  }

  private search(): void {
    this.holder.classList.add("open");
    this.draw();
    this.list.scrollTop = 0;
    if (this.input.value.trim()) this.activate(0);
  }

  private draw(): void {
    const [view, query] = [this.view, this.input.value.trim()];
    if (!view) return;
    const options = [
      ...searchKinds(view.kinds, query).map((kind) => option(view, kind, kind.deprecated ? "deprecated" : "")),
      ...(query ? absentOptions(view, query) : []),
    ];
    fill(this.list, options, options.length === 0 && element("p", { class: "empty" }, `No kind matches “${query}”.`));
    this.activate(-1);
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

  private open(): void {
    const chosen = this.list.querySelectorAll("a")[Math.max(this.active, 0)];
    chosen?.click();
    if (chosen) document.querySelector("main")?.focus({ preventScroll: true });
  }

  private clear(): void {
    this.input.value = "";
    this.holder.classList.remove("open");
    this.draw();
  }
}

/** A search also finds what other releases serve: "it was removed" is a better answer than none. */
function absentOptions(view: View, query: string): HTMLElement[] {
  const tag = view.collection.name;
  if (!isStable(tag)) return [];
  const served = new Set(view.kinds.map(kindKey));
  return searchKinds(view.history.lives, query)
    .filter((life) => !served.has(kindKey(life)))
    .map((life) => {
      const isGone = rankOf(life.last) < rankOf(tag);
      const isToCome = rankOf(life.first) > rankOf(tag);
      const note = isGone ? `removed ${whenRemoved(life)}` : isToCome ? `from ${minorOf(life.first)}` : "absent";
      return option(view, life, note, "absent");
    });
}

function option({ route }: View, kind: ListedKind, note: string, style = stageOf(kind.apiVersion)): HTMLElement {
  const isCurrent = route.kind !== undefined && kindKey(route.kind) === kindKey(kind);
  const href = linkTo({ collection: route.collection, kind });
  return element(
    "a",
    { href, role: "option", tabindex: -1, class: style, "aria-current": isCurrent && "page" },
    element("b", {}, kind.kind),
    " ",
    element("small", {}, kind.apiVersion, note && [" ", element("em", {}, note)]),
  );
}
