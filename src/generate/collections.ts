import { noSuchRelease, pickOne, projectOf, projectSelector, releaseSelector } from "../api/versions.js";
import { sha256 } from "../base/digest.js";
import { Failure } from "../base/errors.js";
import { isRecord, parseJson } from "../base/json.js";
import { nearest } from "../base/spelling.js";
import { isUrl } from "../base/urls.js";
import { type CollectionSummary, ROOT_INDEX, type RootIndex, type SiteFile } from "../indexes/indexes.js";
import { readRequired, readRootIndex, type SiteFiles } from "../indexes/site-files.js";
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
  let site: SiteFiles = openSite(settings.site);
  if (settings.generate && !isUrl(settings.site)) {
    const versions = names.filter((name) => projectSelector(name) ?? releaseSelector(name));
    // Nothing is downloaded for a command that is bound to fail.
    for (const name of names.filter((each) => !versions.includes(each)))
      findCollection({ site, root: await readRootIndex(site) }, name);
    for (const version of versions) ({ site } = await chooseSteps({ ...settings, version, with: undefined }));
  }
  return { site, root: await readRootIndex(site) };
}

export function findCollection({ site, root }: OpenedSite, name: string): CollectionSummary {
  const names = root.collections.map((collection) => collection.name);
  const wanted = pickOne(name, names);
  const found = root.collections.find((collection) => collection.name === wanted);
  if (found) return found;
  const selector = projectSelector(name) ?? releaseSelector(name);
  throw new Failure(site.locate(ROOT_INDEX), selector ? noSuchRelease(selector, names) : noCollection(name, root));
}

const NAMES_LISTED = 10;

function noCollection(name: string, { collections }: RootIndex): string {
  const others = collections.filter(({ type }) => type !== "release");
  const names = [...new Set(others.map((each) => projectOf(each.name) ?? each.name))];
  const meant = nearest(name, names);
  if (meant) return `no collection "${name}"; did you mean ${meant}?`;
  const listed = names.slice(0, NAMES_LISTED).join(", ") + (names.length > NAMES_LISTED ? " and more" : "");
  return `no collection "${name}"; it has ${listed || "only releases"}`;
}

/** The parsed content of a file that an index names. */
export async function readListedFile(site: SiteFiles, file: SiteFile): Promise<unknown> {
  const origin = site.locate(file.path);
  const bytes = await readRequired(site, file.path);
  const content = parseJson(bytes, origin);
  if (sha256(bytes) !== file.sha256)
    throw new Failure(origin, "is not the file that its index names; verify tells more");
  if (!isRecord(content) || (content.formatVersion ?? 1) !== 1)
    throw new Failure(origin, "has a format that this kubeschemas does not read, so upgrade it");
  return content;
}
