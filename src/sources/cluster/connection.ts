import { type ConnectionOptions, createSecureContext } from "node:tls";
import { type Dispatcher, interceptors } from "undici";
import { Failure, reasonOf } from "../../base/errors.js";
import type { Log } from "../../base/log.js";
import { isUrl, shownUrl } from "../../base/urls.js";
import { download } from "../../io/http.js";
import { ProxyDispatcher, type ProxySetting, proxyFromEnvironment } from "../../io/proxy.js";
import type { SourceDocument } from "../../schema/types.js";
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
  const agent = new ProxyDispatcher((url) => proxyOf(cluster, url), tlsOptions(cluster, credentials, user.file));
  const dispatcher = agent.compose(keepPathPrefix(server), interceptors.redirect({ maxRedirections: 5 }));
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
  if (!URL.canParse(text) || !isUrl(text))
    throw new Failure(cluster.file, "the cluster's server is no HTTP or HTTPS URL");
  // kubectl ignores a query here.
  return new URL(text.replace(/[?#].*/s, ""));
}

/**
 * The server redirects a stale hash to /openapi/v3/… from its own root. Behind a proxy that adds a path, as Rancher's
 * does, that path has to be put back.
 */
function keepPathPrefix(server: URL): Dispatcher.DispatchInterceptor {
  const prefix = server.pathname.replace(/\/+$/, "");
  return (dispatch) => (options, handler) => {
    const lacksPrefix = options.origin === server.origin && !options.path.startsWith(`${prefix}/`);
    const isDocument = options.path.startsWith("/openapi/");
    return dispatch(lacksPrefix && isDocument ? { ...options, path: prefix + options.path } : options, handler);
  };
}

function proxyOf(cluster: ClusterEntry, url: URL): ProxySetting | undefined {
  if (cluster["proxy-url"]) return { url: cluster["proxy-url"], setIn: cluster.file };
  // Like Go, go round the environment's proxy for this machine.
  return isLoopback(url) ? undefined : proxyFromEnvironment(url);
}

function tlsOptions(cluster: ClusterEntry, { cert, key }: Credentials, userFile: string): ConnectionOptions {
  try {
    createSecureContext({ cert, key });
  } catch (error) {
    throw new Failure(userFile, `the client certificate or its key cannot be used: ${reasonOf(error)}`);
  }
  const name = cluster["tls-server-name"];
  return {
    ca: pemOf(cluster, "certificate-authority"),
    // Go trusts any certificate that it is given as an authority, where OpenSSL by default wants a root.
    allowPartialTrustChain: true,
    cert,
    key,
    rejectUnauthorized: !cluster["insecure-skip-tls-verify"],
    ...(name && { servername: name }),
  };
}
