import pLimit from "p-limit";
import type { CustomKind } from "../crd/custom-kind.js";
import { shortDigest } from "../digest.js";
import { describeError, Failure } from "../errors.js";
import { stringifyJson } from "../json.js";
import type { Log } from "../log.js";
import { findKinds } from "../model/kinds.js";
import { apiVersionOf, type SourceDocument } from "../model/types.js";
import type { DownloadCache } from "../sources/cache.js";
import { parseExactJson } from "../yaml/exact-json.js";
import { isKubernetesType } from "./aggregated.js";
import type { Connection } from "./connection.js";
import { readServedDocument, type ServedDocument } from "./convert.js";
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

const DOWNLOADS_AT_ONCE = 6;

/** Reads all that a cluster serves. A group that fails does not stop the others. */
export async function readCluster(server: Connection, cache: DownloadCache, log: Log): Promise<ClusterContent> {
  const release = await serverRelease(server);
  const groups = await listGroupDocuments(server);
  const whole = groups ? undefined : await readV2(server);
  const { kinds: crds, isWhole } = await readCrdObjects(server, log);
  const unavailable = new Map<string, string>();
  const eachGroup = async <Group extends { apiVersion: string }, T>(
    all: Group[],
    work: (group: Group) => Promise<T>,
  ): Promise<T[]> => {
    const results = await pLimit(DOWNLOADS_AT_ONCE).map(all, (group) =>
      work(group).catch((error) => void unavailable.set(group.apiVersion, describeError(error))),
    );
    return results.filter((result) => result !== undefined) as T[];
  };

  const ofCrds = new Set(crds.map(apiVersionOf));
  const needed = (groups ?? []).filter(
    ({ apiVersion }) => !isWhole || !ofCrds.has(apiVersion) || mayBeBuiltIn(apiVersion),
  );
  const documents = whole ? [whole] : await eachGroup(needed, (group) => readGroup(server, group, cache));

  // An aggregated API that never came up has no document to fail.
  const described = new Set([...ofCrds, ...(groups?.map(({ apiVersion }) => apiVersion) ?? apiVersionsIn(documents))]);
  const silent = (await listApiVersions(server)).filter((apiVersion) => !described.has(apiVersion));
  await eachGroup(
    silent.map((apiVersion) => ({ apiVersion })),
    async ({ apiVersion }) => {
      if (await server.get(`/apis/${apiVersion}`, [403, 404]))
        log.warn(`${server.url}: ${apiVersion} publishes no schemas`);
    },
  );
  const digest = shortDigest(...documents.map((document) => document.digest), stringifyJson(crds));
  return { release, documents, crds, unavailable: new Map([...unavailable].sort()), digest };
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
