import { STATUS_CODES } from "node:http";
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";
import { gunzip } from "node:zlib";
import { Agent, type Dispatcher, EnvHttpProxyAgent, interceptors, request } from "undici";
import { errorCode, Failure, reasonOf } from "../base/errors.js";
import { LIMITS, megabytes } from "../base/limits.js";
import { shownUrl } from "../base/urls.js";

export interface DownloadOptions {
  headers?: Record<string, string>;
  /** Makes the request a POST. */
  body?: string;
  /** Statuses besides 200 that are an answer, not a failure. */
  accept?: readonly number[];
  dispatcher?: Dispatcher;
  attempts?: number;
  /** How long the server may stay silent. */
  timeoutMs?: number;
}

export interface Download {
  status: number;
  body: Buffer;
  /** The body as it came, if it came compressed. */
  gzipped?: Buffer;
  etag?: string;
}

const ATTEMPTS = 5;
const FIRST_PAUSE_MS = 200;
const SILENCE_MS = 30_000;
const ATTEMPT_MS = 600_000;
const LONGEST_PAUSE_MS = 300_000;

/** No second try changes these. */
const PERMANENT = /CERT|SSL|TLS|SELF_SIGNED|UNABLE_TO_VERIFY|INVALID_ARG|INVALID_URL|ENOTFOUND/;

/** An answer that a later try may better. */
class Refusal extends Error {
  constructor(
    message: string,
    readonly retryAfterMs: number,
  ) {
    super(message);
  }
}

let defaultDispatcher: Dispatcher | undefined;

function dispatcherFromEnvironment(): Dispatcher {
  const usesProxy = ["http_proxy", "https_proxy", "HTTP_PROXY", "HTTPS_PROXY"].some((name) => process.env[name]);
  return (usesProxy ? new EnvHttpProxyAgent() : new Agent()).compose(interceptors.redirect({ maxRedirections: 5 }));
}

/** Fetches a whole body, starting over on a 429, a 5xx, a reset, a cut body or a time-out. */
export async function download(url: string, options: DownloadOptions = {}): Promise<Download> {
  const attempts = options.attempts ?? ATTEMPTS;
  for (let attempt = 1; ; attempt++) {
    try {
      return await tryDownload(url, options);
    } catch (error) {
      if (error instanceof Failure) throw error;
      const pause = Math.max(error instanceof Refusal ? error.retryAfterMs : 0, FIRST_PAUSE_MS * 2 ** (attempt - 1));
      const giveUp = (note: string): Failure => new Failure(shownUrl(url), reasonOf(error) + note, { cause: error });
      if (PERMANENT.test(errorCode(error) ?? "")) throw giveUp("");
      if (pause > LONGEST_PAUSE_MS)
        throw giveUp(`; the server asks to come back in ${Math.ceil(pause / 60_000)} minutes`);
      if (attempt >= attempts) throw giveUp(attempts > 1 ? `, after ${attempts} tries` : "");
      await sleep(pause);
    }
  }
}

async function tryDownload(url: string, options: DownloadOptions): Promise<Download> {
  defaultDispatcher ??= dispatcherFromEnvironment();
  const {
    statusCode: status,
    headers,
    body,
  } = await request(url, {
    dispatcher: options.dispatcher ?? defaultDispatcher,
    method: options.body === undefined ? "GET" : "POST",
    body: options.body,
    headers: { "user-agent": "kubeschemas", "accept-encoding": "gzip", ...basicAuthorization(url), ...options.headers },
    headersTimeout: options.timeoutMs ?? SILENCE_MS,
    bodyTimeout: options.timeoutMs ?? SILENCE_MS,
    signal: AbortSignal.timeout(ATTEMPT_MS),
  });
  if (status !== 200) {
    await body.dump();
    if (options.accept?.includes(status)) return { status, body: Buffer.alloc(0) };
    const answer = `HTTP ${status} ${STATUS_CODES[status] ?? ""}`.trim();
    // GitHub also throttles with 403, and then says when to come back.
    const isPassing = status === 408 || status === 429 || status >= 500 || (status === 403 && "retry-after" in headers);
    throw isPassing
      ? new Refusal(answer, retryAfterMs(String(headers["retry-after"] ?? "")))
      : new Failure(shownUrl(url), answer);
  }

  const tooLarge = (): Failure =>
    new Failure(shownUrl(url), `is larger than the limit of ${megabytes(LIMITS.documentBytes)}`);
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of body) {
    size += chunk.length;
    if (Math.max(size, Number(headers["content-length"] ?? 0)) > LIMITS.documentBytes) throw tooLarge();
    chunks.push(chunk);
  }
  const received = Buffer.concat(chunks);
  const etag = typeof headers.etag === "string" ? headers.etag : undefined;
  if (headers["content-encoding"] !== "gzip") return { status, body: received, etag };
  try {
    return { status, body: await decompress(received), gzipped: received, etag };
  } catch (error) {
    throw errorCode(error) === "ERR_BUFFER_TOO_LARGE" ? tooLarge() : error;
  }
}

export function decompress(gzipped: Buffer): Promise<Buffer> {
  return promisify(gunzip)(gzipped, { maxOutputLength: LIMITS.documentBytes, chunkSize: 1 << 20 });
}

function basicAuthorization(url: string): { authorization?: string } {
  const { username, password } = new URL(url);
  return username
    ? { authorization: `Basic ${Buffer.from(decodeURIComponent(`${username}:${password}`)).toString("base64")}` }
    : {};
}

/** The header holds seconds or a date. */
function retryAfterMs(header: string): number {
  return (/^\d+$/.test(header) ? Number(header) * 1000 : Date.parse(header) - Date.now()) || 0;
}
