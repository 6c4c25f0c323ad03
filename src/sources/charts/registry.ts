import { homedir } from "node:os";
import { join } from "node:path";
import querystring from "node:querystring";
import * as v from "valibot";
import { Failure } from "../../base/errors.js";
import { parseJson } from "../../base/json.js";
import { shownUrl } from "../../base/urls.js";
import { readIfPresent } from "../../io/files.js";
import { type Download, type DownloadOptions, download } from "../../io/http.js";

const TokenSchema = v.object({ token: v.optional(v.string()), access_token: v.optional(v.string()) });
const LoginsSchema = v.object({ auths: v.record(v.string(), v.object({ auth: v.optional(v.string()) })) });

const LOOPBACK = /^(localhost|127(\.\d+){3}|\[::1\])(:\d+)?$/;
const REFUSED = [401, 403];

/** One repository of an OCI registry. It logs in when the registry asks, and again when a token has expired. */
export class Registry {
  private base: string;
  private authorization: string | undefined;

  /** `login` is `user:password`, as a URL spells it. */
  constructor(
    private readonly origin: string,
    private readonly host: string,
    private readonly repository: string,
    private readonly login?: string,
  ) {
    this.base = `https://${host === "docker.io" ? "registry-1.docker.io" : host}`;
  }

  /** `path` is below the repository, unless it starts with a slash. Undefined if there is nothing at it. */
  async get(path: string, options: DownloadOptions = {}): Promise<Download | undefined> {
    const absolute = path.startsWith("/") ? path : `/v2/${this.repository}/${path}`;
    let answer = await this.send(absolute, options);
    if (answer.status === 401) {
      this.authorization = await this.authorize(answer.headers["www-authenticate"] ?? "");
      answer = await this.send(absolute, options);
    }
    if (REFUSED.includes(answer.status)) throw this.refusal(answer.status);
    return answer.status === 404 ? undefined : answer;
  }

  private async send(path: string, options: DownloadOptions): Promise<Download> {
    const headers = { ...options.headers, ...(this.authorization && { authorization: this.authorization }) };
    try {
      return await download(this.base + path, { ...options, headers, accept: [...REFUSED, 404] });
    } catch (error) {
      // As in docker, a registry on this machine may speak plain HTTP.
      const mayBePlain = LOOPBACK.test(this.host) && this.base.startsWith("https:") && isNotTls(error);
      if (!mayBePlain) throw error;
      this.base = `http://${this.host}`;
      return this.send(path, options);
    }
  }

  /** Even a public chart needs a token, which is then given without credentials. */
  private async authorize(challenge: string): Promise<string> {
    const basic = this.login ? Buffer.from(querystring.unescape(this.login)).toString("base64") : savedLogin(this.host);
    const parameters = new Map([...challenge.matchAll(/(\w+)="([^"]*)"/g)].map(([, name, value]) => [name, value]));
    const realm = parameters.get("realm") ?? "";
    if (!/^bearer/i.test(challenge) || !URL.canParse(realm)) {
      if (!basic) throw this.refusal(401);
      return `Basic ${basic}`;
    }

    const url = new URL(realm);
    const service = parameters.get("service");
    if (service) url.searchParams.set("service", service);
    url.searchParams.set("scope", parameters.get("scope") ?? `repository:${this.repository}:pull`);
    const headers = basic ? { authorization: `Basic ${basic}` } : undefined;
    const answer = await download(url.href, { headers, accept: REFUSED });
    if (answer.status !== 200) throw this.refusal(answer.status);
    const body = parseJson(answer.body, shownUrl(realm));
    const token = v.is(TokenSchema, body) ? (body.token ?? body.access_token) : undefined;
    if (!token) throw new Failure(shownUrl(realm), "gave no token");
    return `Bearer ${token}`;
  }

  /** ghcr.io refuses a name that does not exist just as it does a private one. */
  private refusal(status: number): Failure {
    return new Failure(this.origin, `HTTP ${status}: there is no such chart, or it needs \`helm registry login\``);
  }
}

const isNotTls = (error: unknown): boolean =>
  error instanceof Error && /wrong version number|packet length too long/i.test(error.message);

/** The base64 of `user:password` that `helm registry login` or `docker login` saved for `host`. */
function savedLogin(host: string): string | undefined {
  const { HELM_REGISTRY_CONFIG, DOCKER_CONFIG, XDG_CONFIG_HOME } = process.env;
  const files = [
    HELM_REGISTRY_CONFIG || join(XDG_CONFIG_HOME || join(homedir(), ".config"), "helm", "registry", "config.json"),
    join(DOCKER_CONFIG || join(homedir(), ".docker"), "config.json"),
  ];
  const key = host === "docker.io" ? "https://index.docker.io/v1/" : host;
  return files.map((file) => loginsIn(file)[key]?.auth).find(Boolean);
}

function loginsIn(file: string): v.InferOutput<typeof LoginsSchema>["auths"] {
  try {
    return v.parse(LoginsSchema, JSON.parse(String(readIfPresent(file)))).auths;
  } catch {
    // A public chart needs no login, and a parser's complaint would quote the file's secrets.
    return {};
  }
}
