import { versionOf } from "../../api/versions.js";
import { shortDigest } from "../../base/digest.js";
import { Failure } from "../../base/errors.js";
import { type Log, silentLog } from "../../base/log.js";
import { decodeText } from "../../base/text.js";
import { shownUrl } from "../../base/urls.js";
import type { Origin } from "../../indexes/indexes.js";
import { DownloadCache } from "../../io/cache.js";
import type { SourceDocument } from "../../schema/types.js";
import { cachedList } from "../cached-list.js";
import { digestOf } from "../charts/archive.js";
import { crdsOfArchive } from "../charts/chart.js";
import { downloadChart, type ListedChart, listCharts } from "../charts/helm-repository.js";
import { listOciTags } from "../charts/oci.js";
import type { ReleaseSource, ReleaseSpec } from "../releases.js";
import { downloadAsset } from "./assets.js";
import { declaresCrd, isGzip, isOci } from "./crd-files.js";
import type { ProjectEntry } from "./entry.js";
import { listTags, withTree } from "./git.js";
import { crdsOfTree } from "./git-paths.js";
import { tagsByName } from "./tags.js";

export interface ProjectSource extends ReleaseSource {
  project: string;
  /** Changes with all that the entry says about which files are read. */
  entryDigest: string;
}

export interface ProjectSourceSettings {
  cache?: string;
  log?: Log;
}

/** The files of one version that hold its CRDs. */
interface Fetched {
  documents: SourceDocument[];
  projectOrigin: Origin;
}

/** A git repository, a Helm repository or a registry. */
interface Upstream {
  tags(): Promise<string[]>;
  fetch(tag: string, version: string): Promise<Fetched>;
}

export function openProjectSource(entry: ProjectEntry, settings: ProjectSourceSettings = {}): ProjectSource {
  const { name: project, git, chart = "", path, asset, tag: form, chartName, values } = entry;
  const location = shownUrl(git ?? chart);
  const assets = [asset ?? []].flat().map(shownUrl);
  const entryDigest = shortDigest(JSON.stringify([project, location, path, assets, form, chartName, values]));
  const upstream = git === undefined ? chartUpstream(entry, chart) : gitUpstream(entry, git, settings.log ?? silentLog);
  const cache = new DownloadCache(settings.cache);

  let listing: Promise<Map<string, string>> | undefined;
  const tags = (): Promise<Map<string, string>> =>
    (listing ??= upstream.tags().then((all) => tagsByName(project, all, form)));

  const { list, lastList, remember } = cachedList(cache, entryDigest, async () => [...(await tags()).keys()]);

  async function load(name: string, { refetch = false } = {}): Promise<ReleaseSpec | undefined> {
    const key = `project 1 ${entryDigest} ${name}`;
    const cached = refetch ? undefined : cache.get(key);
    if (cached) return { ...decodeFetched(cached.body), keep() {} };
    const tag = (await tags()).get(name);
    if (tag === undefined) return undefined;
    const fetched = await upstream.fetch(tag, versionOf(name));
    function keep(): void {
      cache.set(key, { body: encodeFetched(fetched) });
      remember(name);
    }
    return { ...fetched, keep };
  }
  return { project, entryDigest, location, hasFixedTags: true, list, lastList, load };
}

function gitUpstream({ path, asset, values }: ProjectEntry, remote: string, log: Log): Upstream {
  const url = shownUrl(remote);

  function readPaths(tag: string): Promise<{ commit: string; documents: SourceDocument[] }> {
    const settings = { origin: `${url}@${tag}`, patterns: [path ?? []].flat(), values, log };
    return withTree(remote, tag, async (tree) => ({
      commit: tree.commit,
      documents: await crdsOfTree(tree, settings),
    }));
  }

  async function crdsOfAsset(file: SourceDocument): Promise<SourceDocument[]> {
    if (isGzip(file.bytes)) return crdsOfArchive(file, values);
    if (!declaresCrd(file.bytes)) throw new Failure(file.origin, "has no CustomResourceDefinition");
    return [file];
  }

  async function fetch(tag: string, version: string): Promise<Fetched> {
    const { commit, documents = [] } = path === undefined ? {} : await readPaths(tag);
    const files: SourceDocument[] = [];
    for (const each of [asset ?? []].flat()) files.push(await downloadAsset(remote, each, { tag, version }));
    for (const file of files) documents.push(...(await crdsOfAsset(file)));
    const digest = files.length > 0 ? digestOf(...files.map(({ bytes }) => bytes)) : undefined;
    return { documents, projectOrigin: { url, tag, commit, digest } };
  }
  return { tags: () => listTags(remote), fetch };
}

function chartUpstream({ name, chartName = name, values }: ProjectEntry, location: string): Upstream {
  let listing: Promise<ListedChart[]> | undefined;
  const charts = (): Promise<ListedChart[]> => (listing ??= listChartsAt(location, chartName));
  return {
    tags: async () => (await charts()).map(({ version }) => version),
    async fetch(tag) {
      const archive = await downloadChart((await charts()).find(({ version }) => version === tag) as ListedChart);
      const projectOrigin = { url: shownUrl(location), tag, digest: digestOf(archive.bytes) };
      return { documents: await crdsOfArchive(archive, values), projectOrigin };
    },
  };
}

async function listChartsAt(location: string, chartName: string): Promise<ListedChart[]> {
  if (!isOci(location)) return listCharts(location, chartName);
  const address = location.replace(/\/+$/, "");
  return (await listOciTags(address)).map((version) => ({ version, url: `${address}:${version}` }));
}

function encodeFetched({ documents, projectOrigin }: Fetched): Buffer {
  const texts = documents.map(({ origin, bytes }) => ({ origin, text: decodeText(bytes) }));
  return Buffer.from(JSON.stringify({ projectOrigin, texts }));
}

function decodeFetched(body: Buffer): Fetched {
  const { projectOrigin, texts }: { projectOrigin: Origin; texts: { origin: string; text: string }[] } = JSON.parse(
    body.toString(),
  );
  return { projectOrigin, documents: texts.map(({ origin, text }) => ({ origin, bytes: Buffer.from(text) })) };
}
