import { plural } from "../base/text.js";
import type { CollectionSummary } from "../model/indexes.js";
import { byName, searchKinds } from "../model/kind-search.js";
import type { KindLifecycle } from "../model/lifecycle.js";
import { type KindName, replacementFor } from "../model/replacement.js";
import { type Content, element, section } from "./dom.js";
import { isStable, minorOf, serves } from "./history.js";
import { linkTo } from "./route.js";
import { legend, timeline } from "./timeline.js";
import { usage } from "./usage.js";
import { kindLink, type Page, type View } from "./view.js";

const NOUNS: Record<CollectionSummary["type"], string> = {
  release: "Kubernetes",
  project: "Project",
  crds: "CRDs:",
  cluster: "Cluster",
  openapi: "API",
};

export function overview(view: View): Page {
  const { collection, history } = view;
  const kinds = searchKinds(view.kinds, "");
  const apiVersions = [...new Set(kinds.map(({ apiVersion }) => apiVersion))].sort();
  const hasPast = isStable(collection.name) && history.minors.length > 1 && history.lives.length > 0;
  const title = `${NOUNS[collection.type]} ${collection.name}`;
  const content = [
    element("div", { class: "title" }, element("h1", {}, title)),
    element(
      "p",
      { class: "lead" },
      `JSON Schemas for ${plural(kinds.length, "kind")} in ${plural(apiVersions.length, "API version")}, for CI and editors.`,
    ),
    usage(view),
    hasPast ? [news(view), everyKind(view)] : byApiVersion(view, kinds, apiVersions),
  ];
  return { title, content };
}

function news(view: View): Content {
  const [tag, before] = [view.collection.name, view.history.before(view.collection.name)];
  if (!before) return undefined;
  const lives = searchKinds(view.history.lives, "");
  const only = (has: string, lacks: string): KindLifecycle[] =>
    lives.filter((life) => serves(life, has) && !serves(life, lacks));
  const advised = (kind: KindName): HTMLElement => {
    const replacement = replacementFor(kind, view.kinds);
    return entry(view, kind, replacement && ` → ${replacement.apiVersion}`);
  };
  const deprecated = searchKinds(view.kinds, "").filter((kind) => kind.deprecated);
  const href = linkTo({ collection: before, compare: view.route.collection });
  return section(
    [`Since ${minorOf(before)}`, element("a", { class: "aside", href }, "Every change, field by field →")],
    element(
      "div",
      { class: "cards" },
      card("Removed", only(before, tag).map(advised)),
      card(
        "Added",
        only(tag, before).map((kind) => entry(view, kind)),
      ),
      card("Served, but deprecated", deprecated.map(advised)),
    ),
  );
}

const entry = ({ route }: View, kind: KindName, advice?: string): HTMLElement =>
  element("li", {}, kindLink(route.collection, kind, kind.kind), element("small", {}, kind.apiVersion, advice));

function card(title: string, items: readonly HTMLElement[]): HTMLElement {
  return element(
    "div",
    { class: "card" },
    element("h3", {}, title, element("span", { class: "count" }, String(items.length))),
    items.length > 0 ? element("ul", {}, items) : element("p", { class: "empty" }, "None."),
  );
}

function everyKind(view: View): HTMLElement {
  const lives = searchKinds(view.history.lives, "");
  const rows = [...new Set(lives.map(({ kind }) => kind))].map((kind) => {
    const versions = lives.filter((life) => life.kind === kind).sort(byName);
    const best = versions.find((life) => serves(life, view.collection.name)) ?? (versions[0] as KindLifecycle);
    return { label: kindLink(view.route.collection, best, kind), lives: versions };
  });
  return section(["Every kind, release by release", legend()], timeline(view, rows));
}

function byApiVersion({ route }: View, kinds: readonly KindName[], apiVersions: readonly string[]): HTMLElement {
  const cards = apiVersions.map((apiVersion) => {
    const members = kinds.filter((kind) => kind.apiVersion === apiVersion);
    return card(
      apiVersion,
      members.map((kind) => element("li", {}, kindLink(route.collection, kind, kind.kind))),
    );
  });
  return section("Kinds", element("div", { class: "cards flowing" }, cards));
}
