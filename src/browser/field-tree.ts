import type { Field } from "../model/field.js";
import { rulesOf } from "../model/field-rules.js";
import { plainText, valueText } from "../model/phrase.js";
import { badge, code, element, fill, hasModifier } from "./dom.js";

/** A tree with the keys of the WAI-ARIA pattern. The selected field shows all that is known of it. */
export class FieldTree {
  readonly node = element("ul", { role: "tree", "aria-label": "Fields" });
  private readonly fieldOf = new WeakMap<Element, Field>();

  constructor(private readonly onSelect: (field: Field) => void) {
    this.node.addEventListener("click", (event) => this.onClick(event.target as Element));
    this.node.addEventListener("keydown", (event) => this.onKey(event));
  }

  /** The results of a search are named by their whole path. */
  show(fields: readonly Field[], named: "name" | "path" = "name"): void {
    const items = fields.map((field) => this.item(field, field[named]));
    fill(this.node, items);
    items[0]?.setAttribute("tabindex", "0");
  }

  /** Opens the way to a dotted path, as far as it exists, and returns the last field on it. */
  reveal(path: string): HTMLElement | undefined {
    let found: HTMLElement | undefined;
    for (let list: Element | null = this.node; list; ) {
      const next: HTMLElement | undefined = this.stepToward(path, list);
      if (!next) break;
      found = next;
      this.setOpen(next, true);
      list = next.querySelector("ul");
    }
    return found;
  }

  select(item: HTMLElement, block: ScrollLogicalPosition = "nearest"): void {
    const head = item.querySelector(".head") as HTMLElement;
    const top = head.getBoundingClientRect().top;
    for (const other of this.node.querySelectorAll('[tabindex="0"]')) {
      other.setAttribute("tabindex", "-1");
      other.ariaSelected = "false";
    }
    item.tabIndex = 0;
    item.ariaSelected = "true";
    item.focus({ preventScroll: true });
    // The field that was selected folds up, and this one must not slide away under the pointer.
    scrollBy(0, head.getBoundingClientRect().top - top);
    item.firstElementChild?.scrollIntoView({ block });
    head.scrollIntoView({ block: "nearest" });
    this.onSelect(this.fieldOf.get(item) as Field);
  }

  /** A name may hold dots itself, so the longest that fits is taken. */
  private stepToward(path: string, list: Element): HTMLElement | undefined {
    const pathOf = (item: Element): string => this.fieldOf.get(item)?.path ?? "";
    const fitting = [...list.children].filter((item) => `${path}.`.startsWith(`${pathOf(item)}.`));
    return fitting.sort((a, b) => pathOf(b).length - pathOf(a).length)[0] as HTMLElement | undefined;
  }

  private item(field: Field, name: string): HTMLElement {
    const state = { "aria-expanded": field.hasFields && "false", "aria-selected": "false" };
    const item = element("li", { role: "treeitem", tabindex: -1, "data-path": field.path, ...state }, row(field, name));
    this.fieldOf.set(item, field);
    return item;
  }

  private setOpen(item: HTMLElement, isOpen: boolean): void {
    if (item.ariaExpanded !== String(!isOpen)) return;
    item.ariaExpanded = String(isOpen);
    const fields = isOpen ? (this.fieldOf.get(item)?.fields() ?? []) : [];
    const items = fields.map((field) => this.item(field, field.name));
    fill(item, item.firstElementChild ?? undefined, isOpen && element("ul", { role: "group" }, items));
  }

  private onClick(target: Element): void {
    const item = target.closest(".field")?.parentElement;
    if (!item) return;
    // A click in the description may be the start of selecting its text.
    if (target.closest(".head")) this.setOpen(item, item.ariaExpanded === "false");
    this.select(item);
  }

  private onKey(event: KeyboardEvent): void {
    const item = event.target as HTMLElement;
    const items = [...this.node.querySelectorAll<HTMLElement>("[role=treeitem]")];
    const [at, expanded] = [items.indexOf(item), item.ariaExpanded];
    const set = (isOpen: boolean): HTMLElement => {
      this.setOpen(item, isOpen);
      return item;
    };
    const moves: Record<string, () => HTMLElement | null | undefined> = {
      ArrowDown: () => items[at + 1],
      ArrowUp: () => items[at - 1],
      Home: () => items[0],
      End: () => items.at(-1),
      ArrowRight: () => (expanded === "true" ? items[at + 1] : set(true)),
      ArrowLeft: () => (expanded === "true" ? set(false) : item.parentElement?.closest("li")),
      Enter: () => set(expanded === "false"),
      " ": () => set(expanded === "false"),
    };
    const move = moves[event.key];
    if (!move || hasModifier(event)) return;
    event.preventDefault();
    this.select(move() ?? item);
  }
}

export const ruleLines = (field: Field): HTMLElement[] =>
  rulesOf(field).map(({ words, expression }) =>
    element("div", {}, plainText(words), expression && [" ", code(expression)]),
  );

function row(field: Field, name: string): HTMLElement {
  const rules = ruleLines(field);
  const isDeprecated = /(^|[.\n] *)(Deprecated[:.]|DEPRECATED\b)/.test(field.description ?? "");
  return element(
    "div",
    { class: "field" },
    element(
      "div",
      { class: "head" },
      element("b", {}, name),
      element("span", { class: "type" }, field.type),
      field.isRequired && badge("required", "danger"),
      isDeprecated && badge("deprecated", "warning"),
      field.values.map((value) => code(valueText(value))),
    ),
    name !== field.path && element("code", { class: "path" }, field.path),
    field.description && element("p", { class: "description" }, field.description.trim()),
    rules.length > 0 && element("div", { class: "rules" }, rules),
  );
}
