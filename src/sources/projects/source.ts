import { versionOf } from "../../api/versions.js";
import { shortDigest } from "../../base/digest.js";
import type { Log } from "../../base/log.js";
import { shownUrl } from "../../base/urls.js";
import { DownloadCache } from "../../io/cache.js";
import { cachedList } from "../cached-list.js";
import type { ReleaseSource, ReleaseSpec } from "../releases.js";
import { cacheFiles, readCachedFiles } from "./cached-files.js";
import type { ProjectEntry } from "./entry.js";
import { versionTags } from "./tags.js";
import { openUpstream, type UpstreamSettings } from "./upstreams.js";

export interface ProjectSource extends ReleaseSource {
  project: string;
  /** Changes with all that the entry says about which files are read. */
  entryDigest: string;
}

export interface ProjectSourceSettings {
  cache?: string;
  log?: Log;
}

export function openProjectSource(
  entry: ProjectEntry,
  settings: ProjectSourceSettings & UpstreamSettings = {},
): ProjectSource {
  const project = entry.name;
  const location = shownUrl(entry.git ?? entry.chart ?? project);
  const entryDigest = digestEntry(entry, location);
  const upstream = openUpstream(entry, settings);
  const cache = new DownloadCache(settings.cache);

  let listing: Promise<Map<string, string>> | undefined;
  const tags = (): Promise<Map<string, string>> => (listing ??= upstream.tags().then((all) => versionTags(entry, all)));

  const { list, lastList, remember } = cachedList(cache, entryDigest, async () => [...(await tags()).keys()]);

  /** What a tag holds is found in the cache without asking the source. A branch moves, so its commit is asked for. */
  async function cacheKey(name: string): Promise<string> {
    const revision = upstream.revision && (await upstream.revision((await tags()).get(name) ?? ""));
    return [entryDigest, name, revision ?? []].flat().join(" ");
  }

  async function load(name: string, { refetch = false } = {}): Promise<ReleaseSpec | undefined> {
    const key = await cacheKey(name);
    const cached = refetch ? undefined : readCachedFiles(cache, key);
    if (cached) return { ...cached, keep() {} };
    const tag = (await tags()).get(name);
    if (tag === undefined) return undefined;
    const fetched = await upstream.fetch(tag, versionOf(name));
    function keep(): void {
      cacheFiles(cache, key, fetched);
      remember(name);
    }
    return { ...fetched, keep };
  }
  return { project, entryDigest, location, hasFixedTags: !upstream.revision, list, lastList, load };
}

/** The later keys count only where they are given, so that what is cached for an entry without them stays of use. */
function digestEntry(entry: ProjectEntry, location: string): string {
  const { name, path, asset, tag, chartName, values, older, branch, within, openapi } = entry;
  const assets = [asset ?? []].flat().map(shownUrl);
  const later = (older ?? branch ?? within ?? openapi) === undefined ? [] : [older, branch, within, openapi];
  return shortDigest(JSON.stringify([name, location, path, assets, tag, chartName, values, ...later]));
}
