import { existsSync, readdirSync } from "node:fs";
import { basename, join } from "node:path";
import { gunzipSync } from "node:zlib";
import { MASTER, parseTag } from "../api/versions.js";
import { at, Failure } from "../base/errors.js";
import { isRecord, parseJson } from "../base/json.js";
import { isUrl, joinUrl, shownUrl } from "../base/urls.js";
import type { Origin } from "../indexes/indexes.js";
import { DownloadCache } from "../io/cache.js";
import { readLocalDocument } from "../io/local-file.js";
import { packageFile } from "../io/package-info.js";
import type { SourceDocument } from "../schema/types.js";
import { cachedList } from "./cached-list.js";
import { listGitTags } from "./git-tags.js";
import { downloadPublic, GITHUB_FILES, GITHUB_REMOTE } from "./github.js";

/** The documents of one release, or of one version of a project. */
export interface ReleaseSpec {
  documents: SourceDocument[];
  projectOrigin?: Origin;
  /** Caches them. Called once they have proved to be a spec, so that an error page is never kept. */
  keep(): void;
}

/** What has versions: Kubernetes or a project. Its tags are names of collections: `v1.33.12`, `cert-manager@1.18.2`. */
export interface ReleaseSource {
  /** Absent for Kubernetes. */
  project?: string;
  /** The folder or URL, to name in a message. */
  location: string;
  /** Whether a tag's content is fixed, so that a built one need not be read again. */
  hasFixedTags: boolean;
  /** Sets what is built from it apart from the real tag. */
  isSnapshot?: boolean;
  /** Its tags, and `master` if it has that. */
  list(): Promise<string[]>;
  /** What `list` gave when it last answered, and the tags that have been cached since. */
  lastList?(): string[] | undefined;
  /** Undefined if it has no spec under that name. */
  load(tag: string, options?: { refetch?: boolean }): Promise<ReleaseSpec | undefined>;
}

export interface SourceSettings {
  /** A folder or URL that holds `<tag>/api/…`. GitHub by default. */
  source?: string;
  /** The git repository to ask for tags, if not the source's URL. */
  remote?: string;
  cache?: string;
}

const OPENAPI_V2 = "api/openapi-spec/swagger.json";
const OPENAPI_V3 = "api/openapi-spec/v3";
const SWAGGER_12 = "api/swagger-spec";
const V3_GROUP_VERSION = /^(api|apis__[^_]+)__[^_]+_openapi\.json$/;

const SNAPSHOT_FOLDER = "pipeline/snapshot";
export const snapshotFile = (tag: string): string => `${SNAPSHOT_FOLDER}/${tag}.json.gz`;

export function openReleaseSource({ source, remote, cache }: SourceSettings): ReleaseSource {
  if (source !== undefined && !isUrl(source)) return folderSource(source);
  const base = (source ?? GITHUB_FILES).replace(/\/+$/, "");
  return urlSource(base, remote ?? (base === GITHUB_FILES ? GITHUB_REMOTE : base), new DownloadCache(cache));
}

/** The releases that ship with the package. */
export function snapshotSource(): ReleaseSource {
  const location = packageFile(SNAPSHOT_FOLDER);
  const list = async (): Promise<string[]> => readdirSync(location).map((file) => basename(file, ".json.gz"));
  return {
    location,
    hasFixedTags: false,
    isSnapshot: true,
    list,
    async load(tag) {
      if (!(await list()).includes(tag)) return undefined;
      const { origin, bytes } = readLocalDocument(packageFile(snapshotFile(tag)));
      return { documents: [{ origin, bytes: gunzipSync(bytes) }], keep() {} };
    },
  };
}

function folderSource(folder: string): ReleaseSource {
  return {
    location: folder,
    hasFixedTags: false,
    list: async () => at(folder, () => readdirSync(folder)).filter((name) => name === MASTER || parseTag(name)),
    async load(tag) {
      const read = async (path: string): Promise<SourceDocument | undefined> =>
        existsSync(join(folder, tag, path)) ? readLocalDocument(join(folder, tag, path)) : undefined;
      const whole = await read(OPENAPI_V2);
      const documents = whole
        ? [whole]
        : (readV3Folder(join(folder, tag, OPENAPI_V3)) ?? (await readSwagger12Files(read)));
      return documents && { documents, keep() {} };
    },
  };
}

function readV3Folder(folder: string): SourceDocument[] | undefined {
  const names = existsSync(folder) ? readdirSync(folder).filter((name) => V3_GROUP_VERSION.test(name)) : [];
  return names.length > 0 ? names.sort().map((name) => readLocalDocument(join(folder, name))) : undefined;
}

function urlSource(base: string, remote: string, cache: DownloadCache): ReleaseSource {
  const location = shownUrl(base).replace(/\/+$/, "");
  const { list, lastList, remember } = cachedList(cache, shownUrl(remote), async () => {
    const tags = await listGitTags(remote);
    return [...tags.filter((tag) => parseTag(tag)?.major), MASTER];
  });
  return {
    location,
    hasFixedTags: true,
    list,
    lastList,
    async load(tag, { refetch = false } = {}) {
      const toKeep: (() => void)[] = [() => remember(tag)];
      const read = async (path: string): Promise<SourceDocument | undefined> => {
        const origin = `${location}/${tag}/${path}`;
        const cached = refetch ? undefined : cache.get(origin);
        if (cached && tag !== MASTER) return { origin, bytes: cached.body };
        const headers = cached?.etag ? { "if-none-match": cached.etag } : undefined;
        const answer = await downloadPublic(joinUrl(base, `${tag}/${path}`), {
          headers,
          accept: headers ? [304, 404] : [404],
        });
        if (answer.status === 404) return undefined;
        if (answer.status === 304 && cached) return { origin, bytes: cached.body };
        toKeep.push(() => cache.set(origin, answer));
        return { origin, bytes: answer.body };
      };
      const number = parseTag(tag);
      const whole = number?.major === 1 && number.minor < 5 ? null : await read(OPENAPI_V2);
      const documents = whole === null ? await readSwagger12Files(read) : whole && [whole];
      return documents && { documents, keep: () => toKeep.map((keep) => keep()) };
    },
  };
}

/** Before 1.5 a release has one file for each group/version, and a list of them. */
async function readSwagger12Files(
  read: (path: string) => Promise<SourceDocument | undefined>,
): Promise<SourceDocument[] | undefined> {
  const listing = await read(`${SWAGGER_12}/resourceListing.json`);
  if (!listing) return undefined;
  const parsed = parseJson(listing.bytes, listing.origin);
  if (!isRecord(parsed) || !Array.isArray(parsed.apis)) throw new Failure(listing.origin, "lists no APIs");

  const documents: SourceDocument[] = [];
  for (const api of parsed.apis) {
    const [, group, version] = /^\/(?:api|apis\/(\w[\w.-]*))\/(v\d\w*)$/.exec(String(api?.path)) ?? [];
    if (!version) continue;
    // The first releases with groups named a file by its version alone.
    const document =
      (group && (await read(`${SWAGGER_12}/${group}_${version}.json`))) ||
      ((!group || version !== "v1") && (await read(`${SWAGGER_12}/${version}.json`)));
    if (!document) throw new Failure(listing.origin, `lists ${api.path}, whose file is missing`);
    documents.push(document);
  }
  return documents;
}
