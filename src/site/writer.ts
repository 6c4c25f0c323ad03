import { readdirSync } from "node:fs";
import { join } from "node:path";
import type { Failure } from "../base/errors.js";
import type { Log } from "../base/log.js";
import { type CollectionFiles, mapFiles } from "../convert/render/collection.js";
import { bytesOf, type Fragment } from "../convert/render/fragments.js";
import { sizeOf } from "../io/files.js";
import { BROWSER_CHECKER } from "../model/browser-files.js";
import {
  BROWSER_PAGE,
  CATALOG,
  type CollectionIndex,
  type CollectionSummary,
  DamagedFile,
  filesOf,
  indexPath,
  parseRootIndex,
  ROOT_INDEX,
  type RootIndex,
} from "../model/indexes.js";
import { SEARCH_INDEX } from "../model/search-index.js";
import { browserChecker, browserPage, isOurPage, searchFile } from "./browser-files.js";
import { deriveCatalog, withCatalog } from "./catalog.js";
import { aliasIndex, encodeIndex, foldersOf, indexFromTwin, type Stored } from "./layout.js";
import { lockFolder } from "./lock.js";
import { ObjectStore } from "./objects.js";
import { aliasesFor, rebuildRootIndex, summaryOf, twinsOf, withCollections, withLifecycle } from "./root-index.js";
import { SiteFolder } from "./site-folder.js";
import { settleStaging } from "./staging.js";
import { type DigestCache, damagedFiles } from "./verify.js";

export interface WriteSettings {
  /** Mend damaged indexes and plans, and check every file of the aliases and the catalog. */
  repair?: boolean;
  /** Sees each collection before it is written, with what the site had at first. It throws to keep one out. */
  admit?: (summary: CollectionSummary, present: readonly CollectionSummary[]) => void;
}

/** How many new collections the root index may lack. A run that is killed builds these again. */
const MOST_UNSAVED = 50;

/** Runs `work` as the only writer of the site in `folder`, then updates all that follows from its collections. */
export async function writeSite<T>(
  folder: string,
  log: Log,
  work: (site: SiteWriter) => Promise<T>,
  settings: WriteSettings = {},
): Promise<T> {
  const lock = await lockFolder(folder, log);
  try {
    const files = new SiteFolder(folder, lock);
    const wasInterrupted = settleStaging(folder, settings.repair);
    const site = new SiteWriter(files, await loadRootIndex(files, settings), wasInterrupted, log, settings);
    try {
      return await work(site);
    } finally {
      await site.finish();
    }
  } finally {
    lock.release();
  }
}

async function loadRootIndex(files: SiteFolder, { repair }: WriteSettings): Promise<RootIndex> {
  const bytes = files.read(ROOT_INDEX);
  try {
    if (bytes) return parseRootIndex(bytes, join(files.path, ROOT_INDEX));
  } catch (error) {
    if (!(repair && error instanceof DamagedFile)) throw error;
  }
  return rebuildRootIndex(readdirSync(files.path), async (name) => files.collectionIndex(name));
}

export class SiteWriter {
  readonly folder: string;
  private readonly summaries: Map<string, CollectionSummary>;
  private readonly aliases: Map<string, string>;
  private readonly objects: ObjectStore;
  private readonly digests: DigestCache = new Map();
  /** Collections that this run wrote or checked file by file. Their aliases get the same care. */
  private readonly touched = new Set<string>();
  /** Collections that are gone from `summaries`, and whose folders are still there. */
  private readonly removed = new Set<string>();
  private unsaved = 0;

  constructor(
    private readonly files: SiteFolder,
    private readonly rootAtStart: RootIndex,
    private mayHaveOrphans: boolean,
    private readonly log: Log,
    private readonly settings: WriteSettings,
  ) {
    this.folder = files.path;
    this.objects = new ObjectStore(files.path);
    this.summaries = new Map(rootAtStart.collections.map((summary) => [summary.name, summary]));
    this.aliases = new Map(Object.entries(rootAtStart.aliases));
  }

  get collections(): CollectionSummary[] {
    return [...this.summaries.values()];
  }

  summary(name: string): CollectionSummary | undefined {
    return this.summaries.get(name);
  }

  /** Undefined if the collection's index is missing or damaged. */
  index(name: string): CollectionIndex | undefined {
    return this.files.collectionIndex(name);
  }

  /** Whether every file of a collection is as its index says. */
  isIntact(name: string): boolean {
    const index = this.index(name);
    this.touched.add(name);
    if (!index || index.contentDigest !== this.summary(index.aliasOf ?? name)?.contentDigest) return false;
    return damagedFiles(this.folder, index, this.digests).length === 0;
  }

  /** The quick look that a run over hundreds of releases can afford. */
  isPresent(name: string, layouts: CollectionIndex["layouts"]): boolean {
    return this.hasIndex(name) && foldersOf(name, layouts).every((folder) => this.files.has(folder));
  }

  store(files: CollectionFiles<Fragment>): CollectionFiles<Stored> {
    this.mayHaveOrphans = true;
    const space = Buffer.allocUnsafe(4_000_000);
    return mapFiles(files, (file) => this.objects.put(bytesOf(file, space)));
  }

  /** Adds or replaces a collection whose content is in the store. */
  add(index: CollectionIndex, provenance: Pick<CollectionSummary, "inputDigest" | "recipe">): void {
    const { name } = index;
    const summary = summaryOf(index, provenance);
    this.settings.admit?.(summary, this.rootAtStart.collections);
    const listed = this.summary(this.aliases.get(name) ?? name);
    // The root index may lack a collection for a while, but never says of one what is not so.
    const isRootDue = listed ? listed.contentDigest !== summary.contentDigest : this.unsaved >= MOST_UNSAVED;
    const root = isRootDue ? withCollections(this.root(name), [summary]) : undefined;
    const contents = filesOf(index).map(({ sha256 }) => this.objects.pathOf(sha256));
    this.files.install({ index, contents, isListed: listed !== undefined, root });

    this.unsaved = root ? 0 : this.unsaved + 1;
    this.summaries.set(name, summary);
    this.aliases.delete(name);
    this.removed.delete(name);
    this.touched.add(name);
    this.mayHaveOrphans = true;
  }

  /** Takes a collection out, when the run ends. */
  remove(name: string): void {
    this.summaries.delete(name);
    this.removed.add(name);
  }

  async finish(): Promise<void> {
    if (this.summaries.size > 0 || this.files.has(ROOT_INDEX)) {
      this.settleLostIndexes();
      await this.updateDerived();
    }
    if (this.mayHaveOrphans) this.objects.sweep();
  }

  /** The root index as things stand, optionally without one alias. */
  private root(withoutAlias?: string): RootIndex {
    const aliases = Object.fromEntries([...this.aliases].filter(([alias]) => alias !== withoutAlias));
    return withCollections({ ...this.rootAtStart, collections: [], aliases }, this.collections);
  }

  private hasIndex(name: string): boolean {
    return sizeOf(join(this.folder, indexPath(name))) > 0;
  }

  /** Deals with the collections that lost their index, and that this run did not build again. */
  private settleLostIndexes(): void {
    const { repair } = this.settings;
    for (const summary of this.collections) {
      const { name } = summary;
      if (repair ? this.index(name)?.contentDigest === summary.contentDigest : this.hasIndex(name)) continue;
      const wasDeleted = !this.files.has(name);
      if (!wasDeleted && this.restoreIndex(summary)) continue;
      if (!wasDeleted && !repair) throw this.lostIndex(name);
      this.log.warn(`${join(this.folder, indexPath(name))}: is lost, so ${name} is taken out of the site`);
      this.remove(name);
    }
  }

  private restoreIndex(summary: CollectionSummary): boolean {
    for (const name of twinsOf(this.root(), summary)) {
      const twin = this.index(name);
      if (twin?.contentDigest !== summary.contentDigest) continue;
      const index = indexFromTwin(summary, twin);
      if (damagedFiles(this.folder, index, this.digests).length > 0) return false;
      this.files.install({ index, contents: this.pathsOf(index), isListed: true });
      this.log.warn(`${join(this.folder, indexPath(summary.name))}: was lost, and is restored from ${name}`);
      return true;
    }
    return false;
  }

  private lostIndex(name: string): Failure {
    return new DamagedFile(join(this.folder, indexPath(name)), "is missing or damaged");
  }

  private requireIndex(name: string): CollectionIndex {
    const index = this.index(name);
    if (!index) throw this.lostIndex(name);
    return index;
  }

  private pathsOf(index: CollectionIndex): string[] {
    return filesOf(index).map(({ path }) => `${this.folder}/${path}`);
  }

  /** Aliases, the lifecycle, the catalog and the browser's files; then the root index, which names them. */
  private async updateDerived(): Promise<void> {
    const readIndex = async (name: string): Promise<CollectionIndex> => this.requireIndex(name);
    const aliases = aliasesFor(this.root().collections);
    for (const [alias, target] of Object.entries(aliases)) this.updateAlias(alias, target);
    const root = withCatalog(await withLifecycle({ ...this.root(), aliases }, readIndex));
    await this.updateCatalog(root);

    const isSame = encodeIndex(root).equals(encodeIndex(this.rootAtStart));
    if (!isSame || this.settings.repair || sizeOf(join(this.folder, SEARCH_INDEX)) === 0)
      this.files.replaceFile(SEARCH_INDEX, await searchFile(root, readIndex));
    this.updateBrowser();

    const gone = [...this.removed, ...this.aliases.keys()].filter((name) => !Object.hasOwn(aliases, name));
    if (this.rootAtStart.catalog && !root.catalog) gone.push(CATALOG);
    this.files.replaceRoot(root, gone);
    this.mayHaveOrphans ||= gone.length > 0;
  }

  private updateAlias(alias: string, name: string): void {
    const listed = this.aliases.get(alias);
    const needsFullCheck = this.touched.has(name) || this.settings.repair;
    if (listed === name && (needsFullCheck ? this.isIntact(alias) : this.isCopyOf(alias, name))) return;
    const target = this.requireIndex(name);
    this.aliases.set(alias, name);
    const root = listed === undefined ? undefined : this.root();
    const isListed = listed !== undefined || this.removed.has(alias);
    this.files.install({ index: aliasIndex(alias, target), contents: this.pathsOf(target), isListed, root });
    this.mayHaveOrphans = true;
  }

  /** Looks for the digest without parsing the index, which would be most of a quiet run's work. */
  private isCopyOf(alias: string, name: string): boolean {
    const digest = `"contentDigest":"${this.summary(name)?.contentDigest}"`;
    return this.files.read(indexPath(alias))?.includes(digest) ?? false;
  }

  private async updateCatalog(root: RootIndex): Promise<void> {
    if (!root.catalog) return;
    const present = this.files.index(CATALOG);
    const needsFullCheck = this.touched.size > 0 || this.settings.repair;
    const isCurrent = present?.basis === root.catalog.basis;
    if (isCurrent && !(needsFullCheck && damagedFiles(this.folder, present, this.digests).length > 0)) return;

    const catalog = await deriveCatalog(root, async (name) => this.requireIndex(name));
    if (!catalog) return;
    const contents = [...catalog.contents.values()].map((content) =>
      typeof content === "string" ? `${this.folder}/${content}` : content,
    );
    const isListed = this.rootAtStart.catalog !== undefined || this.settings.repair === true;
    this.files.install({ index: catalog.index, contents, isListed, root: { ...this.root(), catalog: root.catalog } });
    this.mayHaveOrphans = true;
  }

  private updateBrowser(): void {
    const page = this.files.read(BROWSER_PAGE);
    if (!page || isOurPage(page)) this.files.replaceFile(BROWSER_PAGE, browserPage());
    else this.log.warn(`${join(this.folder, BROWSER_PAGE)}: was not written by kubeschemas, and stays`);
    this.files.replaceFile(BROWSER_CHECKER, browserChecker());
  }
}
