import type { KindName } from "../api/kind-name.js";
import type { KindLifecycle } from "../api/lifecycle.js";
import { projectOf, versionOf } from "../api/versions.js";
import { plural } from "../base/text.js";
import { byName, searchKinds } from "../explain/kind-search.js";
import type { CollectionSummary } from "../indexes/indexes.js";
import { type Content, card, element, section } from "./dom.js";
import { news } from "./news.js";
import { otherCollections, versionList } from "./projects.js";
import { legend, timeline } from "./timeline.js";
import { usage } from "./usage.js";
import { kindLink, type Page, pageTitle, type View } from "./view.js";

function titleOf({ name, type }: CollectionSummary): string {
  if (type === "project") return `${projectOf(name)} ${versionOf(name)}`;
  return `${{ release: "Kubernetes", crds: "CRDs:", cluster: "Cluster", openapi: "API" }[type]} ${name}`;
}

export function overview(view: View): Page {
  const { collection, history } = view;
  const kinds = searchKinds(view.kinds, "");
  const apiVersions = [...new Set(kinds.map(({ apiVersion }) => apiVersion))].sort();
  const hasPast = history.covers(collection.name) && history.minors.length > 1 && history.lives.length > 0;
  const title = titleOf(collection);
  const counts = `${plural(kinds.length, "kind")} in ${plural(apiVersions.length, "API version")}`;
  const isFirstPage = collection.type === "release" || !/^#\/?\w/.test(location.hash);
  const content = [
    pageTitle(title),
    element("p", { class: "lead" }, `JSON Schemas for ${counts}, for CI and editors.`),
    versionList(view),
    usage(view),
    hasPast && news(view),
    isFirstPage && otherCollections(view),
    hasPast ? everyKind(view) : byApiVersion(view, kinds, apiVersions),
  ];
  return { title, content };
}

function everyKind(view: View): Content {
  const { history, collection, route } = view;
  const lives = searchKinds(history.lives, "");
  const rows = [...new Set(lives.map(({ kind }) => kind))].map((kind) => {
    const versions = lives.filter((life) => life.kind === kind).sort(byName);
    const best = versions.find((life) => history.serves(life, collection.name)) ?? (versions[0] as KindLifecycle);
    return { label: kindLink(route.collection, best, kind), lives: versions };
  });
  const heading = collection.type === "release" ? "release by release" : "version by version";
  return section(`Every kind, ${heading}`, legend(), timeline(view, rows));
}

function byApiVersion({ route }: View, kinds: readonly KindName[], apiVersions: readonly string[]): Content {
  const cards = apiVersions.map((apiVersion) => {
    const members = kinds.filter((kind) => kind.apiVersion === apiVersion);
    const items = members.map((kind) => element("li", {}, kindLink(route.collection, kind, kind.kind)));
    return card(apiVersion, items);
  });
  return section("Kinds", undefined, element("div", { class: "cards flowing" }, cards));
}
