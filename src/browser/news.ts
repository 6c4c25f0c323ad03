import { isMetaKind, minorNumberOf } from "../api/announcements.js";
import { type KindName, kindKey } from "../api/kind-name.js";
import { replacementFor } from "../api/replacement.js";
import { plural } from "../base/text.js";
import { searchKinds } from "../explain/kind-search.js";
import { type Content, card, element, notice, section, separated } from "./dom.js";
import { shortMinor } from "./history.js";
import { linkTo } from "./route.js";
import { kindLink, routeLink, type View } from "./view.js";

/** A card with more kinds than this folds the rest. */
const KINDS_SHOWN = 6;

/** What the next minor removes, and what came and went since the one before. */
export const news = (view: View): Content => [nextRemovals(view), sinceBefore(view)];

/** The kinds that one version serves and another does not. */
function servedOnlyBy({ history }: View, has: string, lacks: string): KindName[] {
  const resources = searchKinds(history.lives, "").filter((life) => !isMetaKind(life));
  return resources.filter((life) => history.serves(life, has) && !history.serves(life, lacks));
}

function nextRemovals(view: View): Content {
  const { history, collection, route } = view;
  const next = history.after(collection.name);
  if (!next) return plannedRemovals(view);
  const removed = servedOnlyBy(view, collection.name, next);
  if (removed.length === 0) return undefined;
  const links = removed.map((kind) => kindLink(route.collection, kind));
  return notice(
    "warning",
    element("b", {}, `${shortMinor(next)} removes ${plural(removed.length, "kind")}: `),
    separated(links, ", "),
    ". ",
    routeLink({ collection: route.collection, compare: next }, "See what to use."),
  );
}

/** For the site's newest minor: what has been announced for the one after it. */
function plannedRemovals({ history, collection, route }: View): Content {
  const next = `1.${(minorNumberOf(collection.name) ?? 0) + 1}`;
  const planned = searchKinds(history.lives, "").filter(({ plannedRemoval }) => plannedRemoval === next);
  if (planned.length === 0) return undefined;
  const links = planned.map((kind) => kindLink(route.collection, kind));
  const lead = element("b", {}, `${next} is to remove ${plural(planned.length, "kind")}: `);
  return notice("warning", lead, separated(links, ", "), ".");
}

function sinceBefore(view: View): Content {
  const { history, collection, route } = view;
  const before = history.before(collection.name);
  if (!before) return undefined;
  const entry = (kind: KindName, advice?: string): HTMLElement =>
    element("li", {}, kindLink(route.collection, kind, kind.kind), element("small", {}, kind.apiVersion, advice));
  const advised = (kind: KindName): HTMLElement => {
    const replacement = replacementFor(kind, view.kinds);
    if (!replacement) return entry(kind);
    return entry(kind, ` → ${replacement.kind === kind.kind ? replacement.apiVersion : kindKey(replacement)}`);
  };
  const removed = servedOnlyBy(view, before, collection.name).map(advised);
  const added = servedOnlyBy(view, collection.name, before).map((kind) => entry(kind));
  const deprecated = searchKinds(view.kinds, "").filter((kind) => kind.deprecated);
  const href = linkTo({ collection: before, compare: route.collection });
  return section(
    `Since ${shortMinor(before)}`,
    element("a", { href }, "Every change, field by field →"),
    element(
      "div",
      { class: "cards" },
      card("Removed", removed, KINDS_SHOWN),
      card("Added", added, KINDS_SHOWN),
      card("Served, but deprecated", deprecated.map(advised), KINDS_SHOWN),
    ),
  );
}
