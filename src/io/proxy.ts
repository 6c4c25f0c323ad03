import type { ConnectionOptions } from "node:tls";
import ipaddr from "ipaddr.js";
import { Agent, Dispatcher, ProxyAgent } from "undici";
import { Failure } from "../base/errors.js";

export interface ProxySetting {
  url: string;
  /** The variable or file that names it. The URL itself may hold a password. */
  setIn: string;
}

/** The proxy that the environment names for `url`, by Go's rules: HTTP_PROXY is never used for HTTPS. */
export function proxyFromEnvironment(url: URL, env: NodeJS.ProcessEnv = process.env): ProxySetting | undefined {
  const names = url.protocol === "https:" ? ["HTTPS_PROXY", "https_proxy"] : ["HTTP_PROXY", "http_proxy"];
  const setIn = names.find((name) => env[name]);
  const exceptions = (env.NO_PROXY || env.no_proxy || "").toLowerCase().split(/[\s,]+/);
  if (!setIn || exceptions.some((exception) => covers(exception, url))) return undefined;
  const address = env[setIn] ?? "";
  return { url: address.includes("://") ? address : `http://${address}`, setIn };
}

/** An entry of NO_PROXY is `*`, a CIDR range, or an address or a domain with an optional port. */
function covers(entry: string, url: URL): boolean {
  if (entry === "*") return true;
  const host = url.hostname.replace(/^\[|\]$/g, "");
  if (ipaddr.isValidCIDR(entry)) return ipaddr.isValid(host) && isInRange(host, entry);

  const [, name = entry, port] = /^\[(.*)\](?::(\d+))?$/.exec(entry) ?? /^([^:]*):(\d+)$/.exec(entry) ?? [];
  const defaultPort = url.protocol === "https:" ? "443" : "80";
  if (name === "" || (port && port !== (url.port || defaultPort))) return false;
  if (ipaddr.isValid(host)) return ipaddr.isValid(name) && `${ipaddr.parse(name)}` === `${ipaddr.parse(host)}`;
  const domain = name.replace(/^\*?\./, "");
  return host === domain || host.endsWith(`.${domain}`);
}

function isInRange(host: string, cidr: string): boolean {
  const address = ipaddr.parse(host);
  const [network, bits] = ipaddr.parseCIDR(cidr);
  return address.kind() === network.kind() && address.match(network, bits);
}

/** Sends each request directly, or through the proxy that `proxyFor` gives for it. */
export class ProxyDispatcher extends Dispatcher {
  /** By the proxy's URL; the direct one has none. */
  private readonly agents = new Map<string | undefined, Dispatcher>();

  constructor(
    private readonly proxyFor: (url: URL) => ProxySetting | undefined,
    private readonly tls: ConnectionOptions = {},
  ) {
    super();
  }

  override dispatch(options: Dispatcher.DispatchOptions, handler: Dispatcher.DispatchHandler): boolean {
    const proxy = this.proxyFor(new URL(options.origin ?? ""));
    const agent = this.agents.get(proxy?.url) ?? this.newAgent(proxy);
    this.agents.set(proxy?.url, agent);
    return agent.dispatch(options, handler);
  }

  override async destroy(): Promise<void> {
    await Promise.all([...this.agents.values()].map((agent) => agent.destroy()));
  }

  private newAgent(proxy: ProxySetting | undefined): Dispatcher {
    if (!proxy) return new Agent({ connect: this.tls });
    if (!URL.canParse(proxy.url) || !/^(https?|socks5):/.test(proxy.url))
      throw new Failure(proxy.setIn, "the proxy is no HTTP, HTTPS or SOCKS5 URL");
    return new ProxyAgent({ uri: proxy.url, requestTls: this.tls });
  }
}
