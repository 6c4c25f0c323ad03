import { plural } from "../base/text.js";
import type { Field } from "../model/field.js";
import { searchFields } from "../model/field-paths.js";
import { readKind } from "../model/kind-fields.js";
import { byName } from "../model/kind-search.js";
import type { KindLifecycle } from "../model/lifecycle.js";
import { type KindName, kindKey, replacementFor } from "../model/replacement.js";
import { parseApiVersion } from "../model/types.js";
import { badge, type Content, code, element, fill, notice, searchBox, section } from "./dom.js";
import { FieldTree, ruleLines } from "./field-tree.js";
import { isStable, minorOf, rankOf, serves, stageOf, whenRemoved } from "./history.js";
import { linkTo } from "./route.js";
import { load, loadIndex } from "./site.js";
import { legend, timeline } from "./timeline.js";
import { usage } from "./usage.js";
import { kindLink, type Page, type View } from "./view.js";

const MATCHES_SHOWN = 60;

export async function kindPage(view: View, name: KindName): Promise<Page> {
  const title = `${name.kind} · ${name.apiVersion} · ${view.collection.name}`;
  const index = await loadIndex(view.collection.name);
  const entry = index.kinds.find((kind) => kindKey(kind) === kindKey(name));
  if (!entry) return { title, content: [heading(name), absence(view, name), versions(view, name)] };

  const root = await readKind(index, entry, ({ path }) => load(path));
  const fields = fieldSection(view, root);
  const badges = [
    badge(stageOf(name.apiVersion), stageOf(name.apiVersion)),
    entry.scope && badge(entry.scope === "Cluster" ? "cluster-wide" : "namespaced"),
    entry.deprecated && badge("deprecated", "warning"),
    entry.celRules !== undefined && badge(plural(entry.celRules, "CEL rule")),
  ];
  const content = [
    heading(name, badges),
    root.description && element("p", { class: "lead description" }, root.description.trim()),
    outlook(view, entry),
    versions(view, name),
    usage(view, name),
    fields.content,
  ];
  return { title, content, onShown: fields.onShown };
}

const heading = ({ apiVersion, kind }: KindName, badges: Content = []): HTMLElement =>
  element("div", { class: "title" }, element("h1", {}, kind), code(apiVersion), badges);

const lifeOf = ({ collection, history }: View, name: KindName): KindLifecycle | undefined =>
  collection.type === "release" ? history.of(name) : undefined;

/** What is to become of a kind that this collection serves. */
function outlook(view: View, name: KindName): Content {
  const life = lifeOf(view, name);
  if (life?.removedIn) {
    const advice = life.replacedBy
      ? ["Use ", kindLink(life.removedIn, life.replacedBy), "."]
      : "It has no replacement.";
    return notice("warning", element("b", {}, `Removed ${whenRemoved(life)}. `), advice);
  }
  const better = replacementFor(name, view.kinds);
  return (
    better && notice("info", "A more mature version is served too: ", kindLink(view.route.collection, better), ".")
  );
}

function absence(view: View, name: KindName): HTMLElement {
  const [life, tag] = [lifeOf(view, name), view.collection.name];
  const replacement = replacementFor(name, view.kinds);
  const isGone = life?.removedIn !== undefined && isStable(tag) && rankOf(life.last) < rankOf(tag);
  return notice(
    "danger",
    element("b", {}, isGone ? `Removed ${whenRemoved(life)}. ` : `${tag} does not serve this kind. `),
    replacement ? ["Use ", kindLink(view.route.collection, replacement), ". "] : isGone && "It has no replacement. ",
    life && element("a", { href: linkTo({ collection: life.last, kind: name }) }, `See it in ${minorOf(life.last)}.`),
  );
}

/** A release has the picture of all versions over time. Any other collection has just those that it serves. */
function versions(view: View, name: KindName): Content {
  const { collection, history, route } = view;
  const lives = collection.type === "release" ? history.lives.filter(({ kind }) => kind === name.kind) : [];
  if (lives.length > 0) {
    const rows = lives
      .toSorted((a, b) => rankOf(a.last) - rankOf(b.last) || byName(b, a))
      .map((life) => {
        const where = serves(life, collection.name) ? route.collection : life.last;
        return { label: kindLink(where, life, life.apiVersion), lives: [life] };
      });
    return section(["Releases", legend()], timeline(view, rows));
  }
  const groupOf = ({ apiVersion }: KindName): string => parseApiVersion(apiVersion).group;
  const others = view.kinds.filter(
    (other) => other.kind === name.kind && groupOf(other) === groupOf(name) && other.apiVersion !== name.apiVersion,
  );
  const links = others.toSorted(byName).map((other) => kindLink(route.collection, other, other.apiVersion));
  return links.length > 0 && section("Other versions", element("p", { class: "links" }, links));
}

function fieldSection({ route }: View, root: Field): Omit<Page, "title"> {
  const tree = new FieldTree(({ path }) => window.history.replaceState(null, "", linkTo({ ...route, field: path })));
  const [input, status] = [
    searchBox("Find a field", { class: "aside", placeholder: "Find a field (f)", "aria-keyshortcuts": "f" }),
    element("p", { class: "empty", role: "status" }),
  ];
  const draw = (): void => {
    const query = input.value.trim();
    const fields = query ? searchFields(root, query).slice(0, MATCHES_SHOWN) : root.fields();
    tree.show(fields, query ? "path" : "name");
    if (!query) tree.reveal("spec");
    const isCut = query && fields.length === MATCHES_SHOWN;
    fill(status, fields.length === 0 ? `No field matches “${query}”.` : isCut && "More match: add a parent's name.");
  };
  input.addEventListener("input", draw);
  input.addEventListener("keydown", (event) => {
    const first = tree.node.querySelector("li");
    if (!first || (event.key !== "ArrowDown" && event.key !== "Enter")) return;
    event.preventDefault();
    tree.select(first);
  });
  draw();

  const rules = ruleLines(root);
  const content = section(
    ["Fields", input],
    rules.length > 0 && element("div", { class: "rules" }, rules),
    tree.node,
    status,
  );
  const onShown = (): void => {
    const item = route.field && tree.reveal(route.field);
    if (item) tree.select(item, "center");
  };
  return { content, onShown };
}
