import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import { type AddressInfo, isIPv6 } from "node:net";
import { describeError, failureAt } from "../../base/errors.js";
import { type Log, silentLog } from "../../base/log.js";
import { readRootIndex } from "../../indexes/site-files.js";
import { openSite } from "../../site/read.js";
import { refuse, respond } from "./respond.js";

export interface ServeOptions {
  /** The site's folder. */
  site: string;
  /** 0, the default, takes any free port. */
  port?: number;
  host?: string;
  log?: Log;
}

export interface RunningSite {
  /** Without a closing slash. */
  url: string;
  close(): Promise<void>;
}

const isLoopback = (name: string): boolean => /^(localhost|127(\.\d+){3}|::1|\[::1\])$/i.test(name);

/** Any page that the user visits may ask this machine, openly or under a name of its own that resolves to it. */
function isForOtherSite({ headers: { origin, host } }: IncomingMessage): boolean {
  const urls = [origin, host && `http://${host}`].filter((url) => url !== undefined);
  return urls.some((url) => !isLoopback(URL.parse(url)?.hostname ?? ""));
}

/** A cluster's kinds say what it runs. Asked each time, since gen may add one. */
const holdsCluster = async (site: string): Promise<boolean> =>
  (await readRootIndex(openSite(site))).collections.some(({ type }) => type === "cluster");

/** Serves a site over HTTP. A folder that is no site is refused, so a mistyped --site exposes nothing. */
export async function serveSite(options: ServeOptions): Promise<RunningSite> {
  const { site, port = 0, host = "127.0.0.1", log = silentLog } = options;
  await readRootIndex(openSite(site));
  async function answer(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const isPrivate = isLoopback(host) && isForOtherSite(request) && (await holdsCluster(site));
    return isPrivate ? refuse(response, 403) : respond(site, request, response);
  }
  const server = createServer((request, response) => {
    answer(request, response).catch((error) => {
      if (response.headersSent) return void response.destroy();
      log.warn(describeError(error));
      refuse(response, 500);
    });
  });
  const shownHost = isIPv6(host) ? `[${host}]` : host;
  await once(server.listen(port, host), "listening").catch((error) => {
    throw failureAt(`${shownHost}:${port}`, error);
  });
  return {
    url: `http://${shownHost}:${(server.address() as AddressInfo).port}`,
    async close() {
      server.close().closeAllConnections();
      await once(server, "close");
    },
  };
}
