import { STATUS_CODES } from "node:http";
import querystring from "node:querystring";
import { promisify } from "node:util";
import { gunzip } from "node:zlib";
import { type Dispatcher, interceptors, request } from "undici";
import { errorCode, Failure } from "../base/errors.js";
import { LIMITS, megabytes } from "../base/limits.js";
import { shownUrl } from "../base/urls.js";
import { ProxyDispatcher, proxyFromEnvironment } from "./proxy.js";
import { Busy, retry, retryAfterMs } from "./retry.js";

export interface DownloadOptions {
  /** Names are in lower case. `authorization` does not follow a redirect to another origin. */
  headers?: Record<string, string>;
  /** Makes the request a POST. */
  body?: string;
  /** Statuses besides 200 that are an answer, not a failure. */
  accept?: readonly number[];
  /** Leaves the body as it came. Some servers label a `.tgz` as gzip-encoded, and its digest is of the gzip bytes. */
  raw?: boolean;
  dispatcher?: Dispatcher;
  attempts?: number;
  /** How long the server may stay silent. */
  timeoutMs?: number;
}

export interface Download {
  status: number;
  /** Those of the last answer, by lower-case name. A repeated header's values are joined with ", ". */
  headers: Record<string, string | undefined>;
  body: Buffer;
  /** The body as it came, if it came compressed. */
  gzipped?: Buffer;
  etag?: string;
}

const SILENCE_MS = 30_000;
const ATTEMPT_MS = 600_000;

const defaultDispatcher = new ProxyDispatcher(proxyFromEnvironment).compose(
  interceptors.redirect({ maxRedirections: 5 }),
);

/**
 * Fetches a whole body, starting over on a 429, a 5xx, a reset, a cut body or a time-out.
 * A failure names `url` without its secrets, and never the target of a redirect, which may be signed.
 */
export function download(url: string, options: DownloadOptions = {}): Promise<Download> {
  return retry(shownUrl(url), () => downloadOnce(url, options), { attempts: options.attempts });
}

async function downloadOnce(url: string, options: DownloadOptions): Promise<Download> {
  const where = shownUrl(url);
  if (!URL.canParse(url))
    throw new Failure(where, "is no valid URL; in a password, write / as %2F, ? as %3F and # as %23");
  const response = await send(url, options);
  const status = response.statusCode;
  const headers = Object.fromEntries(
    Object.entries(response.headers).map(([name, value]) => [name, [value].flat().join(", ")]),
  );
  if (status !== 200 && !options.accept?.includes(status)) {
    await response.body.dump();
    throw statusError(where, status, headers["retry-after"]);
  }

  const answer = { status, headers, etag: headers.etag, body: await readBody(where, response) };
  if (options.raw || headers["content-encoding"] !== "gzip" || (status !== 200 && answer.body.length === 0))
    return answer;
  try {
    return { ...answer, body: await decompress(answer.body), gzipped: answer.body };
  } catch (error) {
    throw errorCode(error) === "ERR_BUFFER_TOO_LARGE" ? tooLarge(where) : error;
  }
}

function send(url: string, options: DownloadOptions): Promise<Dispatcher.ResponseData> {
  return request(url, {
    dispatcher: options.dispatcher ?? defaultDispatcher,
    method: options.body === undefined ? "GET" : "POST",
    body: options.body,
    headers: {
      "user-agent": "kubeschemas",
      "accept-encoding": options.raw ? "identity" : "gzip",
      ...basicAuthorization(url),
      ...options.headers,
    },
    headersTimeout: options.timeoutMs ?? SILENCE_MS,
    bodyTimeout: options.timeoutMs ?? SILENCE_MS,
    signal: AbortSignal.timeout(ATTEMPT_MS),
  });
}

function statusError(where: string, status: number, retryAfter: string | undefined): Error {
  const reason = `HTTP ${status} ${STATUS_CODES[status] ?? ""}`.trim();
  // GitHub also throttles with 403, and then says when to come back.
  const isThrottled = status === 429 || (status === 403 && retryAfter !== undefined);
  const mayPass = isThrottled || status === 408 || status >= 500;
  return mayPass ? new Busy(reason, retryAfterMs(retryAfter)) : new Failure(where, reason);
}

const tooLarge = (where: string): Failure =>
  new Failure(where, `is larger than the limit of ${megabytes(LIMITS.documentBytes)}`);

async function readBody(where: string, { headers, body }: Dispatcher.ResponseData): Promise<Buffer> {
  const announced = Number(headers["content-length"] ?? 0);
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of body) {
    size += chunk.length;
    if (Math.max(size, announced) > LIMITS.documentBytes) throw tooLarge(where);
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

export function decompress(gzipped: Buffer): Promise<Buffer> {
  return promisify(gunzip)(gzipped, { maxOutputLength: LIMITS.documentBytes, chunkSize: 1 << 20 });
}

function basicAuthorization(url: string): { authorization?: string } {
  const { username, password } = new URL(url);
  if (!username && !password) return {};
  const credentials = querystring.unescape(`${username}:${password}`);
  return { authorization: `Basic ${Buffer.from(credentials).toString("base64")}` };
}
