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
  parent.replaceChildren(...nodesOf(content));
  return parent;
}

function nodesOf(content: Content): (Node | string)[] {
  if (!content) return [];
  return typeof content === "string" || content instanceof Node ? [content] : content.flatMap(nodesOf);
}

export const badge = (text: string, tone = ""): HTMLElement => element("span", { class: `badge ${tone}` }, text);

export const code = (text: string): HTMLElement => element("code", {}, text);

export const section = (title: Content, ...content: Content[]): HTMLElement =>
  element("section", {}, element("h2", {}, title), content);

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
    const isTyping = (event.target as Element).matches(/\w/.test(key) ? "[type=search], select" : "[type=search]");
    if (event.key !== key || !box || isTyping || hasModifier(event)) return;
    event.preventDefault();
    box.focus();
    box.select();
  });
}
