import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { createServer, type IncomingMessage, type RequestListener, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { buffer } from "node:stream/consumers";
import { gzipSync } from "node:zlib";
import { scratch } from "./scratch.js";

/** An empty bare repository that, as GitHub does, takes pushes and leaves out the files that a fetch does not want. */
export function bareRepository(): { folder: string; git: (...args: string[]) => string } {
  const folder = scratch();
  const git = (...args: string[]): string =>
    execFileSync("git", ["--git-dir", folder, ...args], { encoding: "utf8", maxBuffer: 1e9, stdio: "pipe" }).trim();
  git("init", "--quiet", "--bare", "--template=");
  for (const key of ["http.receivepack", "uploadpack.allowFilter"]) git("config", key, "true");
  git("config", "receive.autogc", "false");
  return { folder, git };
}

async function listen(handler: RequestListener): Promise<{ url: string; stop: () => void }> {
  const server = createServer({ requestTimeout: 0 }, handler).listen(0, "127.0.0.1");
  await once(server, "listening");
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  return { url, stop: () => server.close().closeAllConnections() };
}

export interface GitHost {
  url: string;
  /** The bytes of each push, and of all answers to fetches. */
  traffic: { pushes: number[]; fetched: number };
  /** Sees each request first, and returns true if it has answered. */
  intercept?: (
    request: IncomingMessage,
    response: ServerResponse,
  ) => boolean | undefined | Promise<boolean | undefined>;
  stop(): void;
}

/** Serves a repository over git's smart HTTP, through the real `git http-backend`. */
export async function startGitHost(repository: string): Promise<GitHost> {
  const { url, stop } = await listen(async (request, response) => {
    if (await host.intercept?.(request, response)) return;
    await answerWithGit(repository, request, response, host.traffic).catch(() => response.destroy());
  });
  const host: GitHost = { url: `${url}/owner/schemas.git`, traffic: { pushes: [], fetched: 0 }, stop };
  return host;
}

async function answerWithGit(
  repository: string,
  request: IncomingMessage,
  response: ServerResponse,
  traffic: GitHost["traffic"],
): Promise<void> {
  const { pathname, search } = new URL(request.url ?? "", "http://host");
  const body = await buffer(request);
  const env = {
    PATH: process.env.PATH,
    GIT_PROJECT_ROOT: repository,
    GIT_HTTP_EXPORT_ALL: "1",
    GIT_PROTOCOL: request.headers["git-protocol"]?.toString(),
    PATH_INFO: pathname.replace(/^.*\.git/, ""),
    QUERY_STRING: search.slice(1),
    REQUEST_METHOD: request.method,
    CONTENT_TYPE: request.headers["content-type"],
    HTTP_CONTENT_ENCODING: request.headers["content-encoding"],
  };
  const backend = spawn("git", ["http-backend"], { env, stdio: ["pipe", "pipe", "ignore"] });
  backend.stdin.on("error", () => {}).end(body);
  const output = await buffer(backend.stdout);
  const end = output.indexOf("\r\n\r\n");
  const lines = output.toString("latin1", 0, end).split("\r\n");
  const { Status = "200", ...headers } = Object.fromEntries(lines.map((line) => line.split(": ")));
  if (pathname.endsWith("/git-upload-pack")) traffic.fetched += output.length;
  if (body.includes("PACK")) traffic.pushes.push(body.length);
  response.writeHead(Number.parseInt(Status, 10), headers).end(output.subarray(end + 4));
}

export interface RawHost {
  /** Files are at `<url>/<branch or commit>/<path>`. */
  url: string;
  /** Each path that was asked for, and the size of its answer. */
  requests: { path: string; status: number; bytes: number }[];
  /** Answers the next `count` requests with a 429. */
  throttle(count: number, seconds?: number): void;
  stop(): void;
}

const RAW_HEADERS = {
  "content-type": "text/plain; charset=utf-8",
  "x-content-type-options": "nosniff",
  "access-control-allow-origin": "*",
  "cache-control": "max-age=300",
};

/** Stands in for raw.githubusercontent.com, which serves a repository's files as plain text. */
export async function startRawHost(repository: string): Promise<RawHost> {
  const git = (args: string[], input?: string): Buffer =>
    execFileSync("git", ["--git-dir", repository, ...args], { input, maxBuffer: 1e9 });
  const blobAt = (path: string): string | undefined =>
    /^(\w+) blob/.exec(git(["cat-file", "--batch-check"], `${path.slice(1).replace("/", ":")}\n`).toString())?.[1];
  const requests: RawHost["requests"] = [];
  const throttled = { count: 0, seconds: 0 };

  const { url, stop } = await listen(({ url: address = "", method, headers }, response) => {
    const path = decodeURIComponent(new URL(address, "http://host").pathname);
    const answer = (status: number, more: object = {}, body?: Buffer): void => {
      requests.push({ path, status, bytes: body?.length ?? 0 });
      response.writeHead(status, { ...RAW_HEADERS, ...more }).end(body);
    };
    if (method === "OPTIONS") return answer(403);
    if (throttled.count-- > 0) return answer(429, { "retry-after": throttled.seconds });
    const blob = blobAt(path);
    if (blob === undefined) return answer(404, {}, Buffer.from("404: Not Found"));
    const etag = `"${blob}"`;
    if (headers["if-none-match"] === etag) return answer(304, { etag });
    const bytes = git(["cat-file", "blob", blob]);
    if (!headers["accept-encoding"]?.includes("gzip")) return answer(200, { etag }, bytes);
    answer(200, { etag, "content-encoding": "gzip" }, gzipSync(bytes));
  });
  return {
    url,
    requests,
    throttle: (count, seconds = 0) => void Object.assign(throttled, { count, seconds }),
    stop,
  };
}
