import pLimit from "p-limit";
import { apiVersionOf } from "../../api/kind-name.js";
import { shortDigest } from "../../base/digest.js";
import { describeError, Failure } from "../../base/errors.js";
import { parseExactJson, stringifyJson } from "../../base/json.js";
import type { Log } from "../../base/log.js";
import type { CustomKind } from "../../convert/crd/custom-kind.js";
import { findKinds } from "../../convert/openapi/kinds.js";
import { isKubernetesType } from "../../convert/served/aggregated.js";
import { readServedDocument, type ServedDocument } from "../../convert/served/convert.js";
import type { DownloadCache } from "../../io/cache.js";
import { reachableFrom, referenceGraph } from "../../schema/references.js";
import type { Gvk, SourceDocument } from "../../schema/types.js";
import type { Connection } from "./connection.js";
import { readCrdObjects } from "./crd-objects.js";
import { type GroupDocument, listApiVersions, listGroupDocuments, mayBeBuiltIn, serverRelease } from "./discovery.js";

export interface ClusterContent {
  release?: string;
  documents: ServedDocument[];
  crds: CustomKind[];
  /** Why each of these apiVersions could not be read. */
  unavailable: Map<string, string>;
  digest: string;
}

type Digested = ServedDocument & { digest: string };

type Unavailable = ClusterContent["unavailable"];

const DOWNLOADS_AT_ONCE = 6;

/** Reads all that a cluster serves. A group that fails does not stop the others. */
export async function readCluster(server: Connection, cache: DownloadCache, log: Log): Promise<ClusterContent> {
  const release = await serverRelease(server);
  const groups = await listGroupDocuments(server);
  const v2 = groups ? undefined : await readV2(server);
  const { kinds: crds, isWhole } = await readCrdObjects(server, log);
  const unavailable: Unavailable = new Map();

  const ofCrds = new Set(crds.map(apiVersionOf));
  const needed = (groups ?? []).filter(
    ({ apiVersion }) => !isWhole || !ofCrds.has(apiVersion) || mayBeBuiltIn(apiVersion),
  );
  const documents = v2 ? [v2] : await eachGroup(needed, unavailable, (group) => readGroup(server, group, cache));

  const described = new Set([...ofCrds, ...(groups?.map(({ apiVersion }) => apiVersion) ?? apiVersionsIn(documents))]);
  const missing = await answeringGroups(server, described, unavailable);
  // Older servers describe some groups, such as apiregistration.k8s.io, only in OpenAPI v2.
  const rest = groups && missing.length > 0 ? await readV2(server).catch(() => undefined) : undefined;
  if (rest) documents.push(restrictedTo(rest, missing));
  const found = rest ? apiVersionsIn([rest]) : [];
  for (const apiVersion of missing.filter((each) => !found.includes(each)))
    log.warn(`${server.url}: ${apiVersion} publishes no schemas`);

  const digest = shortDigest(...documents.map((document) => document.digest), stringifyJson([crds, missing]));
  return { release, documents, crds, unavailable: new Map([...unavailable].sort()), digest };
}

/** The results for the groups that give one. Those that fail are noted in `unavailable`. */
async function eachGroup<Group extends { apiVersion: string }, T>(
  groups: readonly Group[],
  unavailable: Unavailable,
  work: (group: Group) => Promise<T | undefined>,
): Promise<T[]> {
  const results = await pLimit(DOWNLOADS_AT_ONCE).map(groups, (group) =>
    work(group).catch((error) => void unavailable.set(group.apiVersion, describeError(error))),
  );
  return results.filter((result) => result !== undefined) as T[];
}

/** The apiVersions that are served, but not `described`. An aggregated API that never came up fails here. */
async function answeringGroups(
  server: Connection,
  described: ReadonlySet<string>,
  unavailable: Unavailable,
): Promise<string[]> {
  const others = (await listApiVersions(server)).filter((apiVersion) => !described.has(apiVersion));
  const ask = async ({ apiVersion }: { apiVersion: string }) =>
    (await server.get(`/apis/${apiVersion}`, [403, 404])) && apiVersion;
  return eachGroup(
    others.map((apiVersion) => ({ apiVersion })),
    unavailable,
    ask,
  );
}

function restrictedTo(document: Digested, apiVersions: readonly string[]): Digested {
  const { definitions, endpoints } = document.typed;
  const isWanted = (kind: Gvk): boolean => apiVersions.includes(apiVersionOf(kind));
  const roots = findKinds(definitions, endpoints)
    .filter(isWanted)
    .map((kind) => kind.definition);
  const used = reachableFrom(roots, referenceGraph(definitions));
  const typed = { definitions: new Map([...definitions].filter(([name]) => used.has(name))), endpoints };
  return { ...document, typed, custom: document.custom.filter(isWanted) };
}

const parsed = (source: SourceDocument): Digested => ({
  ...readServedDocument(parseExactJson(source), source.origin),
  digest: shortDigest(source.bytes),
});

async function readV2(server: Connection): Promise<Digested> {
  // Before 1.10 it had another name.
  const source = (await server.get("/openapi/v2", [404])) ?? (await server.get("/swagger.json", [404]));
  if (!source) throw new Failure(server.url, "serves no OpenAPI document; is it a Kubernetes API server?");
  return parsed(source);
}

/**
 * Takes a document from the cache while its hash is the same. An aggregated API that dies keeps its hash,
 * so its copy counts only if the group still answers.
 */
async function readGroup(
  server: Connection,
  { apiVersion, path, hash }: GroupDocument,
  cache: DownloadCache,
): Promise<Digested> {
  const origin = server.url + path.replace(/\?.*/, "");
  const cached = hash ? cache.get(origin) : undefined;
  if (cached && cached.etag === hash) {
    const document = parsed({ origin, bytes: cached.body });
    const isAggregated = ![...document.typed.definitions.keys()].every(isKubernetesType);
    if (!isAggregated || (await server.get(`/apis/${apiVersion}`, [403, 404]))) return document;
  }
  const source = await server.get(path, [404]);
  if (!source) throw new Failure(origin, "is listed, but HTTP 404 Not Found");
  const document = parsed(source);
  if (hash) cache.set(origin, { body: Buffer.from(source.bytes), etag: hash });
  return document;
}

function apiVersionsIn(documents: readonly ServedDocument[]): string[] {
  return documents.flatMap(({ typed, custom }) =>
    [...findKinds(typed.definitions, typed.endpoints), ...custom].map(apiVersionOf),
  );
}
