import { createSecureContext } from "node:tls";
import { Agent, type Dispatcher, EnvHttpProxyAgent, interceptors, ProxyAgent } from "undici";
import { Failure, reasonOf } from "../../base/errors.js";
import type { Log } from "../../base/log.js";
import { shownUrl } from "../../base/urls.js";
import { download } from "../../io/http.js";
import type { SourceDocument } from "../../model/types.js";
import { type Credentials, credentialsOf, pemOf } from "./credentials.js";
import { type ClusterEntry, type KubeconfigSettings, readContext } from "./kubeconfig.js";

export interface Connection {
  /** The server's URL, fit to show. */
  url: string;
  /** Undefined if the server answers with a status in `absent`. */
  get(path: string, absent?: readonly number[]): Promise<SourceDocument | undefined>;
  close(): Promise<void>;
}

/** Enough to outlast a hiccup, and not to hold up a run for a group that is down. */
const ATTEMPTS = 3;

const isLoopback = ({ hostname }: URL): boolean => /^(localhost|127(\.\d+){3}|\[::1\])$/.test(hostname);

export function connect(settings: KubeconfigSettings, log: Log): Connection {
  const { cluster, user } = readContext(settings);
  const server = serverUrl(cluster);
  const base = server.href.replace(/\/+$/, "");
  const isPrivate = server.protocol === "https:" || (isLoopback(server) && !cluster["proxy-url"]);
  if (!isPrivate) log.warn(`${shownUrl(base)}: is not HTTPS, so no credentials are sent`);
  const credentials = isPrivate ? credentialsOf(user, cluster) : { headers: {} };
  const agent = agentFor(cluster, server, credentials, user.file);
  const dispatcher = agent.compose(interceptors.redirect({ maxRedirections: 5 }));
  const headers = { accept: "application/json", ...credentials.headers };
  return {
    url: shownUrl(base),
    async get(path, absent = []) {
      const origin = shownUrl(base + path);
      const { status, body } = await download(base + path, {
        dispatcher,
        headers,
        attempts: ATTEMPTS,
        accept: [401, 403, ...absent],
      });
      if (status === 200) return { origin, bytes: body };
      if (absent.includes(status)) return undefined;
      throw new Failure(
        origin,
        status === 401
          ? `HTTP 401 Unauthorized: the server does not take the credentials in ${user.file}`
          : "HTTP 403 Forbidden: the user needs the role system:discovery",
      );
    },
    close: () => agent.destroy(),
  };
}

function serverUrl(cluster: ClusterEntry): URL {
  const text = cluster.server.includes("://") ? cluster.server : `https://${cluster.server}`;
  if (URL.canParse(text) && /^https?:/i.test(text)) return new URL(text);
  throw new Failure(cluster.file, "the cluster's server is no HTTP or HTTPS URL");
}

function agentFor(cluster: ClusterEntry, server: URL, { cert, key }: Credentials, userFile: string): Dispatcher {
  const ca = pemOf(cluster, cluster["certificate-authority-data"], cluster["certificate-authority"]);
  try {
    createSecureContext({ cert, key });
  } catch (error) {
    throw new Failure(userFile, `the client certificate or its key cannot be used: ${reasonOf(error)}`);
  }
  const name = cluster["tls-server-name"];
  const tls = {
    ca,
    cert,
    key,
    rejectUnauthorized: !cluster["insecure-skip-tls-verify"],
    ...(name && { servername: name }),
  };
  const proxy = cluster["proxy-url"];
  if (proxy && !(URL.canParse(proxy) && /^(https?|socks5):/.test(proxy)))
    throw new Failure(cluster.file, "the proxy-url is no URL of a proxy");
  if (proxy) return new ProxyAgent({ uri: proxy, requestTls: tls });
  // Like Go, go round the environment's proxy for this machine.
  return isLoopback(server) ? new Agent({ connect: tls }) : new EnvHttpProxyAgent({ connect: tls, requestTls: tls });
}
