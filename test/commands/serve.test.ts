import { once } from "node:events";
import { symlinkSync, writeFileSync } from "node:fs";
import { request } from "node:http";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { serveSite } from "../../src/commands/serve/server.js";
import { CLI, kubeschemas, scratch, start } from "../support/cli.js";

const POD = "/v1.33.0/v1/pod.json";
const SCHEMA = JSON.stringify({ description: "a pod ".repeat(50_000) });
const folder = scratch({
  "site/index.json": { formatVersion: 1, collections: [], aliases: {} },
  "site/index.html": "<title>kubeschemas</title>",
  [`site${POD}`]: SCHEMA,
  "site/.objects/abc": "private",
  "site-beside/note.json": "private",
});
const site = join(folder, "site");
let server: Awaited<ReturnType<typeof serveSite>>;

beforeAll(async () => {
  symlinkSync(join(folder, "site-beside"), join(site, "outside"));
  symlinkSync(join(site, ".objects"), join(site, "inside"));
  symlinkSync("loop", join(site, "loop"));
  server = await serveSite({ site });
});
afterAll(() => server.close());

/** Sends the path as written, where fetch would tidy it and unzip the answer. */
async function ask(path, headers = {}, method = "GET", url = server.url) {
  const [response] = await once(request(url, { path, headers, method }).end(), "response");
  return { status: response.statusCode, headers: response.headers, body: Buffer.concat(await response.toArray()) };
}

test("a schema is JSON that any origin may read, and is not compressed unasked", async () => {
  const { status, headers, body } = await ask(`${POD}?cache=1`);
  expect([status, body.toString()]).toEqual([200, SCHEMA]);
  expect(headers).toMatchObject({ "content-type": "application/json", "access-control-allow-origin": "*" });
});

test("the root is the browser", async () => {
  const { headers, body } = await ask("/");
  expect([headers["content-type"], body.toString()]).toEqual([
    "text/html; charset=utf-8",
    "<title>kubeschemas</title>",
  ]);
});

test("a doubled slash, as from a location that ends in one, is the same file", async () => {
  expect((await ask(`/${POD}`)).body.toString()).toBe(SCHEMA);
});

test.each([
  ["gzip, br", true],
  ["br, GZIP; q=0.5", true],
  ["*", true],
  ["gzip;q=0, *", false],
  ["identity", false],
])("Accept-Encoding %s gives gzip: %s", async (accepted, isZipped) => {
  const { headers, body } = await ask(POD, { "accept-encoding": accepted });
  expect(headers["content-encoding"]).toBe(isZipped ? "gzip" : undefined);
  expect((isZipped ? gunzipSync(body) : body).toString()).toBe(SCHEMA);
});

test("an ETag holds until the file changes", async () => {
  writeFileSync(join(site, "changing.json"), "1");
  const { etag } = (await ask("/changing.json")).headers;
  expect((await ask("/changing.json", { "if-none-match": `"other", W/${etag}` })).status).toBe(304);
  writeFileSync(join(site, "changing.json"), "22");
  expect((await ask("/changing.json", { "if-none-match": etag })).status).toBe(200);
});

test("HEAD, a preflight and a write get their own answers", async () => {
  const head = await ask(POD, {}, "HEAD");
  expect([head.headers["content-length"], head.body.length]).toEqual([String(SCHEMA.length), 0]);
  expect(await ask(POD, {}, "OPTIONS")).toMatchObject({
    status: 204,
    headers: { "access-control-allow-headers": "*" },
  });
  expect((await ask(POD, {}, "PUT")).status).toBe(405);
});

test.each([
  "/v1.33.0/v1/absent.json",
  "/v1.33.0",
  "/v1.33.0/",
  `${POD}/below`,
  "/.objects/abc",
  "/%2eobjects/abc",
  "/inside/abc",
  "/outside/note.json",
  "/../site-beside/note.json",
  "/%2e%2e%2fsite-beside/note.json",
  "/index.json%00",
  "/loop",
  `/${"long".repeat(100)}`,
])("%s is not found", async (path) => {
  expect(await ask(path)).toMatchObject({ status: 404, headers: { "access-control-allow-origin": "*" } });
});

test("a person who misses gets a link into the browser, in which the path stays text", async () => {
  const { status, body } = await ask("/v1.33.9/v1/%22%3E%3Cb%3E.json", { accept: "text/html" });
  expect(status).toBe(404);
  expect(body.toString()).toContain('<a href="./../../#/v1.33.9/v1/%22%3E%3Cb%3E.json">');
});

test("a site with a cluster is for this machine's own pages and programs", async () => {
  const collections = [{ name: "prod", type: "cluster", kinds: 1, contentDigest: "" }];
  const own = await serveSite({ site: scratch({ "index.json": { formatVersion: 1, collections, aliases: {} } }) });
  onTestFinished(() => own.close());
  const asked = [{}, { origin: "http://localhost:3000" }, { origin: "https://example.com" }, { host: "example.com" }];
  const statuses = (url) =>
    Promise.all(asked.map(async (headers) => (await ask("/index.json", headers, "GET", url)).status));
  expect(await statuses(own.url)).toEqual([200, 200, 403, 403]);
  expect(await statuses(server.url)).toEqual([200, 200, 200, 200]);
});

test("a broken escape is a bad request", async () => {
  expect((await ask("/%zz")).status).toBe(400);
});

test("a reader that hangs up does not stop the server", async () => {
  const [response] = await once(request(server.url + POD).end(), "response");
  response.destroy();
  expect((await ask(POD)).status).toBe(200);
});

test("the command prints its URL and ends cleanly on SIGTERM", async () => {
  const { child, done } = start(process.execPath, [CLI, "serve", "--site", site, "--port", "0"]);
  await once(child.stdout, "readable");
  child.kill("SIGTERM");
  expect(await done).toMatchObject({ status: 0, stdout: expect.stringMatching(/ at http:\/\/127\.0\.0\.1:\d+\n$/) });
});

test("a taken port, a folder that is no site and a bad port each get one line", async () => {
  const { port } = new URL(server.url);
  expect(await kubeschemas(["serve", "--site", site, "--port", port])).toMatchObject({
    status: 1,
    stderr: `error: 127.0.0.1:${port}: address already in use\n`,
  });
  expect((await kubeschemas(["serve", "--site", folder, "--port", "0"])).stderr).toContain("this is no site");
  expect((await kubeschemas(["serve", "--site", site, "--port", "http"])).status).toBe(2);
});
