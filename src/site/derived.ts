import { join } from "node:path";
import type { Log } from "../base/log.js";
import { BROWSER_CHECKER } from "../indexes/browser-files.js";
import { BROWSER_PAGE, CATALOG, indexPath, ROOT_INDEX, type RootIndex } from "../indexes/indexes.js";
import { SEARCH_INDEX } from "../indexes/search-index.js";
import { browserChecker, browserPage, isOurPage, searchFile } from "./browser-files.js";
import { deriveCatalog, withCatalog } from "./catalog.js";
import { aliasIndex, encodeIndex } from "./layout.js";
import { aliasesFor, type IndexReader, withLifecycle } from "./root-index.js";
import type { SiteFolder } from "./site-folder.js";

export interface Derivation {
  files: SiteFolder;
  /** Collections that the root index has lost, and whose folders are still there. */
  removed: ReadonlySet<string>;
  /** Collections whose copies are checked file by file. */
  doubted: ReadonlySet<string>;
  log: Log;
}

/** Writes all that follows from the collections of `start`: aliases, catalog, the browser's files, the root index. */
export async function writeDerived(start: RootIndex, derivation: Derivation): Promise<void> {
  const { files, removed, doubted } = derivation;
  const readIndex: IndexReader = async (name) => files.requireIndex(name);
  const aliases = aliasesFor(start.collections);
  const soFar = writeAliases(start, aliases, derivation);
  const root = withCatalog(await withLifecycle({ ...start, aliases }, readIndex));

  const isQuiet = doubted.size === 0 && files.read(ROOT_INDEX)?.equals(encodeIndex(root));
  if (!isQuiet || !files.hasContent(SEARCH_INDEX)) files.replaceFile(SEARCH_INDEX, await searchFile(root, readIndex));
  await writeCatalog({ ...soFar, catalog: root.catalog }, readIndex, derivation);
  writeBrowser(derivation);

  const gone = [...removed, ...Object.keys(start.aliases)].filter((name) => !Object.hasOwn(aliases, name));
  files.replaceRoot(root, start.catalog && !root.catalog ? [...gone, CATALOG] : gone);
}

/** Returns the root index with them, and still with those that are to go. */
function writeAliases(start: RootIndex, wanted: RootIndex["aliases"], derivation: Derivation): RootIndex {
  const { files, removed } = derivation;
  const digests = new Map(start.collections.map(({ name, contentDigest }) => [name, contentDigest]));
  const root = { ...start, aliases: { ...start.aliases } };
  for (const [alias, name] of Object.entries(wanted)) {
    const wasAlias = Object.hasOwn(start.aliases, alias);
    if (start.aliases[alias] === name && isCopy(alias, name, digests.get(name), derivation)) continue;
    const target = files.requireIndex(name);
    root.aliases[alias] = name;
    files.install({
      index: aliasIndex(alias, target),
      contents: files.contentsOf(target),
      isListed: wasAlias || removed.has(alias),
      // A new alias can wait for the root index; one that moves would make it untrue.
      root: wasAlias ? root : undefined,
    });
  }
  return root;
}

function isCopy(alias: string, name: string, digest: string | undefined, { files, doubted }: Derivation): boolean {
  // Parsing each index would be most of a quiet run's work.
  if (!doubted.has(name)) return files.read(indexPath(alias))?.includes(`"contentDigest":"${digest}"`) ?? false;
  const index = files.collectionIndex(alias);
  if (!index || !encodeIndex(index).equals(encodeIndex(aliasIndex(alias, files.requireIndex(name))))) return false;
  return files.matches(index);
}

async function writeCatalog(root: RootIndex, readIndex: IndexReader, { files, doubted }: Derivation): Promise<void> {
  if (!root.catalog) return;
  const present = files.index(CATALOG);
  if (present?.basis === root.catalog.basis && (doubted.size === 0 || files.matches(present))) return;
  const catalog = await deriveCatalog(root, readIndex);
  if (!catalog) return;
  const contents = [...catalog.contents.values()].map((content) =>
    typeof content === "string" ? join(files.path, content) : content,
  );
  // Its name starts with an underscore, which no collection's does, and is the site's own.
  files.install({ index: catalog.index, contents, isListed: true, root });
}

function writeBrowser({ files, log }: Derivation): void {
  const page = files.read(BROWSER_PAGE);
  if (!page || isOurPage(page)) files.replaceFile(BROWSER_PAGE, browserPage());
  else log.warn(`${join(files.path, BROWSER_PAGE)}: was not written by kubeschemas, and stays`);
  files.replaceFile(BROWSER_CHECKER, browserChecker());
}
