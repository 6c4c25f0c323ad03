import { readdirSync } from "node:fs";
import { join } from "node:path";
import type { Log } from "../base/log.js";
import { type CollectionFiles, mapFiles } from "../convert/render/collection.js";
import { bytesOf, type Fragment } from "../convert/render/fragments.js";
import {
  type CollectionIndex,
  type CollectionSummary,
  DamagedFile,
  filesOf,
  indexPath,
  ROOT_INDEX,
  type RootIndex,
} from "../indexes/indexes.js";
import { writeDerived } from "./derived.js";
import { foldersOf, indexFromTwin, type Stored } from "./layout.js";
import { lockFolder } from "./lock.js";
import { ObjectStore } from "./objects.js";
import { loadRootIndex, summaryOf, twinsOf, withCollections } from "./root-index.js";
import { SiteFolder } from "./site-folder.js";
import { settleStaging } from "./staging.js";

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
    files.hasChanged = settleStaging(folder, settings.repair);
    const place = {
      topFolders: async () => readdirSync(folder),
      readIndex: async (name: string) => files.collectionIndex(name),
    };
    const root = await loadRootIndex(files.read(ROOT_INDEX), join(folder, ROOT_INDEX), place, settings.repair);
    const site = new SiteWriter(files, root, log, settings);
    try {
      return await work(site);
    } finally {
      await site.finish();
    }
  } finally {
    lock.release();
  }
}

export class SiteWriter {
  readonly folder: string;
  private readonly summaries: Map<string, CollectionSummary>;
  private readonly aliases: Map<string, string>;
  private readonly objects: ObjectStore;
  /** Collections that this run wrote or checked file by file. Their aliases get the same care. */
  private readonly touched = new Set<string>();
  /** Collections that are gone from `summaries`, and whose folders are still there. */
  private readonly removed = new Set<string>();
  private unsaved = 0;

  constructor(
    private readonly files: SiteFolder,
    private readonly rootAtStart: RootIndex,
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
    return this.files.matches(index);
  }

  /** The quick look that a run over hundreds of releases can afford. */
  isPresent(name: string, layouts: CollectionIndex["layouts"]): boolean {
    return this.files.hasContent(indexPath(name)) && foldersOf(name, layouts).every((folder) => this.files.has(folder));
  }

  store(files: CollectionFiles<Fragment>): CollectionFiles<Stored> {
    this.files.hasChanged = true;
    // A family of thousands of kinds has four bundles of 50 MB and more.
    const space = Buffer.allocUnsafe(Math.max(4_000_000, files.all.strict.size, files.definitions.strict.size));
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
  }

  /** Takes a collection out, when the run ends. */
  remove(name: string): void {
    this.summaries.delete(name);
    this.removed.add(name);
  }

  async finish(): Promise<void> {
    const { files, removed, log } = this;
    if (this.summaries.size > 0 || files.has(ROOT_INDEX)) {
      for (const summary of this.collections) if (this.hasLostIndex(summary)) this.settleLostIndex(summary);
      const doubted = this.settings.repair ? new Set(this.summaries.keys()) : this.touched;
      await writeDerived(this.root(), { files, removed, doubted, log });
    }
    if (files.hasChanged) this.objects.sweep();
  }

  /** The root index as things stand, optionally without one alias. */
  private root(withoutAlias?: string): RootIndex {
    const aliases = Object.fromEntries([...this.aliases].filter(([alias]) => alias !== withoutAlias));
    return withCollections({ ...this.rootAtStart, collections: [], aliases }, this.collections);
  }

  private hasLostIndex({ name, contentDigest }: CollectionSummary): boolean {
    return this.settings.repair
      ? this.index(name)?.contentDigest !== contentDigest
      : !this.files.hasContent(indexPath(name));
  }

  /** For a collection that this run did not build again. One whose folder was deleted is taken to be unwanted. */
  private settleLostIndex(summary: CollectionSummary): void {
    const { name } = summary;
    const place = join(this.folder, indexPath(name));
    const wasDeleted = !this.files.has(name);
    const index = wasDeleted ? undefined : this.restoredIndex(summary);
    if (index) {
      this.files.install({ index, contents: this.files.contentsOf(index), isListed: true });
      this.log.warn(`${place}: was lost, and is restored from a copy`);
    } else if (wasDeleted || this.settings.repair) {
      this.remove(name);
      this.log.warn(`${place}: is lost, so ${name} is taken out of the site`);
    } else throw new DamagedFile(place, "is missing or damaged");
  }

  private restoredIndex(summary: CollectionSummary): CollectionIndex | undefined {
    const twins = twinsOf(this.root(), summary);
    const name = twins.find((twin) => this.index(twin)?.contentDigest === summary.contentDigest);
    const index = name === undefined ? undefined : indexFromTwin(summary, this.files.requireIndex(name));
    return index && this.files.matches(index) ? index : undefined;
  }
}
