import { UsageError } from "../base/errors.js";
import { type Log, silentLog } from "../base/log.js";
import { readRootIndex } from "../indexes/site-files.js";
import { pickOrFail, publish } from "../publish/publish.js";
import { Selection } from "../publish/selection.js";
import type { BucketSettings } from "../publish/stores/store.js";
import { parseTarget } from "../publish/target.js";
import { openSite } from "../site/read.js";
import { writeSite } from "../site/writer.js";

export interface RemoveOptions extends BucketSettings {
  /** Names and ranges, as `publish --select` takes them. */
  names: readonly string[];
  /** The site's folder. */
  site: string;
  /** `s3://bucket/prefix` or a published folder, to remove them from in place of the site. */
  from?: string;
  dryRun?: boolean;
  log?: Log;
}

/** What `remove` does. Aliases and the catalog follow what is left. Returns the names of the collections. */
export function removeCollections(options: RemoveOptions): Promise<string[]> {
  return options.from === undefined ? removeFromSite(options) : removeFromTarget(options.from, options);
}

async function removeFromSite({ names, site, dryRun, log = silentLog, ...bucket }: RemoveOptions): Promise<string[]> {
  if (bucket.endpoint !== undefined || bucket.region !== undefined)
    throw new UsageError("an endpoint or a region goes with --from s3://bucket");
  const { collections } = await readRootIndex(openSite(site));
  const removed = [
    ...pickOrFail(
      names,
      collections.map(({ name }) => name),
      site,
    ),
  ];
  if (dryRun) return removed;
  await writeSite(site, log, async (writer) => {
    for (const name of removed) writer.remove(name);
  });
  return removed;
}

async function removeFromTarget(from: string, options: RemoveOptions): Promise<string[]> {
  const { names, site, dryRun = false, log = silentLog } = options;
  const target = parseTarget(from, options);
  if (target.type === "archive") throw new UsageError(`${from} is written whole: publish it again with --select`);
  let removed = new Set<string>();
  const keep = (published: string[]): string[] => {
    removed = pickOrFail(names, published, from);
    return published.filter((name) => !removed.has(name));
  };
  const settings = { prune: false, repair: false, allowShrink: false, budget: Number.POSITIVE_INFINITY };
  await publish({ ...settings, target, selection: new Selection(site, [], () => true), keep, dryRun, log });
  return [...removed];
}
