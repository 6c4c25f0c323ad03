import { kindKey } from "../api/kind-name.js";
import { LATEST } from "../api/versions.js";
import { series } from "../base/text.js";
import { checkText } from "./checker/client.js";
import type { Checked, CheckRequest } from "./checker/messages.js";
import { familyOf, findCollection } from "./collections.js";
import { button, type Content, element, fill, notice } from "./dom.js";
import { Editor, type Severity } from "./editor.js";
import { type FindingsContext, rated, resultCards, summaryOf } from "./findings.js";
import { shortMinor } from "./history.js";
import { options, select } from "./picker.js";
import { go } from "./route.js";
import { loadIndex } from "./site.js";
import { coverageNote, type Page, pageTitle, type View } from "./view.js";

/** How long typing must pause before the text is checked. */
const PAUSE_MS = 200;

/** The text holds from one release to the next. It is in no address and no storage. */
let pasted = "";

type Targets = Pick<CheckRequest, "steps" | "added">;

export async function checkPage(view: View): Promise<Page> {
  const targets = targetsOf(view);
  const indexes = await Promise.all(targets.steps.slice(-1).map(loadIndex));
  const checker = new Checker(view, targets);
  const lead =
    "The findings of kubeschemas validate. The text stays in this browser. CRDs come from the site or the text.";
  const content = [
    pageTitle("Check a manifest"),
    element("p", { class: "lead" }, lead),
    element("div", { class: "sides" }, spanPicker(view, targets), checker.editor.openButton()),
    indexes.map(coverageNote),
    checker.node,
  ];
  return { title: `Check · ${view.collection.name}`, content, onShown: () => checker.run() };
}

/** The minors after the one that is shown, up to the span's end. An upgrade passes through each. */
function spanOf({ root, history, collection: { name }, route }: View): string[] {
  const end = route.check ? findCollection(root, route.check)?.name : undefined;
  if (!end || familyOf(end) !== familyOf(name) || !history.isBefore(name, end)) return [name];
  const isBetween = (minor: string): boolean =>
    history.isBefore(name, minor) &&
    history.isBefore(minor, end) &&
    [name, end].every((each) => shortMinor(each) !== shortMinor(minor));
  return [name, ...history.minors.filter(isBetween), end];
}

/** A project or a set of CRDs has no built-in kinds, so it is added to the newest release. */
function targetsOf(view: View): Targets {
  const { root, collection } = view;
  if (collection.type === "release" || collection.type === "cluster") return { steps: spanOf(view), added: [] };
  const release = findCollection(root, LATEST);
  return { steps: release ? [release.name] : [], added: spanOf(view) };
}

function spanPicker({ history, collection, route }: View, { steps, added }: Targets): Content {
  const span = added.length > 0 ? added : steps;
  const later = history.minors.filter((minor) => history.isBefore(collection.name, minor));
  const end = span.length > 1 ? (span.at(-1) as string) : "";
  const ends = [...new Set(["", ...later, end])];
  const choices = options(ends, end, (name) => (name ? `and each minor up to ${shortMinor(name)}` : "alone"));
  return [
    element("span", {}, "Against ", element("b", {}, collection.name)),
    later.length > 0 && select("End of the span", choices, (check) => go({ collection: route.collection, check })),
    added.length > 0 && steps.map((release) => element("span", {}, `with ${release} for built-in kinds`)),
  ];
}

/** The editor and its results. */
class Checker {
  readonly editor = new Editor(pasted, () => this.schedule());
  private readonly status = element("p", { class: "summary", role: "status" });
  private readonly cards = element("div");
  private readonly results = element("div", { class: "results" }, this.status, this.cards);
  readonly node = element("div", { class: "checker" }, this.editor.node, this.results);
  private timer: ReturnType<typeof setTimeout> | undefined;

  constructor(
    private readonly view: View,
    private readonly targets: Targets,
  ) {}

  private schedule(): void {
    pasted = this.editor.text;
    this.results.ariaBusy = "true";
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.run(), PAUSE_MS);
  }

  async run(): Promise<void> {
    const { text } = this.editor;
    if (text.trim() === "") {
      this.show("");
      return;
    }
    this.results.ariaBusy = "true";
    fill(this.status, "Checking…");
    try {
      const checked = await checkText({ ...this.targets, text });
      const collectionOf = await this.kindLocator(checked);
      if (text === this.editor.text) this.showResults(checked, collectionOf);
    } catch (error) {
      const retry = button("Try again", () => this.run());
      this.show("Not checked.", notice("danger", (error as Error).message, " ", retry));
    }
  }

  private showResults({ results, used }: Checked, collectionOf: FindingsContext["collectionOf"]): void {
    const severities = new Map<number, Severity>();
    for (const [{ line }, severity] of results.flatMap(rated)) {
      if (severities.get(line) !== "danger") severities.set(line, severity);
    }
    this.editor.mark(severities);
    const cards = resultCards(results, {
      lines: this.editor.text.split("\n"),
      selectLine: (line) => this.editor.selectLine(line),
      collectionOf,
    });
    const sources = used.length > 0 && element("p", { class: "empty" }, `With the CRDs of ${series(used, "and")}.`);
    this.show(summaryOf(results), [cards, sources]);
  }

  /** A kind that a step does not serve is linked to that step all the same, whose page says what became of it. */
  private async kindLocator({ used }: Checked): Promise<FindingsContext["collectionOf"]> {
    const { added, steps } = this.targets;
    const indexes = await Promise.all([...added.slice(0, 1), ...used, ...steps.slice(0, 1)].map(loadIndex));
    return (name, { code, releases }) => {
      const owner = indexes.find(({ kinds }) => kinds.some((kind) => kindKey(kind) === kindKey(name)));
      if (!owner) return code === "not-served" ? (releases?.[0] ?? this.view.collection.name) : undefined;
      return releases?.find((step) => familyOf(step) === familyOf(owner.name)) ?? owner.name;
    };
  }

  private show(status: string, cards?: Content): void {
    fill(this.status, status);
    fill(this.cards, cards);
    this.results.ariaBusy = "false";
  }
}
