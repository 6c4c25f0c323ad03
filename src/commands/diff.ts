import { sha256 } from "../base/digest.js";
import { Failure, UsageError } from "../base/errors.js";
import { isRecord, parseJson } from "../base/json.js";
import { isUrl } from "../base/urls.js";
import type { Difference } from "../diff/changes.js";
import { compareCollections } from "../diff/compare.js";
import { type CollectionIndex, type CollectionSummary, ROOT_INDEX, type RootIndex } from "../model/indexes.js";
import { readCollectionIndex, readRequired, readRootIndex } from "../model/site-files.js";
import type { Outline } from "../model/types.js";
import { noSuchRelease, picksSeveral, releaseSelector, type Selector, selectReleases } from "../model/versions.js";
import { openSite, type SiteReader } from "../site/read.js";
import { chooseSteps, type SiteSettings } from "./validate/steps.js";

export interface DiffOptions extends Omit<SiteSettings, "version"> {
  /** Each is a collection's name, an alias, or a release as `1.33` or `1.33.12`. */
  from: string;
  to: string;
}

/** What `diff` does. */
export async function diffCollections(options: DiffOptions): Promise<Difference> {
  const site = await siteFor([options.from, options.to], options);
  const root = await readRootIndex(site);
  return compareCollections(findCollection(site, root, options.from), findCollection(site, root, options.to), {
    index: (name) => readCollectionIndex(site, name),
    outline: (index) => readOutline(site, index),
  });
}

async function siteFor(names: readonly string[], options: DiffOptions): Promise<SiteReader> {
  const releases = names.filter((name) => oneRelease(name));
  let site = openSite(options.site);
  if (!options.generate || isUrl(options.site)) return site;
  // Nothing is downloaded for a comparison that is bound to fail.
  for (const name of names) if (!releases.includes(name)) findCollection(site, await readRootIndex(site), name);
  for (const version of releases) ({ site } = await chooseSteps({ ...options, version }));
  return site;
}

/** Undefined for the name of a CRD set or a cluster. */
function oneRelease(name: string): Selector | undefined {
  const selector = releaseSelector(name);
  if (selector && picksSeveral(selector))
    throw new UsageError(`"${name}" is a range: diff compares one release with one other`);
  return selector;
}

function findCollection(site: SiteReader, { collections }: RootIndex, name: string): CollectionSummary {
  const [selector, names] = [oneRelease(name), collections.map((collection) => collection.name)];
  const [wanted] = selector ? selectReleases(selector, names) : [name];
  const found = collections.find((collection) => collection.name === wanted);
  if (found) return found;
  const others = collections.filter(({ type }) => type !== "release").map((collection) => collection.name);
  throw new Failure(
    site.locate(ROOT_INDEX),
    selector
      ? noSuchRelease(selector, names)
      : `no collection "${name}"; it has ${others.join(", ") || "only releases"}`,
  );
}

async function readOutline(site: SiteReader, { outline: file }: CollectionIndex): Promise<Outline> {
  const [bytes, origin] = [await readRequired(site, file.path), site.locate(file.path)];
  const outline = parseJson(bytes, origin);
  if (sha256(bytes) !== file.sha256)
    throw new Failure(origin, "is not the file that its index names; verify tells more");
  if (!isRecord(outline) || outline.formatVersion !== 1)
    throw new Failure(origin, "has a format that this kubeschemas does not read, so upgrade it");
  return outline as unknown as Outline;
}
