import { sha256 } from "../digest.js";
import { Failure, UsageError } from "../errors.js";
import { isRecord, parseJson } from "../json.js";
import type { Log } from "../log.js";
import { LATEST, MASTER, noSuchRelease, parseSelector, type Selector, selectReleases } from "../release-names.js";
import type { Outline } from "../render/outline.js";
import { type CollectionIndex, type CollectionSummary, ROOT_INDEX, type RootIndex } from "../site/format.js";
import { isUrl, openSite, readCollectionIndex, readRequired, readRootIndex, type SiteReader } from "../site/read.js";
import type { SourceSettings } from "../sources/releases.js";
import type { Difference } from "./changes.js";
import { compareCollections } from "./compare.js";

export interface DiffOptions extends SourceSettings {
  /** A folder or a URL. */
  site: string;
  /** Each is a collection's name, an alias, or a release as `1.33` or `1.33.12`. */
  from: string;
  to: string;
  /** Build a release that the site's folder lacks into it. */
  generate?: boolean;
  log?: Log;
}

/** What `diff` does. */
export async function diffCollections(options: DiffOptions): Promise<Difference> {
  const names = [options.from, options.to];
  const releases = names.filter((name) => releaseSelector(name));
  const site = openSite(options.site);
  if (options.generate && !isUrl(options.site)) await generateMissing(site, names, releases, options);

  const root = await readRootIndex(site);
  const find = (name: string): CollectionSummary => {
    const found = findCollection(root, name);
    if (!found) throw new Failure(site.locate(ROOT_INDEX), whyAbsent(root, name));
    return found;
  };
  return compareCollections(find(options.from), find(options.to), {
    index: (name) => readCollectionIndex(site, name),
    outline: (index) => readOutline(site, index),
  });
}

/** Undefined for the name of a CRD set or a cluster. */
function releaseSelector(name: string): Selector | undefined {
  if (name !== LATEST && name !== MASTER && !/^v?\d+(\.\d+|$)|^[<>=~^*]/.test(name)) return undefined;
  const selector = parseSelector(name);
  if (selector.type === "every") throw new UsageError(`"${name}" is a range: diff compares one release with one other`);
  return selector;
}

function findCollection(root: RootIndex, name: string): CollectionSummary | undefined {
  const selector = releaseSelector(name);
  const [tag] = selector ? selectReleases(selector, namesOf(root)) : [name];
  return root.collections.find((collection) => collection.name === tag);
}

const namesOf = (root: RootIndex): string[] => root.collections.map(({ name }) => name);

function whyAbsent(root: RootIndex, name: string): string {
  const selector = releaseSelector(name);
  if (selector) return noSuchRelease(selector, namesOf(root));
  const others = root.collections.filter(({ type }) => type !== "release").map((collection) => collection.name);
  return `no collection "${name}"; it has ${others.length > 0 ? others.join(", ") : "only releases"}`;
}

async function generateMissing(
  site: SiteReader,
  names: readonly string[],
  releases: readonly string[],
  options: DiffOptions,
): Promise<void> {
  const root = (await site.read(ROOT_INDEX)) && (await readRootIndex(site));
  const missing = names.filter((name) => !root || !findCollection(root, name));
  // Nothing is downloaded for a comparison that is bound to fail.
  if (missing.length === 0 || missing.some((name) => !releases.includes(name))) return;

  options.log?.progress(`generating ${missing.join(" and ")} into ${options.site}`);
  const { generateReleases } = await import("../build/generate.js");
  for (const outcome of await generateReleases({ ...options, out: options.site, versions: missing })) {
    if (outcome.status === "failed") throw new Error(outcome.error);
  }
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
