import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { at, Failure } from "../base/errors.js";
import type { Log } from "../base/log.js";
import { type CollectionFiles, mapFiles } from "../convert/render/collection.js";
import { bytesOf, type Fragment } from "../convert/render/fragments.js";
import { readIfPresent } from "../io/files.js";
import { packageFile } from "../io/package-info.js";
import {
  BROWSER_PAGE,
  type CollectionIndex,
  type CollectionSummary,
  filesOf,
  indexPath,
  parseCollectionIndex,
  parseRootIndex,
  ROOT_INDEX,
  type RootIndex,
} from "../model/indexes.js";
import { readCollectionIndex } from "../model/site-files.js";
import { aliasIndex, encodeIndex, foldersOf, type Stored } from "./layout.js";
import { type Lock, lockFolder } from "./lock.js";
import { linkOrCopy, ObjectStore } from "./objects.js";
import { openSite } from "./read.js";
import { aliasesFor, emptyRootIndex, summaryOf, withCollections, withLifecycle } from "./root-index.js";
import { Staging, settleStaging } from "./staging.js";
import { type DigestCache, damagedFiles } from "./verify.js";

/** Runs `work` as the only writer of the site in `folder`, then updates aliases, lifecycle and browser. */
export async function writeSite<T>(folder: string, log: Log, work: (site: SiteWriter) => Promise<T>): Promise<T> {
  const lock = await lockFolder(folder, log);
  try {
    const site = new SiteWriter(folder, lock, log);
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
  private root: RootIndex;
  private readonly objects: ObjectStore;
  private readonly digests: DigestCache = new Map();
  /** Collections that this run wrote or checked file by file. Their aliases get the same care. */
  private readonly touched = new Set<string>();
  private mayHaveOrphans: boolean;

  constructor(
    readonly folder: string,
    private readonly lock: Lock,
    private readonly log: Log,
  ) {
    this.objects = new ObjectStore(folder);
    this.mayHaveOrphans = settleStaging(folder);
    const bytes = readIfPresent(join(folder, ROOT_INDEX));
    this.root = bytes ? parseRootIndex(bytes, join(folder, ROOT_INDEX)) : this.rootFromFolders();
  }

  summary(name: string): CollectionSummary | undefined {
    return this.root.collections.find((collection) => collection.name === name);
  }

  /** Undefined if the collection's index is missing or damaged. */
  index(name: string): CollectionIndex | undefined {
    try {
      return parseCollectionIndex(readFileSync(join(this.folder, indexPath(name))), name);
    } catch {
      return undefined;
    }
  }

  /** Whether every file of a collection is as its index says. */
  isIntact(name: string): boolean {
    const index = this.index(name);
    this.touched.add(name);
    const listed = this.summary(index?.aliasOf ?? name)?.contentDigest;
    return (
      index !== undefined &&
      index.contentDigest === listed &&
      damagedFiles(this.folder, index, this.digests).length === 0
    );
  }

  /** The quick look that a run over hundreds of releases can afford. */
  isPresent(name: string, layouts: CollectionIndex["layouts"]): boolean {
    return [...foldersOf(name, layouts).slice(0, -1), indexPath(name)].every((path) =>
      existsSync(`${this.folder}/${path}`),
    );
  }

  store(files: CollectionFiles<Fragment>): CollectionFiles<Stored> {
    this.mayHaveOrphans = true;
    const space = Buffer.allocUnsafe(4_000_000);
    return mapFiles(files, (file) => this.objects.put(bytesOf(file, space)));
  }

  /** Adds or replaces a collection whose content is in the store. */
  add(index: CollectionIndex, provenance: Pick<CollectionSummary, "inputDigest" | "recipe">): void {
    const root = withCollections(this.root, [summaryOf(index, provenance)]);
    this.install(
      index,
      filesOf(index).map(({ sha256 }) => this.objects.pathOf(sha256)),
      root,
    );
    this.touched.add(index.name);
  }

  async finish(): Promise<void> {
    if (this.root.collections.length > 0) {
      for (const [alias, target] of Object.entries(aliasesFor(this.root.collections))) this.updateAlias(alias, target);
      const root = await withLifecycle(this.root, (name) => readCollectionIndex(openSite(this.folder), name));
      this.replaceFile(ROOT_INDEX, encodeIndex({ ...root, aliases: aliasesFor(root.collections) }));
      this.updateBrowser();
    }
    if (this.mayHaveOrphans) this.objects.sweep();
  }

  private updateAlias(alias: string, name: string): void {
    if (this.root.aliases[alias] === name && !this.touched.has(name) && this.isCopyOf(alias, name)) return;
    if (this.root.aliases[alias] === name && this.isIntact(alias)) return;
    const target = this.index(name);
    if (!target)
      throw new Failure(join(this.folder, indexPath(name)), `is missing or damaged; gen --version ${name} repairs it`);
    const root = { ...this.root, aliases: { ...this.root.aliases, [alias]: name } };
    this.install(
      aliasIndex(alias, target),
      filesOf(target).map(({ path }) => `${this.folder}/${path}`),
      root,
    );
  }

  /** Looks for the digest without parsing the index, which would be most of a quiet run's work. */
  private isCopyOf(alias: string, name: string): boolean {
    const digest = `"contentDigest":"${this.summary(name)?.contentDigest}"`;
    return readIfPresent(join(this.folder, indexPath(alias)))?.includes(digest) ?? false;
  }

  /** `sources` hold the content of the index's files, in their order. */
  private install(index: CollectionIndex, sources: readonly string[], root: RootIndex): void {
    const folders = foldersOf(index.name, index.layouts);
    const isOurs =
      this.summary(index.name) !== undefined ||
      Object.hasOwn(this.root.aliases, index.name) ||
      this.index(index.name) !== undefined;
    const inTheWay = isOurs ? undefined : folders.find((folder) => existsSync(join(this.folder, folder)));
    if (inTheWay)
      throw new Failure(
        join(this.folder, inTheWay),
        "was not written by kubeschemas; move it away or choose another name",
      );
    const outdated = foldersOf(index.name, this.index(index.name)?.layouts ?? []).filter(
      (folder) => !folders.includes(folder),
    );

    this.change((staging) => {
      for (const [position, { path }] of filesOf(index).entries()) {
        at(`${this.folder}/${path}`, () => linkOrCopy(sources[position] as string, staging.pathFor(path)));
      }
      staging.write(indexPath(index.name), encodeIndex(index));
      staging.write(ROOT_INDEX, encodeIndex(root));
      staging.commit([...folders, ROOT_INDEX], outdated);
    });
    this.root = root;
    this.mayHaveOrphans = true;
  }

  private updateBrowser(): void {
    const path = join(this.folder, BROWSER_PAGE);
    if (readIfPresent(path)?.includes("kubeschemas") === false)
      this.log.warn(`${path}: was not written by kubeschemas, and stays`);
    else this.replaceFile(BROWSER_PAGE, readFileSync(packageFile("dist/index.html")));
  }

  private replaceFile(path: string, bytes: Buffer): void {
    if (readIfPresent(join(this.folder, path))?.equals(bytes)) return;
    this.change((staging) => {
      staging.write(path, bytes);
      staging.commit([path]);
    });
  }

  private change(make: (staging: Staging) => void): void {
    this.lock.renew();
    try {
      make(new Staging(this.folder));
    } finally {
      settleStaging(this.folder);
    }
  }

  /** A site that lost its root index still has all that the root index said in its collections' own. */
  private rootFromFolders(): RootIndex {
    const indexes = readdirSync(this.folder).map((name) => [name, this.index(name)] as const);
    const summaries = indexes.flatMap(([name, index]) =>
      index?.name === name && !index.aliasOf ? [summaryOf(index)] : [],
    );
    return withCollections(emptyRootIndex(), summaries);
  }
}
