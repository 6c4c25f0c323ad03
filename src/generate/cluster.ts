import { at, Failure } from "../base/errors.js";
import { type Log, silentLog } from "../base/log.js";
import { convertServed } from "../convert/served/convert.js";
import { factsFor, type ReleaseFacts } from "../facts/index.js";
import { DownloadCache } from "../io/cache.js";
import { checkCollectionName } from "../site/layout.js";
import { connect } from "../sources/cluster/connection.js";
import type { KubeconfigSettings } from "../sources/cluster/kubeconfig.js";
import { readCluster } from "../sources/cluster/read-cluster.js";
import type { NamedCollection } from "./named.js";

export interface ClusterSettings extends KubeconfigSettings {
  /** The collection's name. */
  name: string;
  cache?: string;
  /** Leave out the facts: what the server publishes and no more. */
  specOnly?: boolean;
  log?: Log;
}

/** Reads and converts what the cluster of a kubeconfig's context serves. */
export async function readClusterSet(settings: ClusterSettings): Promise<NamedCollection> {
  const { name, log = silentLog } = settings;
  checkCollectionName(name);
  const server = connect(settings, log);
  const origin = server.url;
  const content = await readCluster(server, new DownloadCache(settings.cache), log).finally(server.close);
  const { release, documents, crds, unavailable } = content;
  if (!release) log.warn(`${origin}: does not tell its release, so built-in kinds get only what it publishes`);
  const facts = release && !settings.specOnly ? clusterFacts(release) : undefined;
  const converted = at(origin, () => convertServed(documents, crds, facts, log));
  if (converted.strict.kinds.length === 0) {
    const [first] = unavailable;
    throw new Failure(
      origin,
      first ? `no group can be read, such as ${first.join(": ")}` : "serves no Kubernetes kind",
    );
  }
  return { name, type: "cluster", origin, inputDigest: content.digest, converted, facts, unavailable };
}

/** The index tells the release, for `validate` to know its default gates. */
function clusterFacts(release: string): ReleaseFacts {
  const facts = factsFor(release);
  return { ...facts, summary: { ...facts.summary, release } };
}
