import { type CollectionSummary, parseRootIndex, ROOT_INDEX, type RootIndex } from "../model/indexes.js";
import { emptyRootIndex } from "../site/root-index.js";
import { recordedNames } from "./journal.js";
import type { Store } from "./stores/store.js";

/** What a target holds, as two requests tell it. */
export interface Holdings {
  root: RootIndex;
  unfinished: ReadonlySet<string>;
  withLeftovers: ReadonlySet<string>;
  /** Locks and half-written files. */
  debris: string[];
  /** Differs once another publish has touched the target. */
  version: string;
}

export async function readHoldings(store: Store): Promise<Holdings> {
  // In this order, a publish that ends in between shows as unfinished, not as never begun.
  const listed = await store.listState();
  const bytes = await store.read(ROOT_INDEX);
  const root = bytes ? parseRootIndex(bytes, store.locate(ROOT_INDEX)) : emptyRootIndex();
  return {
    root,
    unfinished: recordedNames(listed, "unfinished"),
    withLeftovers: recordedNames(listed, "leftovers"),
    debris: listed.map(({ path }) => path).filter((path) => /\.(lock|partial)$/.test(path)),
    version: JSON.stringify([root, listed.filter(({ path }) => path.endsWith(".json"))]),
  };
}

/** The collections whose files can be trusted to be as their indexes say. */
export function finishedCollections({ root, unfinished }: Holdings): CollectionSummary[] {
  return root.collections.filter(({ name }) => !unfinished.has(name));
}
