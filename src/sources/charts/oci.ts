import * as v from "valibot";
import { Failure } from "../../base/errors.js";
import { parseJson } from "../../base/json.js";
import { shownUrl } from "../../base/urls.js";
import type { SourceDocument } from "../../schema/types.js";
import { newestOf } from "../projects/tags.js";
import { Registry } from "./registry.js";
import { ChartFault, ChartStore } from "./store.js";

const MANIFEST_TYPES = ["application/vnd.oci.image.manifest.v1+json", "application/vnd.oci.image.index.v1+json"];
const CHART_TYPES = ["application/vnd.cncf.helm.chart.content.v1.tar+gzip", "application/tar+gzip"];
const PAGE_SIZE = 1000;
const MOST_TAGS = 100_000;
const MOST_MANIFESTS = 50;

const Descriptor = v.object({ mediaType: v.string(), digest: v.pipe(v.string(), v.regex(/^\w+:[0-9a-f]+$/)) });
const ManifestSchema = v.object({
  layers: v.optional(v.array(Descriptor)),
  manifests: v.optional(v.array(Descriptor)),
});
const TagsSchema = v.object({ tags: v.nullable(v.array(v.string())) });

const ADDRESS = /^oci:\/\/(?:(.+)@)?([^/@]+)\/([\w./-]+?)\/?(?::([\w.+-]+))?(?:@(sha256:[0-9a-f]+))?$/i;

function open(address: string): { origin: string; registry: Registry; reference: string | undefined } {
  const origin = shownUrl(address);
  const [, login, host, repository, tag, digest] = ADDRESS.exec(address) ?? [];
  if (!host || !repository) throw new Failure(origin, "is no chart's address: write oci://REGISTRY/PATH/CHART");
  // A tag cannot hold the + of a version, so helm writes _ for it.
  const reference = digest ?? tag?.replaceAll("+", "_");
  return { origin, registry: new Registry(origin, host, repository, login), reference };
}

/** The versions of `oci://REGISTRY/PATH/CHART`, and its other tags. */
export async function listOciTags(address: string): Promise<string[]> {
  const { origin, registry } = open(address);
  const tags = new Set<string>();
  for (let path: string | undefined = `tags/list?n=${PAGE_SIZE}`; path; ) {
    const answer = await registry.get(path);
    if (!answer) throw new ChartFault(origin, "the registry has no such chart");
    const body = parseJson(answer.body, origin);
    if (!v.is(TagsSchema, body)) throw new Failure(origin, "the registry did not answer with a list of tags");
    const page = body.tags ?? [];
    const hasNews = page.some((tag) => !tags.has(tag));
    for (const tag of page) tags.add(tag);
    if (tags.size > MOST_TAGS) throw new Failure(origin, `has more tags than the limit of ${MOST_TAGS}`);
    const next = hasNews ? nextPage(answer.headers.link, page) : undefined;
    path = next && registry.linked(next, path);
  }
  return [...tags].map((tag) => tag.replaceAll("_", "+"));
}

/** A server may cut a page short and link to the rest. An old one sends no link, even after a full page. */
function nextPage(link: string | undefined, page: readonly string[]): string | undefined {
  const next = /<([^>]+)>\s*;\s*rel="?next/.exec(link ?? "")?.[1];
  return next ?? (page.length === PAGE_SIZE ? `?n=${PAGE_SIZE}&last=${page.at(-1)}` : undefined);
}

/** The address with `tag`, unless it has a tag or a digest already. */
export function withTag(address: string, tag: string): string {
  return open(address).reference === undefined ? `${address.replace(/\/$/, "")}:${tag}` : address;
}

/** The registry has the chart's name or not, but not this tag or digest. */
export class NoSuchTag extends ChartFault {}

/** A chart's archive. An address without a tag or a digest means its newest version. */
export async function pullChart(address: string, store = new ChartStore()): Promise<SourceDocument> {
  const { origin, registry, reference } = open(address);
  if (reference === undefined) {
    const newest = newestOf(await listOciTags(address));
    if (!newest) throw new ChartFault(origin, "has no tag that is a stable version: name one, as in CHART:TAG");
    return pullChart(withTag(address, newest), store);
  }

  async function readManifest(name: string): Promise<v.InferOutput<typeof ManifestSchema>> {
    async function fetch(): Promise<Buffer> {
      const answer = await registry.get(`manifests/${name}`, { headers: { accept: MANIFEST_TYPES.join(", ") } });
      if (!answer) throw new NoSuchTag(origin, "the registry has no such chart or tag");
      return answer.body;
    }
    const bytes = name.startsWith("sha256:") ? (await store.byDigest(origin, name, fetch)).bytes : await fetch();
    const manifest = parseJson(bytes, origin);
    if (!v.is(ManifestSchema, manifest)) throw new Failure(origin, "the registry did not answer with a manifest");
    return manifest;
  }

  // An index may list images and attestations before the chart.
  const names = new Set([reference]);
  for (const name of names) {
    const { layers = [], manifests = [] } = await readManifest(name);
    const layer = layers.find(({ mediaType }) => CHART_TYPES.includes(mediaType));
    if (layer) return store.byDigest(origin, layer.digest, () => readBlob(registry, layer.digest, origin));
    for (const { digest } of manifests) if (names.size < MOST_MANIFESTS) names.add(digest);
  }
  throw new Failure(origin, "is no Helm chart");
}

async function readBlob(registry: Registry, digest: string, origin: string): Promise<Buffer> {
  const blob = await registry.get(`blobs/${digest}`, { raw: true });
  if (!blob) throw new ChartFault(origin, `the registry lacks the chart's content, ${digest}`);
  return blob.body;
}
