import { isDeprecatedIn } from "../api/announcements.js";
import { groupOf, type KindName, kindKey } from "../api/kind-name.js";
import { replacementFor } from "../api/replacement.js";
import { gateNotes } from "../explain/gate-notes.js";
import { readKind } from "../explain/kind-fields.js";
import { byName } from "../explain/kind-search.js";
import { absence, otherAdvice, removal } from "./absence.js";
import { badge, type Content, code, element, notice, section } from "./dom.js";
import { FieldSection } from "./field-section.js";
import { stageOf } from "./history.js";
import { loadFile, loadIndex } from "./site.js";
import { legend, timeline } from "./timeline.js";
import { usage } from "./usage.js";
import { coverageNote, kindLink, type Page, pageTitle, type View } from "./view.js";

export async function kindPage(view: View, name: KindName): Promise<Page> {
  const title = [name.kind, name.apiVersion, view.collection.name].filter(Boolean).join(" · ");
  const heading = (...badges: Content[]): HTMLElement => pageTitle(name.kind, code(name.apiVersion), badges);
  const index = await loadIndex(view.collection.name);
  const entry = index.kinds.find((kind) => kindKey(kind) === kindKey(name));
  if (!entry) return { title, content: [heading(), await absence(view, index, name), versions(view, name)] };

  const root = await readKind(index, entry, loadFile);
  const notesOn = gateNotes(index, entry);
  const fields = new FieldSection(view.route, root, notesOn);
  const content = [
    heading(
      badge(stageOf(name.apiVersion), stageOf(name.apiVersion)),
      entry.scope && badge(entry.scope === "Cluster" ? "cluster-wide" : "namespaced"),
      isDeprecatedIn(entry, index.name) && badge("deprecated", "warning"),
      entry.celRules !== undefined && fields.celButton(entry.celRules),
    ),
    root.description && element("p", { class: "lead description" }, root.description),
    notesOn(root).map((note) => notice("warning", note)),
    outlook(view, entry),
    versions(view, name),
    usage(view, name),
    coverageNote(index),
    fields.node,
  ];
  return { title, content, onShown: () => fields.openLinkedField() };
}

/** What is to become of a kind that this collection serves. */
function outlook(view: View, name: KindName): Content {
  const life = view.history.of(name);
  if (life?.removedIn) {
    const { replacedBy, removedIn } = life;
    const advice = replacedBy ? ["Use ", kindLink(removedIn, replacedBy), "."] : otherAdvice(name);
    return notice("warning", removal(life), advice);
  }
  const better = replacementFor(name, view.kinds);
  if (life?.plannedRemoval) {
    const advice = better ? ["Use ", kindLink(view.route.collection, better), "."] : otherAdvice(name);
    return notice("warning", element("b", {}, `To be removed in ${life.plannedRemoval}. `), advice);
  }
  if (!better) return undefined;
  const link = kindLink(view.route.collection, better);
  if (better.kind !== name.kind) return notice("warning", element("b", {}, "Deprecated. "), "Use ", link, ".");
  return notice("info", "A more mature version is served too: ", link, ".");
}

/** A release or a project has the picture of all versions over time. Any other collection has those that it serves. */
function versions(view: View, name: KindName): Content {
  const { collection, history, route } = view;
  const lives = history.lives.filter(({ kind }) => kind === name.kind);
  if (lives.length > 0) {
    const rows = lives
      .toSorted((a, b) => history.rankOf(a.last) - history.rankOf(b.last) || byName(b, a))
      .map((life) => {
        const where = history.serves(life, collection.name) ? route.collection : life.last;
        return { label: kindLink(where, life, life.apiVersion), lives: [life] };
      });
    return section(collection.type === "release" ? "Releases" : "Versions", legend(), timeline(view, rows));
  }

  const others = view.kinds.filter(
    (other) => other.kind === name.kind && groupOf(other) === groupOf(name) && other.apiVersion !== name.apiVersion,
  );
  const links = others.toSorted(byName).map((other) => kindLink(route.collection, other, other.apiVersion));
  return links.length > 0 && section("Other versions", undefined, element("p", { class: "links" }, links));
}
