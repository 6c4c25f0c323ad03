import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { at, Failure } from "../base/errors.js";
import {
  type CollectionIndex,
  DamagedFile,
  type FolderIndex,
  filesOf,
  indexPath,
  isCatalog,
  parseFolderIndex,
  ROOT_INDEX,
  type RootIndex,
} from "../indexes/indexes.js";
import { readIfPresent, sizeOf } from "../io/files.js";
import { encodeIndex, foldersOf } from "./layout.js";
import type { Lock } from "./lock.js";
import { linkOrCopy } from "./objects.js";
import { Staging, settleStaging } from "./staging.js";
import { type DigestCache, damagedFiles } from "./verify.js";

export interface Installation {
  index: FolderIndex;
  /** For each of the index's files in turn, a file to link to, or the bytes. */
  contents: readonly (string | Buffer)[];
  /** Whether the root index names it, so that folders of its name are ours. */
  isListed: boolean;
  /** Replaces the root index in the same step. */
  root?: RootIndex;
}

/** A site's folder as its writer sees it. Each change is made whole, or not at all. */
export class SiteFolder {
  /** Whether a file may have lost its last link since the store was swept. */
  hasChanged = false;
  private readonly digests: DigestCache = new Map();

  constructor(
    readonly path: string,
    private readonly lock: Lock,
  ) {}

  has(path: string): boolean {
    return existsSync(join(this.path, path));
  }

  read(path: string): Buffer | undefined {
    return readIfPresent(join(this.path, path));
  }

  hasContent(path: string): boolean {
    return sizeOf(join(this.path, path)) > 0;
  }

  /** Undefined if it is missing or damaged. */
  index(name: string): FolderIndex | undefined {
    try {
      const index = parseFolderIndex(name, readFileSync(join(this.path, indexPath(name))), name);
      return index.name === name ? index : undefined;
    } catch {
      return undefined;
    }
  }

  collectionIndex(name: string): CollectionIndex | undefined {
    const index = this.index(name);
    return index && !isCatalog(index) ? index : undefined;
  }

  requireIndex(name: string): CollectionIndex {
    const index = this.collectionIndex(name);
    if (!index) throw new DamagedFile(join(this.path, indexPath(name)), "is missing or damaged");
    return index;
  }

  /** Whether every file is as `index` says. */
  matches(index: FolderIndex): boolean {
    return damagedFiles(this.path, index, this.digests).length === 0;
  }

  /** Where the files of `index` are, as `install` takes them. */
  contentsOf(index: CollectionIndex): string[] {
    return filesOf(index).map(({ path }) => `${this.path}/${path}`);
  }

  install({ index, contents, isListed, root }: Installation): void {
    const folders = foldersOf(index.name, isCatalog(index) ? [] : index.layouts);
    const inTheWay = folders.find((folder) => this.has(folder));
    if (inTheWay && !isListed && !this.looksLikeOurs(index.name)) {
      const reason = "was not written by kubeschemas; move it away or choose another name";
      throw new Failure(join(this.path, inTheWay), reason);
    }
    const outdated = this.ownFolders(index.name).filter((folder) => !folders.includes(folder));

    this.change((staging) => {
      for (const [position, { path }] of filesOf(index).entries()) {
        const content = contents[position] as string | Buffer;
        if (typeof content !== "string") staging.write(path, content);
        else at(`${this.path}/${path}`, () => linkOrCopy(content, staging.pathFor(path)));
      }
      staging.write(indexPath(index.name), encodeIndex(index));
      if (root) staging.write(ROOT_INDEX, encodeIndex(root));
      staging.commit(root ? [...folders, ROOT_INDEX] : folders, outdated);
    });
  }

  /** Replaces the root index, and then takes out the folders of `removed`. */
  replaceRoot(root: RootIndex, removed: readonly string[] = []): void {
    const folders = removed.flatMap((name) => this.ownFolders(name));
    this.replaceFile(ROOT_INDEX, encodeIndex(root), folders);
  }

  replaceFile(path: string, bytes: Buffer, remove: string[] = []): void {
    if (remove.length === 0 && this.read(path)?.equals(bytes)) return;
    this.change((staging) => {
      staging.write(path, bytes);
      staging.commit([path], remove);
    });
  }

  /** Without an index to say which layouts a collection has, all are taken to be its own. */
  private ownFolders(name: string): string[] {
    const layouts = this.collectionIndex(name)?.layouts ?? (this.looksLikeOurs(name) ? undefined : []);
    return foldersOf(name, layouts).filter((folder) => this.has(folder));
  }

  private looksLikeOurs(name: string): boolean {
    const telltales = [`${name}/_outline.json`, `${name}-strict/_definitions.json`];
    return telltales.some((path) => this.has(path)) || this.index(name) !== undefined;
  }

  private change(make: (staging: Staging) => void): void {
    this.lock.renew();
    this.hasChanged = true;
    try {
      make(new Staging(this.path));
    } finally {
      settleStaging(this.path);
    }
  }
}
