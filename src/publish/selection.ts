import { readFile } from "node:fs/promises";
import { isDeepStrictEqual } from "node:util";
import traverse from "json-schema-traverse";
import { sha256 } from "../base/digest.js";
import { Failure, failureAt } from "../base/errors.js";
import { parseExactJson, stringifyJson } from "../base/json.js";
import { mapFiles } from "../convert/render/collection.js";
import { BROWSER_PAGE, type CollectionIndex, type CollectionSummary, filesOf } from "../indexes/indexes.js";
import { readCollectionIndex } from "../indexes/site-files.js";
import { readIfPresent } from "../io/files.js";
import { browserPage, isOurPage } from "../site/browser-files.js";
import { headOf, layOut, type Stored, storedFilesOf } from "../site/layout.js";
import { openSite, type SiteReader } from "../site/read.js";

/** A schema file without its descriptions. A field, default or enum value that is called "description" stays. */
export function withoutDescriptions(file: Buffer): Buffer {
  const schema = parseExactJson({ origin: "a schema", bytes: file }) as traverse.SchemaObject;
  traverse(schema, (node: traverse.SchemaObject) => {
    if ("description" in node) node.description = undefined;
  });
  return Buffer.from(stringifyJson(schema));
}

/** A target's summary as it was in the site that it came from. Undefined if its descriptions are not as wanted. */
export function originalSummary(published: CollectionSummary, descriptions: boolean): CollectionSummary | undefined {
  const { withoutDescriptionsOf: original, ...summary } = published;
  if (typeof original !== "string") return descriptions ? published : undefined;
  return descriptions ? undefined : { ...summary, contentDigest: original };
}

/** The chosen collections of a site, in the form in which they are published. Their files are read on demand. */
export class Selection {
  private readonly site: SiteReader;
  private readonly summaries: Map<string, CollectionSummary>;
  private readonly loaders = new Map<string, () => Promise<Buffer>>();

  constructor(
    private readonly folder: string,
    collections: readonly CollectionSummary[],
    private readonly keepsDescriptions: (name: string) => boolean,
    /** By the digest of the file with descriptions. */
    private readonly bareFiles = new Map<string, Stored>(),
  ) {
    this.site = openSite(folder);
    this.summaries = new Map(collections.map((summary) => [summary.name, summary]));
  }

  get collections(): CollectionSummary[] {
    return [...this.summaries.values()];
  }

  only(isIn: (name: string) => boolean): Selection {
    const collections = this.collections.filter(({ name }) => isIn(name));
    return new Selection(this.folder, collections, this.keepsDescriptions, this.bareFiles);
  }

  /** Whether a target that lists `published` has it as it is here. */
  matches(published: CollectionSummary): boolean {
    const selected = this.summaries.get(published.name);
    return (
      selected !== undefined &&
      isDeepStrictEqual(originalSummary(published, this.keepsDescriptions(published.name)), selected)
    );
  }

  async summary(name: string): Promise<CollectionSummary> {
    const summary = this.summaries.get(name) as CollectionSummary;
    if (this.keepsDescriptions(name)) return summary;
    const { contentDigest } = await this.index(name);
    return { ...summary, contentDigest, withoutDescriptionsOf: summary.contentDigest };
  }

  async index(name: string): Promise<CollectionIndex> {
    const index = await readCollectionIndex(this.site, name);
    if (index.contentDigest !== this.summaries.get(name)?.contentDigest) throw changed(this.site.locate(name));
    for (const file of filesOf(index)) {
      if (!this.keepsDescriptions(name)) await this.addBare(file);
      else if (!this.loaders.has(file.sha256)) this.loaders.set(file.sha256, () => this.read(file));
    }
    if (this.keepsDescriptions(name)) return index;
    const bare = mapFiles(storedFilesOf(index), (file) => this.bareFiles.get(file.sha256) as Stored);
    return layOut(headOf(index), bare);
  }

  /** Undefined unless an index that was asked for names this content. */
  load(digest: string): Promise<Buffer> | undefined {
    return this.loaders.get(digest)?.();
  }

  /** The browser, unless the site has a home page of its own. */
  page(): Buffer {
    const page = readIfPresent(this.site.locate(BROWSER_PAGE));
    return page && !isOurPage(page) ? page : browserPage();
  }

  /** Keeps the digest and not the bytes, so that memory does not grow with the site. */
  private async addBare(file: { path: string; sha256: string }): Promise<void> {
    const load = async (): Promise<Buffer> => withoutDescriptions(await this.read(file));
    let stored = this.bareFiles.get(file.sha256);
    if (!stored) {
      const bytes = await load();
      stored = { sha256: sha256(bytes), size: bytes.length };
      this.bareFiles.set(file.sha256, stored);
    }
    this.loaders.set(stored.sha256, load);
  }

  private async read(file: { path: string; sha256: string }): Promise<Buffer> {
    const place = this.site.locate(file.path);
    const bytes = await readFile(place).catch((error) => Promise.reject(failureAt(place, error)));
    if (sha256(bytes) !== file.sha256) throw changed(place);
    return bytes;
  }
}

const changed = (place: string): Failure => new Failure(place, "changed during the publish; publish again");
