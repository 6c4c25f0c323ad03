import { sha256 } from "../base/digest.js";
import type { Log } from "../base/log.js";
import { BROWSER_CHECKER } from "../indexes/browser-files.js";
import { BROWSER_PAGE, ROOT_INDEX, type RootIndex } from "../indexes/indexes.js";
import { SEARCH_INDEX } from "../indexes/search-index.js";
import { browserChecker, isOurPage, searchFile } from "../site/browser-files.js";
import { encodeIndex } from "../site/layout.js";
import type { IndexReader } from "../site/root-index.js";
import type { Selection } from "./selection.js";
import type { TargetFiles } from "./stores/store.js";
import type { TargetState } from "./target-state.js";

export interface TopFile {
  path: string;
  bytes: Buffer;
}

interface Planning {
  store: TargetFiles;
  state: TargetState;
  selection: Selection;
  repair: boolean;
  log: Log;
}

/** The files at the target's top that differ from what they should be, the root index last. */
export async function changedTopFiles(root: RootIndex, readIndex: IndexReader, planning: Planning): Promise<TopFile[]> {
  const { store, state, repair } = planning;
  if (root.collections.length === 0 && !state.rootBytes) return [];
  const files = await changedPages(planning);
  const addIfChanged = async (path: string, bytes: Buffer): Promise<void> => {
    if ((await store.digestOf(path)) !== sha256(bytes)) files.push({ path, bytes });
  };
  await addIfChanged(BROWSER_CHECKER, browserChecker());

  const rootBytes = encodeIndex(root);
  const isRootSame = state.rootBytes?.equals(rootBytes) ?? false;
  // The search file takes many indexes to derive, so a quiet publish trusts the one that is there.
  const isQuiet = isRootSame && state.unfinished.size === 0 && !repair;
  if (!isQuiet || !(await store.hasContent(SEARCH_INDEX)))
    await addIfChanged(SEARCH_INDEX, await searchFile(root, readIndex));
  return isRootSame ? files : [...files, { path: ROOT_INDEX, bytes: rootBytes }];
}

async function changedPages({ store, selection, log }: Planning): Promise<TopFile[]> {
  const files: TopFile[] = [];
  for (const [path, text] of Object.entries(store.hostFiles)) {
    if (!(await store.read(path))) files.push({ path, bytes: Buffer.from(text) });
  }
  const [page, published] = [selection.page(), await store.read(BROWSER_PAGE)];
  if (published?.equals(page)) return files;
  if (!published || isOurPage(published)) return [...files, { path: BROWSER_PAGE, bytes: page }];
  log.warn(`${store.locate(BROWSER_PAGE)}: was not written by kubeschemas, and stays`);
  return files;
}
