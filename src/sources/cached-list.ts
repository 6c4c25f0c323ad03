import { MASTER } from "../api/versions.js";
import type { DownloadCache } from "../io/cache.js";

/** A source's tags, kept in the cache for a night on which the source does not answer. */
export interface CachedList {
  /** Asks the source, once. */
  list(): Promise<string[]>;
  lastList(): string[] | undefined;
  /** Adds a tag that was fetched by its name, without the list. */
  remember(tag: string): void;
}

export function cachedList(cache: DownloadCache, source: string, ask: () => Promise<string[]>): CachedList {
  const key = `tags 1 ${source}`;
  const lastList = (): string[] | undefined => cache.get(key)?.body.toString().split("\n");
  const save = (tags: string[]): void => cache.set(key, { body: Buffer.from(tags.join("\n")) });

  async function askAndSave(): Promise<string[]> {
    const tags = await ask();
    const hasVersions = tags.some((tag) => tag !== MASTER);
    if (hasVersions && tags.join() !== lastList()?.join()) save(tags);
    return tags;
  }

  function remember(tag: string): void {
    const known = lastList() ?? [];
    if (!known.includes(tag)) save([...known, tag]);
  }

  let listing: Promise<string[]> | undefined;
  return { list: () => (listing ??= askAndSave()), lastList, remember };
}
