import { familyOf } from "../api/versions.js";
import { describeError } from "../base/errors.js";
import { silentLog } from "../base/log.js";
import { rememberedByText } from "../base/sharing.js";
import { generateListed, generateVersions, type SiteSettings } from "../generate/steps.js";
import { ruleCoverage } from "../indexes/facts-notice.js";
import { type CollectionSummary, indexPath, parseCollectionIndex, type RootIndex } from "../indexes/indexes.js";
import { readCollectionIndex, type SiteFiles } from "../indexes/site-files.js";
import { isOfThisBuild } from "../io/package-info.js";

/** Reads a site that `validate` generates into. A collection that is outdated or damaged is first generated again. */
export function mendingSite(site: SiteFiles, root: RootIndex, settings: SiteSettings): SiteFiles {
  const summaries = new Map(root.collections.map((summary) => [summary.name, summary]));
  let turn = Promise.resolve(false);
  const mend = rememberedByText((name) => {
    turn = turn.then(() => regenerate(summaries.get(name) as CollectionSummary, site, settings));
    return turn;
  });

  async function read(path: string, digest?: string): Promise<Uint8Array | undefined> {
    const summary = summaries.get(path.replace(/(-strict)?\/.*/, ""));
    if (summary?.type !== "release" && summary?.type !== "project") return site.read(path, digest);
    const bytes = isOfThisBuild(summary) && (await readSound(site, path, digest, summary).catch(() => undefined));
    if (bytes) return bytes;
    // A new file may be of a newer spec than the index that has been read.
    return site.read(path, (await mend(summary.name)) ? undefined : digest);
  }
  return { locate: site.locate, read };
}

/** A collection's index has no digest to be held against, so it is parsed. */
async function readSound(
  site: SiteFiles,
  path: string,
  digest: string | undefined,
  { name }: CollectionSummary,
): Promise<Uint8Array | undefined> {
  const bytes = await site.read(path, digest);
  if (bytes && path === indexPath(name)) parseCollectionIndex(bytes, path);
  return bytes;
}

/** It keeps the options that it was built with. If this fails, as it does offline, the old files are used. */
async function regenerate(
  { name, type }: CollectionSummary,
  site: SiteFiles,
  settings: SiteSettings,
): Promise<boolean> {
  const { log = silentLog } = settings;
  try {
    if (type === "project") {
      const { isListed } = await import("../generate/listed-projects.js");
      return isListed(familyOf(name)) && (await generateListed([name], settings)).length > 0;
    }
    const index = await readCollectionIndex(site, name).catch(() => undefined);
    const layouts: readonly string[] = index?.layouts ?? [];
    const specOnly = index !== undefined && ruleCoverage(index) === "none";
    await generateVersions([name], settings, {
      specOnly,
      catalog: layouts.includes("catalog"),
      types: index?.types !== undefined,
    });
    return true;
  } catch (error) {
    log.warn(`${name} is outdated or damaged, and cannot be generated again: ${describeError(error)}`);
    return false;
  }
}
