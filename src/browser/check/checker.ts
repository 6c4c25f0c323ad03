import { kindKey } from "../../api/kind-name.js";
import { familyOf } from "../../api/versions.js";
import { series } from "../../base/text.js";
import { button, type Content, element, fill, notice } from "../dom.js";
import { loadIndex } from "../site.js";
import type { View } from "../view.js";
import { checkFiles } from "./client.js";
import { Editor, type Severity } from "./editor.js";
import { type Section, splitFiles } from "./files.js";
import { type FindingsContext, rated, resultCards, summaryOf } from "./findings.js";
import type { Checked, Targets } from "./messages.js";

/** How long typing must pause before the text is checked. */
const PAUSE_MS = 200;

/** The editor and its results. */
export class Checker {
  private readonly editor = new Editor(() => this.schedule());
  private readonly status = element("p", { class: "summary", role: "status" });
  private readonly results = element("div", { class: "results" });
  readonly node = element(
    "div",
    { class: "checker" },
    element("div", { class: "bar" }, this.status, this.editor.buttons),
    element("div", { class: "panes" }, this.editor.node, this.results),
  );
  private timer: ReturnType<typeof setTimeout> | undefined;
  /** The text that the results are of. */
  private checked: string | undefined;

  constructor(
    private readonly view: View,
    private readonly targets: Targets,
  ) {}

  /** The text may have changed on another page of the history. */
  catchUp(): void {
    this.editor.catchUp();
    if (this.checked !== this.editor.text) this.run();
  }

  private schedule(): void {
    this.results.ariaBusy = "true";
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.run(), PAUSE_MS);
  }

  private async run(): Promise<void> {
    const { text } = this.editor;
    this.checked = undefined;
    if (text.trim() === "") {
      this.show("");
      return;
    }
    this.results.ariaBusy = "true";
    fill(this.status, "Checking…");
    try {
      const files = splitFiles(text);
      const checked = await checkFiles({ ...this.targets, files });
      const collectionOf = await this.kindLocator(checked);
      if (text === this.editor.text) this.showResults(checked, files, collectionOf);
    } catch (error) {
      const retry = button("Try again", () => this.run());
      this.show("Not checked.", notice("danger", (error as Error).message, " ", retry));
    }
  }

  private showResults(
    { results, used }: Checked,
    files: Section[],
    collectionOf: FindingsContext["collectionOf"],
  ): void {
    const offsets = new Map(files.map(({ name, offset }) => [name, offset]));
    const context: FindingsContext = {
      lines: this.editor.text.split("\n"),
      editorLine: ({ file, line }) => (offsets.get(file) ?? 0) + line,
      selectLine: (line) => this.editor.selectLine(line),
      spanOf: (step) => [this.targets.steps, ...this.targets.added].find((span) => span.includes(step)) ?? [],
      collectionOf,
    };
    const severities = new Map<number, Severity>();
    for (const [finding, severity] of results.flatMap(rated)) {
      const line = context.editorLine(finding);
      if (severities.get(line) !== "danger") severities.set(line, severity);
    }
    this.editor.mark(severities);
    this.checked = this.editor.text;
    const sources = used.length > 0 && element("p", { class: "empty" }, `With the CRDs of ${series(used, "and")}.`);
    this.show(summaryOf(results), [resultCards(results, context), sources]);
  }

  /** A kind that a step does not serve is linked to that step all the same, whose page says what became of it. */
  private async kindLocator({ used }: Checked): Promise<FindingsContext["collectionOf"]> {
    const { added, steps } = this.targets;
    const firsts = [...added.flatMap((span) => span.slice(0, 1)), ...used, ...steps.slice(0, 1)];
    const indexes = await Promise.all(firsts.map(loadIndex));
    return (name, { code, releases }) => {
      const owner = indexes.find(({ kinds }) => kinds.some((kind) => kindKey(kind) === kindKey(name)));
      if (!owner) return code === "not-served" ? (releases?.[0] ?? this.view.collection.name) : undefined;
      return releases?.find((step) => familyOf(step) === familyOf(owner.name)) ?? owner.name;
    };
  }

  private show(status: string, cards?: Content): void {
    fill(this.status, status);
    fill(this.results, cards);
    this.results.ariaBusy = "false";
  }
}
