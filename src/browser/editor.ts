import { button, type Content, element, fill } from "./dom.js";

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

  constructor(
    text: string,
    private readonly onChange: () => void,
  ) {
    this.area.value = text;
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

  /** For those who cannot drag. */
  openButton(): HTMLElement[] {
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
    this.mark(new Map());
    this.onChange();
  }

  private async read(files: readonly File[]): Promise<void> {
    const texts = await Promise.all(files.map(textOf));
    this.area.value = texts.join("\n---\n");
    this.changed();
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
