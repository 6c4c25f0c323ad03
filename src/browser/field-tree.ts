import type { Field } from "../explain/field.js";
import type { GateNotes } from "../explain/gate-notes.js";
import { element, fill, hasModifier } from "./dom.js";
import { fieldRow } from "./field-row.js";

/** A tree with the keys of the WAI-ARIA pattern. The selected field shows all that is known of it. */
export class FieldTree {
  readonly node = element("ul", { role: "tree", "aria-label": "Fields" });
  private readonly fieldOf = new WeakMap<Element, Field>();
  private readonly itemOf = new WeakMap<Field, HTMLElement>();

  /** The results of a search are named by their whole path. */
  constructor(
    fields: readonly Field[],
    named: "name" | "path",
    private readonly notesOn: GateNotes,
    private readonly onSelect: (field: Field) => void,
  ) {
    const items = fields.map((field) => this.item(field, field[named]));
    fill(this.node, items);
    this.node.firstElementChild?.setAttribute("tabindex", "0");
    this.node.addEventListener("click", (event) => this.onClick(event.target as Element));
    this.node.addEventListener("keydown", (event) => this.onKey(event));
  }

  /** Where the keyboard enters: the selected item, or else the first. */
  get entry(): HTMLElement | undefined {
    return this.node.querySelector<HTMLElement>('[tabindex="0"]') ?? undefined;
  }

  /** Opens a field and the way to it, in a tree that starts at the kind's own fields. */
  reveal(field: Field): HTMLElement {
    if (field.parent?.parent) this.reveal(field.parent);
    const item = this.itemOf.get(field) as HTMLElement;
    this.setOpen(item, true);
    return item;
  }

  select(item: HTMLElement, block: ScrollLogicalPosition = "nearest"): void {
    this.mark(item, block);
    item.focus({ preventScroll: true });
    this.onSelect(this.fieldOf.get(item) as Field);
  }

  /** Shows an item as the selected one, and leaves the focus where it is. */
  mark(item: HTMLElement, block: ScrollLogicalPosition): void {
    const head = item.querySelector(".head") as HTMLElement;
    const top = head.getBoundingClientRect().top;
    for (const other of this.node.querySelectorAll('[tabindex="0"]')) {
      other.setAttribute("tabindex", "-1");
      other.ariaSelected = "false";
    }
    item.tabIndex = 0;
    item.ariaSelected = "true";
    // The field that was selected folds up, and this one must not slide away under the pointer.
    scrollBy(0, head.getBoundingClientRect().top - top);
    item.firstElementChild?.scrollIntoView({ block });
    head.scrollIntoView({ block: "nearest" });
  }

  private item(field: Field, name: string): HTMLElement {
    const state = { "aria-expanded": field.hasFields && "false", "aria-selected": "false" };
    const attributes = { role: "treeitem", tabindex: -1, "data-path": field.path, ...state };
    const item = element("li", attributes, fieldRow(field, name, this.notesOn(field)));
    this.fieldOf.set(item, field);
    this.itemOf.set(field, item);
    return item;
  }

  private setOpen(item: HTMLElement, isOpen: boolean): void {
    if (item.ariaExpanded !== String(!isOpen)) return;
    item.ariaExpanded = String(isOpen);
    const fields = isOpen ? (this.fieldOf.get(item)?.fields() ?? []) : [];
    const items = fields.map((field) => this.item(field, field.name));
    if (isOpen) item.append(element("ul", { role: "group" }, items));
    else item.lastElementChild?.remove();
  }

  /** An open field folds on a click on its arrow, or on a second click: the first may be to read its rules. */
  private onClick(target: Element): void {
    const item = target.closest(".field")?.parentElement;
    if (!item) return;
    const folds = item.ariaExpanded === "true" && (target.matches(".arrow") || item.ariaSelected === "true");
    // A click in the description may be the start of selecting its text.
    if (target.closest(".head")) this.setOpen(item, !folds || target.matches(".badge"));
    this.select(item);
  }

  private onKey(event: KeyboardEvent): void {
    const item = event.target as HTMLElement;
    const items = [...this.node.querySelectorAll<HTMLElement>("[role=treeitem]")];
    const position = items.indexOf(item);
    const isOpen = item.ariaExpanded === "true";
    const set = (opens: boolean): HTMLElement => {
      this.setOpen(item, opens);
      return item;
    };
    const moves: Record<string, () => HTMLElement | null | undefined> = {
      ArrowDown: () => items[position + 1],
      ArrowUp: () => items[position - 1],
      Home: () => items[0],
      End: () => items.at(-1),
      ArrowRight: () => (isOpen ? items[position + 1] : set(true)),
      ArrowLeft: () => (isOpen ? set(false) : item.parentElement?.closest("li")),
      Enter: () => set(!isOpen),
      " ": () => set(!isOpen),
    };
    const move = moves[event.key];
    if (!move || hasModifier(event)) return;
    event.preventDefault();
    this.select(move() ?? item);
  }
}
