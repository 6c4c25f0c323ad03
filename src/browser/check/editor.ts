import { button, type Content, element, fill } from "../dom.js";
import { keep, recall } from "../tab-storage.js";
import { appendFiles } from "./files.js";

/** There is one text, whichever page of the history shows it. */
export const draft = (): string => recall("text");

export type Severity = "danger" | "warning" | "info";

/** A text area with line numbers, which takes dropped files. */
export class Editor {
  private readonly area = element("textarea", {
    "aria-label": "Manifests",
    placeholder: "Paste YAML or JSON here, or drop files.",
    wrap: "off",
    spellcheck: "false",
    autocapitalize: "off",
    autocomplete: "off",
  });
  private readonly gutter = element("pre", { class: "gutter", "aria-hidden": "true" });
  readonly node = element("div", { class: "editor" }, this.gutter, this.area);
  private readonly undoButton = button("Undo", () => this.undo(), { hidden: true });
  readonly buttons = [this.undoButton, button("Clear", () => this.replace("")), this.openButton()];
  /** The text before the last change that the browser's own undo does not know of. */
  private replaced = "";

  constructor(private readonly onChange: () => void) {
    this.mark(new Map());
    this.area.addEventListener("input", () => this.changed());
    this.area.addEventListener("scroll", () => this.gutter.scrollTo(0, this.area.scrollTop));
    this.node.addEventListener("dragover", (event) => event.preventDefault());
    this.node.addEventListener("drop", (event) => {
      if (!event.dataTransfer?.files.length) return;
      event.preventDefault();
      this.read([...event.dataTransfer.files]);
    });
  }

  get text(): string {
    return this.area.value;
  }

  catchUp(): void {
    if (this.text === draft()) return;
    this.area.value = draft();
    this.undoButton.hidden = true;
    this.mark(new Map());
  }

  /** For those who cannot drag. */
  private openButton(): HTMLElement[] {
    const input = element("input", { type: "file", multiple: true, hidden: true });
    input.addEventListener("change", () => {
      this.read([...(input.files ?? [])]);
      input.value = "";
    });
    return [button("Open files…", () => input.click()), input];
  }

  /** Numbers the lines, and colours those that have a finding. */
  mark(severities: ReadonlyMap<number, Severity>): void {
    const numbers = this.text.split("\n").map((_, position) => `${position + 1}\n`);
    // The numbers between two marks are one text, which keeps typing in a long file quick.
    const parts: Content[] = [];
    let next = 0;
    for (const [line, severity] of [...severities].sort(([a], [b]) => a - b)) {
      parts.push(numbers.slice(next, line - 1).join(""), element("mark", { class: severity }, `${line}\n`));
      next = line;
    }
    fill(this.gutter, parts, numbers.slice(next).join(""));
    this.gutter.scrollTo(0, this.area.scrollTop);
  }

  selectLine(line: number): void {
    const lines = this.text.split("\n");
    const start = lines.slice(0, line - 1).reduce((length, each) => length + each.length + 1, 0);
    this.area.focus();
    this.area.setSelectionRange(start, start + (lines[line - 1]?.length ?? 0));
    const lineHeight = Number.parseFloat(getComputedStyle(this.area).lineHeight);
    this.area.scrollTo(0, line * lineHeight - this.area.clientHeight / 2);
  }

  private changed(): void {
    keep("text", this.text);
    this.undoButton.hidden = true;
    this.mark(new Map());
    this.onChange();
  }

  private replace(text: string): void {
    if (text === this.text) return;
    this.replaced = this.text;
    this.area.value = text;
    this.changed();
    this.undoButton.hidden = false;
  }

  private undo(): void {
    this.area.value = this.replaced;
    this.changed();
    this.area.focus();
  }

  private async read(files: readonly File[]): Promise<void> {
    const texts = await Promise.all(files.map(async (file) => ({ name: file.name, text: await textOf(file) })));
    this.replace(appendFiles(this.text, texts));
  }
}

/** Unlike `File.text`, a FileReader heeds a byte-order mark for UTF-16, which PowerShell's `>` writes. */
function textOf(file: File): Promise<string> {
  return new Promise((resolve) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result as string);
    reader.onerror = () => resolve(`# ${file.name} could not be read: a folder cannot be dropped, only its files.`);
    reader.readAsText(file);
  });
}
