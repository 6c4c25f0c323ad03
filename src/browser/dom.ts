import type { Phrase } from "../explain/phrase.js";

export type Content = Node | string | false | undefined | readonly Content[];

type Attributes = Record<string, string | number | boolean | undefined>;

/** Makes an element. Strings become text and never markup, which is what keeps a spec's words harmless. */
export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
  ...content: Content[]
): HTMLElementTagNameMap[Tag] {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== undefined && value !== false) node.setAttribute(name, value === true ? "" : String(value));
  }
  return fill(node, content);
}

export function fill<Parent extends Element>(parent: Parent, ...content: Content[]): Parent {
  // One at a time, since a long text has more lines than a call may have arguments.
  const nodes = nodesOf(content);
  parent.replaceChildren();
  for (const node of nodes) parent.append(node);
  return parent;
}

function nodesOf(content: Content): (Node | string)[] {
  if (!content) return [];
  return typeof content === "string" || content instanceof Node ? [content] : content.flatMap(nodesOf);
}

export const badge = (text: string, tone = ""): HTMLElement => element("span", { class: `badge ${tone}` }, text);

export const code = (text: string): HTMLElement => element("code", {}, text);

export const phrase = (words: Phrase): Content =>
  words.map((part) => (typeof part === "string" ? part : code(part.code)));

export const separated = (items: readonly Content[], separator: string): Content =>
  items.map((item, position) => [position > 0 && separator, item]);

/** `aside` stands on the heading's line. */
export function section(title: string, aside: Content, ...content: Content[]): HTMLElement {
  const heading = element("div", { class: "heading" }, element("h2", {}, title), aside);
  return element("section", {}, heading, content);
}

export const counted = (title: string, count: number): HTMLElement =>
  element("h3", {}, title, element("span", { class: "count" }, String(count)));

/** A list in a frame. The items beyond `shown` are folded, behind a line that counts them. */
export function card(title: string, items: readonly HTMLElement[], shown = Infinity): HTMLElement {
  const folded = items.length > shown + 1 ? items.slice(shown) : [];
  return element(
    "div",
    { class: "card" },
    counted(title, items.length),
    items.length === 0 && element("p", { class: "empty" }, "None."),
    items.length > 0 && element("ul", {}, items.slice(0, items.length - folded.length)),
    folded.length > 0 &&
      element("details", {}, element("summary", {}, `${folded.length} more`), element("ul", {}, folded)),
  );
}

export const notice = (tone: "warning" | "danger" | "info", ...content: Content[]): HTMLElement =>
  element("p", { class: `notice ${tone}` }, content);

export function button(label: string, action: () => void, attributes: Attributes = {}): HTMLButtonElement {
  const node = element("button", { type: "button", ...attributes }, label);
  node.addEventListener("click", action);
  return node;
}

export function searchBox(label: string, attributes: Attributes = {}): HTMLInputElement {
  const plain = { autocomplete: "off", autocapitalize: "off", spellcheck: "false" };
  return element("input", { type: "search", placeholder: label, "aria-label": label, ...plain, ...attributes });
}

/** A key that is pressed with one of these belongs to the web browser. */
export const hasModifier = (event: KeyboardEvent): boolean => event.ctrlKey || event.metaKey || event.altKey;

/** Lets a plain key move the focus to a search box, unless the user is typing; in a select, letters pick an option. */
export function focusOnKey(key: string, selector: string): void {
  addEventListener("keydown", (event) => {
    const box = document.querySelector<HTMLInputElement>(selector);
    const target = event.target as Element;
    const isTyping = target.matches("[type=search], textarea") || (/\w/.test(key) && target.matches("select"));
    if (event.key !== key || !box || isTyping || hasModifier(event)) return;
    event.preventDefault();
    box.focus();
    box.select();
  });
}
