import { type Log, silentLog } from "../../base/log.js";
import { shownUrl } from "../../base/urls.js";
import type { Origin } from "../../indexes/indexes.js";
import type { SourceDocument } from "../../schema/types.js";
import { digestOf } from "../charts/archive.js";
import { crdsOfArchive } from "../charts/chart.js";
import { downloadChart, type ListedChart, listCharts } from "../charts/helm-repository.js";
import { listOciTags } from "../charts/oci.js";
import { downloadAsset } from "./assets.js";
import { declaresCrd, isGzip, isOci, NoCrds } from "./crd-files.js";
import { entryAt, GROUP_MARK, type ProjectEntry } from "./entry.js";
import { type GitTree, listRefs, withTree } from "./git.js";
import { crdsOfTree } from "./git-paths.js";

/** The files of one version that hold its CRDs. */
export interface Fetched {
  documents: SourceDocument[];
  projectOrigin?: Origin;
}

/** A git repository, a Helm repository or a registry. */
export interface Upstream {
  tags(): Promise<string[]>;
  fetch(tag: string, version: string): Promise<Fetched>;
  /** Where the "tags" are branches: the commit at which one stands today. */
  revision?(tag: string): Promise<string | undefined>;
}

export interface UpstreamSettings {
  /** Of a family, only the files of this API group are wanted. */
  group?: string | undefined;
  log?: Log;
}

export function openUpstream(entry: ProjectEntry, settings: UpstreamSettings): Upstream {
  const { git, chart = "", bundled } = entry;
  if (bundled !== undefined) return { tags: async () => [bundled], fetch: async () => ({ documents: [] }) };
  return git === undefined ? chartUpstream(entry, chart) : gitUpstream(entry, git, settings);
}

function gitUpstream(entry: ProjectEntry, remote: string, settings: UpstreamSettings): Upstream {
  const url = shownUrl(remote);
  const namespace = entry.branch === undefined ? "tags" : "heads";
  let listing: Promise<Map<string, string>> | undefined;
  const refs = (): Promise<Map<string, string>> => (listing ??= listRefs(remote, namespace));

  async function fetch(tag: string, version: string): Promise<Fetched> {
    const held = entryAt(entry, version);
    const read = async (tree: GitTree) => ({
      commit: tree.commit,
      documents: await filesOfTree(tree, held, `${url}@${tag}`, settings),
    });
    const needsTree = (held.path ?? held.openapi) !== undefined;
    const { commit, documents = [] } = needsTree ? await withTree(remote, tag, read, namespace) : {};
    const assets: SourceDocument[] = [];
    for (const each of [held.asset ?? []].flat()) assets.push(await downloadAsset(remote, each, { tag, version }));
    for (const asset of assets) documents.push(...(await crdsOfAsset(asset, held)));
    const digest = assets.length > 0 ? digestOf(...assets.map(({ bytes }) => bytes)) : undefined;
    return { documents, projectOrigin: { url, tag, commit, digest } };
  }

  const tags = async (): Promise<string[]> => [...(await refs()).keys()];
  return namespace === "tags" ? { tags, fetch } : { tags, fetch, revision: async (tag) => (await refs()).get(tag) };
}

async function filesOfTree(
  tree: GitTree,
  { path, values, openapi }: ProjectEntry,
  origin: string,
  { group, log = silentLog }: UpstreamSettings,
): Promise<SourceDocument[]> {
  const patterns = [path ?? []].flat().map((pattern) => pattern.replaceAll(GROUP_MARK, () => group ?? "*"));
  // Few groups are in all of a family's folders, so a pattern that matches nothing is no news.
  const settings = { origin, patterns, values, log: group === undefined ? log : silentLog };
  const documents = patterns.length > 0 ? await crdsOfTree(tree, settings) : [];
  if (openapi === undefined) return documents;
  const bytes = (await tree.read([openapi])).get(openapi);
  if (!bytes) throw new NoCrds(origin, `has no file at ${openapi}`);
  return [...documents, { origin: `${origin}/${openapi}`, bytes }];
}

async function crdsOfAsset(asset: SourceDocument, { values }: ProjectEntry): Promise<SourceDocument[]> {
  if (isGzip(asset.bytes)) return crdsOfArchive(asset, values);
  if (!declaresCrd(asset.bytes)) throw new NoCrds(asset.origin, "has no CustomResourceDefinition");
  return [asset];
}

function chartUpstream(entry: ProjectEntry, location: string): Upstream {
  let listing: Promise<ListedChart[]> | undefined;
  const charts = (): Promise<ListedChart[]> => (listing ??= listChartsAt(location, entry.chartName ?? entry.name));
  return {
    tags: async () => (await charts()).map(({ version }) => version),
    async fetch(tag, version) {
      const archive = await downloadChart((await charts()).find((chart) => chart.version === tag) as ListedChart);
      const projectOrigin = { url: shownUrl(location), tag, digest: digestOf(archive.bytes) };
      return { documents: await crdsOfArchive(archive, entryAt(entry, version).values), projectOrigin };
    },
  };
}

async function listChartsAt(location: string, chartName: string): Promise<ListedChart[]> {
  if (!isOci(location)) return listCharts(location, chartName);
  const address = location.replace(/\/+$/, "");
  return (await listOciTags(address)).map((version) => ({ version, url: `${address}:${version}` }));
}
