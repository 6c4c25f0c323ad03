import { pickOne } from "../api/versions.js";
import { Failure } from "../base/errors.js";
import { isRecord, parseJson } from "../base/json.js";
import { isUrl } from "../base/urls.js";
import { requireCollection, versionSelector } from "../indexes/find-collection.js";
import { type CollectionSummary, ROOT_INDEX, type RootIndex, type SiteFile } from "../indexes/indexes.js";
import { readListed, readRootIndex, type SiteFiles } from "../indexes/site-files.js";
import { openSite } from "../site/read.js";
import { chooseSteps, type SiteSettings } from "./steps.js";

// How `diff` and `explain` get at the collections that they are given.

export interface OpenedSite {
  site: SiteFiles;
  root: RootIndex;
}

/** The site, once it has the releases and versions among `names`, if it may generate them. */
export async function siteWith(names: readonly string[], settings: SiteSettings): Promise<OpenedSite> {
  // This refuses a range before anything is read.
  for (const name of names) pickOne(name, []);
  let site: SiteFiles = openSite(settings.site, settings);
  if (settings.generate && !isUrl(settings.site)) {
    const versions = names.filter(versionSelector);
    // Nothing is downloaded for a command that is bound to fail.
    for (const name of names.filter((each) => !versions.includes(each)))
      findCollection({ site, root: await readRootIndex(site) }, name);
    for (const version of versions) ({ site } = await chooseSteps({ ...settings, version, with: undefined }));
  }
  return { site, root: await readRootIndex(site) };
}

export function findCollection({ site, root }: OpenedSite, name: string): CollectionSummary {
  return requireCollection(root, name, site.locate(ROOT_INDEX));
}

/** The parsed content of a file that an index names. */
export async function readListedFile(site: SiteFiles, file: SiteFile): Promise<unknown> {
  const origin = site.locate(file.path);
  const bytes = await readListed(site, file);
  const content = parseJson(bytes, origin);
  if (!isRecord(content) || (content.formatVersion ?? 1) !== 1)
    throw new Failure(origin, "has a format that this kubeschemas does not read, so upgrade it");
  return content;
}
