import querystring from "node:querystring";
import { errorCode, Failure } from "../../base/errors.js";
import { parseJson } from "../../base/json.js";
import { textAt } from "../../base/path.js";
import { shownUrl } from "../../base/urls.js";
import { type Download, type DownloadOptions, download } from "../../io/http.js";
import { type Login, savedLogin } from "./logins.js";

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

  /** The path that a link leads to from the answer to `path`. It stays at this registry, which alone may get the token. */
  linked(link: string, path: string): string {
    const { pathname, search } = new URL(link, this.base + this.absolute(path));
    return pathname + search;
  }

  private absolute(path: string): string {
    return path.startsWith("/") ? path : `/v2/${this.repository}/${path}`;
  }

  /** `path` is below the repository, unless it starts with a slash. Undefined if there is nothing at it. */
  async get(path: string, options: DownloadOptions = {}): Promise<Download | undefined> {
    const absolute = this.absolute(path);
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
    const given = this.login && { auth: Buffer.from(querystring.unescape(this.login)).toString("base64") };
    const login = given || savedLogin(this.host) || {};
    const parameters = new Map([...challenge.matchAll(/(\w+)="([^"]*)"/g)].map(([, name, value]) => [name, value]));
    const realm = parameters.get("realm") ?? "";
    if (!/^bearer/i.test(challenge) || !URL.canParse(realm)) {
      if (!login.auth) throw this.refusal(401);
      return `Basic ${login.auth}`;
    }

    const service = parameters.get("service");
    const scope = parameters.get("scope") ?? `repository:${this.repository}:pull`;
    const answer = await askForToken(realm, { ...(service && { service }), scope }, login);
    if (answer.status !== 200) throw this.refusal(answer.status);
    const body = parseJson(answer.body, shownUrl(realm));
    const token = textAt(body, "token") || textAt(body, "access_token");
    if (!token) throw new Failure(shownUrl(realm), "gave no token");
    return `Bearer ${token}`;
  }

  /** ghcr.io refuses a name that does not exist just as it does a private one. */
  private refusal(status: number): Failure {
    return new Failure(this.origin, `HTTP ${status}: there is no such chart, or it needs \`helm registry login\``);
  }
}

const isNotTls = (error: unknown): boolean =>
  error instanceof Error &&
  /^(ERR_SSL_(WRONG_VERSION_NUMBER|PACKET_LENGTH_TOO_LONG)|EPROTO)$/.test(errorCode(error.cause) ?? "");

function askForToken(realm: string, wish: Record<string, string>, { auth, identitytoken }: Login): Promise<Download> {
  if (identitytoken) {
    const form = { ...wish, grant_type: "refresh_token", refresh_token: identitytoken, client_id: "kubeschemas" };
    const headers = { "content-type": "application/x-www-form-urlencoded" };
    return download(realm, { headers, body: querystring.stringify(form), accept: REFUSED });
  }
  const url = new URL(realm);
  for (const [name, value] of Object.entries(wish)) url.searchParams.set(name, value);
  return download(url.href, { headers: auth ? { authorization: `Basic ${auth}` } : undefined, accept: REFUSED });
}
