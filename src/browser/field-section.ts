import { plural } from "../base/text.js";
import type { Field } from "../explain/field.js";
import { follow, meantBy, namesIn, type Reach, searchFields } from "../explain/field-paths.js";
import { rulesOf } from "../explain/field-rules.js";
import type { GateNotes } from "../explain/gate-notes.js";
import { button, type Content, code, element, fill, notice, searchBox, section } from "./dom.js";
import { ruleList } from "./field-row.js";
import { FieldTree } from "./field-tree.js";
import { amend, type Route } from "./route.js";
import { routeLink } from "./view.js";

const MATCHES_SHOWN = 60;

/** A kind's fields: the whole tree, or in its place a list of those that a search finds or that have CEL rules. */
export class FieldSection {
  readonly node: HTMLElement;
  private readonly input = searchBox("Find a field", { placeholder: "Find a field (f)", "aria-keyshortcuts": "f" });
  private readonly holder = element("div");
  private readonly status = element("p", { class: "empty", role: "status" });
  private readonly warning = element("div", { role: "alert" });
  /** It stays as it is while a list is shown. */
  private readonly tree: FieldTree;
  private shown: FieldTree;
  private selected: Field | undefined;
  private celToggle: HTMLElement | undefined;

  constructor(
    private readonly route: Route,
    private readonly root: Field,
    private readonly notesOn: GateNotes,
  ) {
    this.tree = new FieldTree(root.fields(), "name", notesOn, (field) => this.onSelect(field));
    this.shown = this.tree;
    const spec = root.field("spec");
    if (spec) this.tree.reveal(spec);
    this.input.addEventListener("input", () => this.search());
    this.input.addEventListener("keydown", (event) => this.onKey(event));
    this.node = section("Fields", this.input, this.warning, ruleList(root), this.status, this.holder);
    this.node.addEventListener("keydown", (event) => this.onEscape(event));
    this.show(this.tree);
  }

  /** The badge that counts the kind's CEL rules, and lists them. */
  celButton(count: number): HTMLElement {
    const attributes = { class: "badge info", "aria-pressed": "false", title: "List the fields that have them" };
    this.celToggle = button(plural(count, "CEL rule"), () => this.toggleCelRules(), attributes);
    return this.celToggle;
  }

  openLinkedField(): void {
    if (!this.route.field) return;
    const reach = follow(this.root, namesIn(this.route.field));
    if (reach.rest.length > 0) {
      fill(this.warning, this.noSuchField(reach));
      this.warning.scrollIntoView({ block: "center" });
      return;
    }
    if (reach.field === this.root) return;
    const item = this.tree.reveal(reach.field);
    if (reach.within) {
      const note = ["The schema says nothing of ", code(reach.within.join(".")), ": any field may stand here."];
      item.firstElementChild?.append(notice("info", note));
    }
    this.tree.select(item, "center");
  }

  private noSuchField(reach: Reach): HTMLElement {
    const link = ({ path }: Field): Content => routeLink({ ...this.route, field: path }, code(path));
    const meant = meantBy(reach);
    const parent = reach.field !== this.root && ["The path leads as far as ", link(reach.field), "."];
    const lead = element("b", {}, `${this.route.kind?.kind} has no field `, code(this.route.field ?? ""), ". ");
    return notice("danger", lead, meant ? ["Did you mean ", link(meant), "?"] : parent);
  }

  private onSelect(field: Field): void {
    this.selected = field;
    fill(this.warning);
    amend({ ...this.route, field: field.path });
  }

  private search(): void {
    const query = this.input.value.trim();
    if (!query) {
      this.showTree();
      return;
    }
    const found = searchFields(this.root, query);
    const more = found.length > MATCHES_SHOWN && `The first ${MATCHES_SHOWN} of ${found.length}: add a parent's name.`;
    this.show(this.listOf(found.slice(0, MATCHES_SHOWN)), found.length === 0 ? `No field matches “${query}”.` : more);
  }

  private toggleCelRules(): void {
    if (this.celToggle?.ariaPressed === "true") {
      this.showTree();
      return;
    }
    const fields = this.root.descendants().filter((field) => rulesOf(field).some((rule) => rule.expression));
    const list = this.listOf(fields);
    list.node.classList.add("with-rules");
    const back = button("Show all fields", () => this.backToTree());
    this.input.value = "";
    this.show(list, [`${plural(fields.length, "field")} with CEL rules. `, back], true);
    this.node.scrollIntoView();
  }

  private listOf(fields: readonly Field[]): FieldTree {
    return new FieldTree(fields, "path", this.notesOn, (field) => this.onSelect(field));
  }

  private showTree(): void {
    this.show(this.tree);
    if (this.selected) this.tree.mark(this.tree.reveal(this.selected), "center");
  }

  private show(tree: FieldTree, status?: Content, isCelList = false): void {
    this.shown = tree;
    fill(this.holder, tree.entry && tree.node);
    fill(this.status, status);
    this.celToggle?.setAttribute("aria-pressed", String(isCelList));
  }

  private backToTree(): void {
    this.input.value = "";
    this.showTree();
    this.tree.entry?.focus({ preventScroll: true });
  }

  private onEscape(event: KeyboardEvent): void {
    if (event.key !== "Escape") return;
    event.preventDefault();
    this.backToTree();
  }

  private onKey(event: KeyboardEvent): void {
    const { entry } = this.shown;
    if (!entry || (event.key !== "ArrowDown" && event.key !== "Enter")) return;
    event.preventDefault();
    this.shown.select(entry);
  }
}
