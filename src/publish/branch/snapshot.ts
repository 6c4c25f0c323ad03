import pLimit from "p-limit";
import { sha256 } from "../../base/digest.js";
import { Failure } from "../../base/errors.js";
import { BROWSER_CHECKER } from "../../indexes/browser-files.js";
import { BROWSER_PAGE, indexPath, ROOT_INDEX } from "../../indexes/indexes.js";
import { SEARCH_INDEX } from "../../indexes/search-index.js";
import { blobId, type TreeEntry } from "../../io/git-objects.js";
import { type Listed, STATIC_HOST_FILES, type TargetFiles } from "../stores/store.js";
import type { Clone } from "./clone.js";

const EMPTY_BLOB = blobId(new Uint8Array());

/** What every publish reads, a quiet one too. */
const TOP_FILES = [ROOT_INDEX, BROWSER_PAGE, BROWSER_CHECKER];

/** The files of a branch at one commit, or none before its first. Those that are read together are fetched together. */
export class Snapshot implements TargetFiles {
  readonly hostFiles = STATIC_HOST_FILES;
  private readonly trees = new Map<string, Promise<Map<string, TreeEntry>>>();
  private readonly digests = new Map<string, string>();
  private readonly oneFetch = pLimit(1);

  constructor(
    private readonly clone: Clone,
    readonly commit: string | undefined,
  ) {}

  locate(path: string): string {
    return `${this.clone.where} ${this.clone.branch}${path && `:${path}`}`;
  }

  /** Git's name for the content at `path`, which takes no fetch. */
  async blobAt(path: string): Promise<string | undefined> {
    const slash = path.lastIndexOf("/");
    const entry = (await this.entries(path.slice(0, Math.max(slash, 0)))).get(path.slice(slash + 1));
    return entry?.type === "file" ? entry.id : undefined;
  }

  async isEmpty(): Promise<boolean> {
    return (await this.entries("")).size === 0;
  }

  async hasContent(path: string): Promise<boolean> {
    return ((await this.blobAt(path)) ?? EMPTY_BLOB) !== EMPTY_BLOB;
  }

  async read(path: string): Promise<Buffer | undefined> {
    const blob = await this.blobAt(path);
    return blob === undefined ? undefined : this.readBlob(blob, () => this.readWith(path));
  }

  /** Asked of a schema only in a repair, a removal or an alias's move back, which go through its whole folder. */
  async digestOf(path: string): Promise<string | undefined> {
    const blob = await this.blobAt(path);
    if (blob === undefined) return undefined;
    const [folder = ""] = path.split("/", 1);
    const others = async () => (folder === path ? this.readWith(path) : (await this.list(folder)).map((f) => f.path));
    if (!this.digests.has(blob)) this.digests.set(blob, sha256(await this.readBlob(blob, others)));
    return this.digests.get(blob);
  }

  async list(folder: string): Promise<Listed[]> {
    const files: Listed[] = [];
    for (const [name, { type }] of await this.entries(folder)) {
      if (type === "file") files.push({ path: `${folder}/${name}`, modified: 0 });
      if (type === "folder") files.push(...(await this.list(`${folder}/${name}`)));
    }
    return files;
  }

  async topFolders(): Promise<string[]> {
    return [...(await this.entries(""))].filter(([, { type }]) => type === "folder").map(([name]) => name);
  }

  /** A publish that reads one collection's index goes on to read hundreds, for the catalog and the search. */
  private async readWith(path: string): Promise<string[]> {
    if (TOP_FILES.includes(path)) return TOP_FILES;
    const indexes = [SEARCH_INDEX, ...(await this.topFolders()).map(indexPath)];
    return indexes.includes(path) ? indexes : [path];
  }

  private async readBlob(blob: string, pathsToFetch: () => Promise<string[]>): Promise<Buffer> {
    const { objects } = this.clone;
    const fetch = async (): Promise<Buffer | undefined> => {
      const blobs = await Promise.all((await pathsToFetch()).map((path) => this.blobAt(path)));
      await this.clone.fetchBlobs(blobs.filter((each) => each !== undefined));
      return objects.read(blob);
    };
    // The fetch that this one waited for may have brought it.
    const bytes =
      (await objects.read(blob)) ?? (await this.oneFetch(async () => (await objects.read(blob)) ?? fetch()));
    if (bytes) return bytes;
    throw new Failure(this.locate(""), `did not send the file ${blob}`);
  }

  /** Empty if there is no such folder. */
  private async entries(folder: string): Promise<Map<string, TreeEntry>> {
    if (this.commit === undefined) return new Map();
    let entries = await this.tree(`${this.commit}^{tree}`);
    for (const step of folder === "" ? [] : folder.split("/")) {
      const entry = entries.get(step);
      if (entry?.type !== "folder") return new Map();
      entries = await this.tree(entry.id);
    }
    return entries;
  }

  private tree(id: string): Promise<Map<string, TreeEntry>> {
    const tree = this.trees.get(id) ?? this.clone.objects.readTree(id);
    this.trees.set(id, tree);
    return tree;
  }
}
