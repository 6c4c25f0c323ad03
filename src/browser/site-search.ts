import { type KindName, kindKey } from "../api/kind-name.js";
import type { KindLifecycle } from "../api/lifecycle.js";
import { familyOf, projectOf } from "../api/versions.js";
import { distanceOf, searchKinds } from "../explain/kind-search.js";
import type { SearchEntry } from "../indexes/search-index.js";
import { shortMinor, stageOf, whenRemoved } from "./history.js";
import type { Route } from "./route.js";
import type { ListedKind, View } from "./view.js";

/** A line of the search's list. */
export interface Match {
  route: Route;
  name: string;
  detail: string;
  /** Why the kind may be of no use. */
  warning?: string | undefined;
  /** The collection, if it is not the one that is shown. */
  place?: string | undefined;
  style: string;
}

/** The kinds of the collection that is shown. */
export const ownKinds = (view: View): Match[] => searchKinds(view.kinds, "").map((kind) => ownMatch(view, kind));

/** All that matches in the whole site. Of two that match equally well, that of the collection shown comes first. */
export function searchSite(view: View, everyKind: readonly SearchEntry[], query: string): Match[] {
  const { history, collection } = view;
  const family = familyOf(collection.name);
  const isKin = (entry: SearchEntry): boolean => familyOf(entry.collection) === family;
  const entries = new Map(everyKind.filter(isKin).map((entry) => [kindKey(entry), entry]));
  const served = new Set(view.kinds.map(kindKey));
  const absent = history.lives.filter((life) => !served.has(kindKey(life)));

  const words = query.toLowerCase().split(/\s+/);
  const ranked = <Kind extends KindName>(kinds: readonly Kind[], matchOf: (kind: Kind) => Match) =>
    searchKinds(kinds, query).map((kind) => ({ match: matchOf(kind), distance: distanceOf(kind, words) }));
  const withNames = <Kind extends KindName>(kind: Kind): Kind => ({ ...entries.get(kindKey(kind)), ...kind });
  const found = [
    ...ranked(view.kinds.map(withNames), (kind) => ownMatch(view, kind)),
    ...ranked(absent.map(withNames), (life) => absentMatch(view, life)),
    ...ranked(
      everyKind.filter((entry) => !isKin(entry)),
      foreignMatch,
    ),
  ];
  const kinds = found.sort((a, b) => a.distance - b.distance).map(({ match }) => match);
  const collections = collectionMatches(view, query.toLowerCase());
  const isNamed = ({ name }: Match): boolean => name === query.toLowerCase();
  return [...collections.filter(isNamed), ...kinds, ...collections.filter((match) => !isNamed(match))];
}

const kindMatch = (collection: string, kind: KindName): Match => ({
  route: { collection, kind },
  name: kind.kind,
  detail: kind.apiVersion,
  style: stageOf(kind.apiVersion),
});

const ownMatch = ({ route }: View, kind: ListedKind): Match => ({
  ...kindMatch(route.collection, kind),
  warning: kind.deprecated ? "deprecated" : undefined,
});

const foreignMatch = (entry: SearchEntry): Match => ({
  ...kindMatch(entry.collection, entry),
  place: entry.collection,
});

/** "It was removed" is a better answer than none. */
function absentMatch({ route, history, collection }: View, life: KindLifecycle): Match {
  let warning = "absent";
  if (life.removedIn && history.isBefore(life.last, collection.name)) warning = `removed ${whenRemoved(life)}`;
  if (history.isBefore(collection.name, life.first)) warning = `from ${shortMinor(life.first)}`;
  return { ...kindMatch(route.collection, life), warning, style: "absent" };
}

const NOUNS = { project: "project", crds: "set of CRDs", cluster: "cluster", openapi: "API" };

function collectionMatches({ root }: View, query: string): Match[] {
  const matches = new Map<string, Match>();
  for (const { name: fullName, type } of root.collections) {
    const name = projectOf(fullName) ?? fullName;
    if (type !== "release" && name.includes(query))
      matches.set(name, { route: { collection: name }, name, detail: NOUNS[type], style: "" });
  }
  return [...matches.values()];
}
