import { type FileHandle, open } from "node:fs/promises";
import { type IncomingMessage, type ServerResponse, STATUS_CODES } from "node:http";
import { pipeline } from "node:stream/promises";
import { createGzip } from "node:zlib";
import { contentTypeOf } from "../../site/content-type.js";
import { findFile } from "./find-file.js";

const METHODS = "GET, HEAD, OPTIONS";

/** Editors that run in a browser fetch schemas from another origin. */
const EVERY_ANSWER = {
  "access-control-allow-origin": "*",
  "access-control-expose-headers": "ETag",
  "x-content-type-options": "nosniff",
  // gen may change the site at any time, and asking again with the ETag costs little.
  "cache-control": "no-cache",
};

const PREFLIGHT = { allow: METHODS, "access-control-allow-methods": METHODS, "access-control-allow-headers": "*" };

export async function respond(site: string, request: IncomingMessage, response: ServerResponse): Promise<void> {
  for (const [name, value] of Object.entries(EVERY_ANSWER)) response.setHeader(name, value);
  if (request.method === "OPTIONS") return void response.writeHead(204, PREFLIGHT).end();
  if (request.method !== "GET" && request.method !== "HEAD") return refuse(response.setHeader("allow", METHODS), 405);

  const path = decodedPath(request.url ?? "");
  if (path === undefined) return refuse(response, 400);
  const found = await findFile(site, path);
  if (!found)
    return request.headers.accept?.includes("text/html") ? offerBrowser(response, path) : refuse(response, 404);
  const file = await open(found);
  try {
    await sendFile(file, contentTypeOf(found), request, response);
  } finally {
    await file.close();
  }
}

export function refuse(response: ServerResponse, status: number): void {
  response.writeHead(status, { "content-type": "text/plain; charset=utf-8" }).end(`${STATUS_CODES[status]}\n`);
}

/** For a person who has opened a schema's URL or a folder's. The browser finds what is nearest to it. */
function offerBrowser(response: ServerResponse, path: string): void {
  // Relative, since a proxy may serve the site below a path. `encodeURI` leaves no quote and no angle bracket.
  const link = `./${"../".repeat(Math.max(path.split("/").length - 2, 0))}#${encodeURI(path)}`;
  response.writeHead(404, { "content-type": "text/html; charset=utf-8" }).end(`<!doctype html>
<html lang="en">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<title>Not found · kubeschemas</title>
<h1>Not found</h1>
<p>This site has no such file. <a href="${link}">See what it has in the schema browser.</a></p>
`);
}

function decodedPath(url: string): string | undefined {
  try {
    return decodeURIComponent(url.replace(/\?.*/s, ""));
  } catch {
    return undefined;
  }
}

async function sendFile(file: FileHandle, type: string, request: IncomingMessage, response: ServerResponse) {
  const { ino, size, mtimeNs } = await file.stat({ bigint: true });
  const gzip = acceptsGzip(String(request.headers["accept-encoding"] ?? ""));
  const etag = `"${[ino, size, mtimeNs].map((part) => part.toString(36)).join("-")}${gzip ? "-gzip" : ""}"`;
  response.setHeader("etag", etag).setHeader("vary", "Accept-Encoding");
  if (isCurrent(request.headers["if-none-match"] ?? "", etag)) return void response.writeHead(304).end();

  const encoding = gzip ? { "content-encoding": "gzip" } : { "content-length": String(size) };
  response.writeHead(200, { "content-type": type, ...encoding });
  if (request.method === "HEAD") return void response.end();
  const content = file.createReadStream({ autoClose: false });
  await (gzip ? pipeline(content, createGzip(), response) : pipeline(content, response));
}

function acceptsGzip(header: string): boolean {
  const codings = header.toLowerCase().replaceAll(" ", "").split(",");
  const named = (name: string): string | undefined => codings.find((coding) => coding.split(";")[0] === name);
  const choice = named("gzip") ?? named("*");
  return choice !== undefined && !/;q=0(\.0*)?$/.test(choice);
}

function isCurrent(ifNoneMatch: string, etag: string): boolean {
  return ifNoneMatch.split(",").some((tag) => ["*", etag, `W/${etag}`].includes(tag.trim()));
}
