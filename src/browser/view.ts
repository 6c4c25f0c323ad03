import type { CollectionSummary, RootIndex } from "../model/indexes.js";
import type { KindName } from "../model/replacement.js";
import { type Content, code, element } from "./dom.js";
import { type History, isStable } from "./history.js";
import { linkTo, type Route } from "./route.js";
import { loadIndex } from "./site.js";

export type ListedKind = KindName & { deprecated?: boolean | undefined };

/** What every part of the page draws from. */
export interface View {
  root: RootIndex;
  history: History;
  route: Route;
  collection: CollectionSummary;
  kinds: readonly ListedKind[];
}

export interface Page {
  title: string;
  content: Content;
  /** Runs once the content is in the document. */
  onShown?: (() => void) | undefined;
}

/** The lifecycle knows a stable release's kinds, so the first view needs no file but the root index. */
export async function kindsOf({ name }: CollectionSummary, history: History): Promise<readonly ListedKind[]> {
  const known = isStable(name) ? history.kindsIn(name) : [];
  return known.length > 0 ? known : (await loadIndex(name)).kinds;
}

export const kindLink = (collection: string, kind: KindName, text = `${kind.apiVersion} ${kind.kind}`): HTMLElement =>
  element("a", { href: linkTo({ collection, kind }) }, code(text));
