import { UsageError } from "../base/errors.js";
import { type Log, silentLog } from "../base/log.js";
import { collectionNames } from "../indexes/find-collection.js";
import { requireSelection } from "../indexes/require-selection.js";
import { readRootIndex } from "../indexes/site-files.js";
import { Selection } from "../publish/selection.js";
import type { BucketSettings } from "../publish/stores/store.js";
import { parseTarget, publishTo, targetLabel } from "../publish/target.js";
import { openSite } from "../site/read.js";
import { writeSite } from "../site/writer.js";

export interface RemoveOptions extends BucketSettings {
  /** Names and ranges, as `publish --select` takes them. */
  names: readonly string[];
  /** The site's folder. */
  site: string;
  /** `s3://bucket/prefix`, a published folder or a git repository, to remove them from in place of the site. */
  from?: string;
  /** The branch of the repository `from`. */
  branch?: string;
  dryRun?: boolean;
  log?: Log;
}

/** What `remove` does. Aliases and the catalog follow what is left. Returns the names of the collections. */
export function removeCollections(options: RemoveOptions): Promise<string[]> {
  return options.from === undefined ? removeFromSite(options) : removeFromTarget(options.from, options);
}

async function removeFromSite({ names, site, dryRun, log = silentLog, ...target }: RemoveOptions): Promise<string[]> {
  if (target.endpoint !== undefined || target.region !== undefined)
    throw new UsageError("an endpoint or a region goes with --from s3://bucket");
  if (target.branch !== undefined) throw new UsageError("a branch goes with --from and a git repository");
  const removed = [...requireSelection(names, collectionNames(await readRootIndex(openSite(site))), site)];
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
    removed = requireSelection(names, published, targetLabel(from, options.branch));
    return published.filter((name) => !removed.has(name));
  };
  const settings = { prune: false, repair: false, allowShrink: false, dryRun, log };
  // Removing is how a folder gets back under its budget.
  const unbounded = target.type === "folder" ? { ...target, budget: Number.POSITIVE_INFINITY } : target;
  await publishTo(unbounded, { ...settings, selection: new Selection(site, [], () => true), keep });
  return [...removed];
}
