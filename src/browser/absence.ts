import { adviceFor } from "../api/announcements.js";
import { type KindName, kindKey } from "../api/kind-name.js";
import type { KindLifecycle } from "../api/lifecycle.js";
import { replacementFor } from "../api/replacement.js";
import { releaseSelector } from "../api/versions.js";
import { byName, kindsLike } from "../explain/kind-search.js";
import type { CollectionIndex } from "../indexes/indexes.js";
import { type Content, code, element, notice, separated } from "./dom.js";
import { shortMinor, whenRemoved } from "./history.js";
import { loadEveryKind } from "./site.js";
import { routeLink, type View } from "./view.js";

const OFFERS_SHOWN = 4;

export const removal = (life: KindLifecycle): HTMLElement => element("b", {}, `Removed ${whenRemoved(life)}. `);

/** For a kind that no kind replaces. */
export function otherAdvice(name: KindName): Content {
  const advice = adviceFor(name);
  return advice && `Use ${advice}. `;
}

/** Says that the collection lacks a kind, and where to go. */
export async function absence(view: View, index: CollectionIndex, name: KindName): Promise<HTMLElement> {
  const { history, collection, route } = view;
  const life = history.of(name);
  const isGone = life?.removedIn !== undefined && history.isBefore(life.last, collection.name);
  const lead = isGone ? removal(life) : element("b", {}, `${collection.name} does not serve this kind. `);
  if (!life) return notice("danger", lead, await nearestKinds(view, index, name));

  const replacement = replacementFor(name, index.kinds) ?? namesakeOf(name, index.kinds);
  const where = history.isBefore(collection.name, life.first)
    ? (history.minors.find((minor) => history.serves(life, minor)) ?? life.last)
    : life.last;
  return notice(
    "danger",
    lead,
    replacement ? ["Use ", offer(view, route.collection, replacement), ". "] : otherAdvice(name),
    routeLink({ ...route, collection: where }, `See it in ${shortMinor(where)}.`),
  );
}

const namesakeOf = (name: KindName, kinds: readonly KindName[]): KindName | undefined =>
  kinds.filter(({ kind }) => kind === name.kind).sort(byName)[0];

/** The link keeps the field that was asked for. */
const offer = ({ route }: View, collection: string, kind: KindName): HTMLElement =>
  routeLink({ collection, kind, field: route.field }, code(kindKey(kind)));

/** The best is the very kind in another collection; then its name or a slip for it, here and then elsewhere. */
async function nearestKinds(view: View, index: CollectionIndex, name: KindName): Promise<Content> {
  const everyKind = await loadEveryKind().catch(() => []);
  const here = index.kinds.map((kind) => ({ ...kind, collection: view.route.collection }));
  const served = new Set(here.map(kindKey));
  const elsewhere = everyKind.filter((kind) => !served.has(kindKey(kind)));
  const same = elsewhere.filter((kind) => kindKey(kind) === kindKey(name));
  const like = kindsLike([...here, ...elsewhere], name.kind);
  const likeHere = like.filter((kind) => served.has(kindKey(kind)));
  const found = [same, likeHere, like].find((kinds) => kinds.length > 0);
  if (!found) return routeLink({ collection: view.route.collection }, "See the kinds that it serves.");

  const links = found.slice(0, OFFERS_SHOWN).map(({ collection, ...kind }) => {
    const place = found !== likeHere && ` in ${releaseSelector(collection) ? shortMinor(collection) : collection}`;
    return [offer(view, collection, kind), place];
  });
  if (found === same) return ["See ", separated(links, " or "), "."];
  const isNamesake = found === likeHere && found[0]?.kind === name.kind;
  return isNamesake ? ["It serves ", separated(links, " and "), "."] : ["Did you mean ", separated(links, " or "), "?"];
}
