import { readdirSync, writeFileSync } from "node:fs";
import { connect } from "node:net";
import { join } from "node:path";
import { expect, test } from "vitest";
import { shortDigest } from "../../src/base/digest.js";
import { kubeschemas, readJson, scratch } from "../support/cli.js";
import { serve } from "../support/http.js";
import { sourceFiles, widgetSpec } from "../support/specs.js";

const SPEC = "api/openapi-spec/swagger.json";

/** A repository on loopback. `gen` returns the result, and the paths that the run asked for. */
async function repository(files) {
  const listing = { status: 200 };
  const { url, requests } = await serve((request, response) => {
    if (request.url === "/git-upload-pack") {
      response.statusCode = listing.status;
      const lines = Object.keys(files).map((path) => `${"a".repeat(40)} refs/tags/${path.split("/")[0]}\n`);
      return response.end(
        `${lines.map((line) => (line.length + 4).toString(16).padStart(4, "0") + line).join("")}0000`,
      );
    }
    const file = files[request.url.slice(1)];
    const body = typeof file === "string" ? file : JSON.stringify(file ?? null);
    const etag = `"${shortDigest(body)}"`;
    response.writeHead(!file ? 404 : request.headers["if-none-match"] === etag ? 304 : 200, { etag }).end(body);
  });
  const cache = scratch();
  async function gen(out, args, env = {}) {
    requests.length = 0;
    const result = await kubeschemas(["gen", "--source", url, "--cache", cache, "--out", out, ...args], { env });
    return { ...result, asked: requests.map((request) => request.url).sort() };
  }
  return { url, requests, cache, gen, listing };
}

test("a built or cached tag costs no request, and master one that is revalidated", async () => {
  const files = sourceFiles({ "v1.7.8": widgetSpec(), master: widgetSpec() });
  const { gen, requests } = await repository(files);
  const site = scratch();
  expect((await gen(site, ["--all"])).asked).toEqual(["/git-upload-pack", `/master/${SPEC}`, `/v1.7.8/${SPEC}`]);
  expect(await gen(site, ["--version", "1.7.8"])).toMatchObject({ status: 0, asked: [] });
  expect(await gen(scratch(), ["--version", "1.7.8"])).toMatchObject({ status: 0, asked: [] });

  expect((await gen(site, ["--version", "master"])).stdout).toContain("unchanged");
  expect(requests[0].headers["if-none-match"]).toBeDefined();
  files[`master/${SPEC}`] = widgetSpec({ fresh: { type: "string" } });
  await gen(site, ["--version", "master"]);
  expect(readJson(site, "master/example.com-v1/widget.json").properties.fresh).toBeDefined();
});

test("an error page is not cached, and a damaged cache is fetched again", async () => {
  const files = sourceFiles({ "v1.7.8": "<html>Sign in</html>" });
  const { gen, url, cache } = await repository(files);
  expect((await gen(scratch(), ["--version", "1.7.8"])).stderr).toBe(
    `error: ${url}/v1.7.8/${SPEC}: is an HTML page, not JSON\n`,
  );
  files[`v1.7.8/${SPEC}`] = widgetSpec();
  expect((await gen(scratch(), ["--version", "1.7.8"])).status).toBe(0);
  for (const name of readdirSync(join(cache, "v1"))) writeFileSync(join(cache, "v1", name), "{}\ncut");
  expect(await gen(scratch(), ["--version", "1.7.8"])).toMatchObject({ status: 0, asked: [`/v1.7.8/${SPEC}`] });
});

test("without a list of tags, the cached releases or the last list serve, with a warning", async () => {
  const { gen, listing } = await repository(sourceFiles({ "v1.7.8": widgetSpec(), "v1.8.0": widgetSpec() }));
  const warned = (tag) => ({
    status: 0,
    stdout: expect.stringContaining(`${tag}: `),
    stderr: expect.stringMatching(/^warning: .*HTTP 404.*the versions in the cache/),
  });
  listing.status = 404;
  expect((await gen(scratch(), ["--version", "latest"])).status).toBe(1);
  await gen(scratch(), ["--version", "1.7.8"]);
  expect(await gen(scratch(), ["--version", "latest"])).toMatchObject(warned("v1.7.8"));

  listing.status = 200;
  await gen(scratch(), ["--version", "1.7"]);
  listing.status = 404;
  expect(await gen(scratch(), ["--version", "latest"])).toMatchObject(warned("v1.8.0"));
});

test("an unknown tag names the nearest", async () => {
  const { gen } = await repository(sourceFiles({ "v1.7.8": widgetSpec() }));
  expect(await gen(scratch(), ["--version", "1.7.99"])).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("the nearest are v1.7.8"),
  });
});

test("releases before 1.5 are fetched by their listing", async () => {
  const declaration = (path, id) => ({
    swaggerVersion: "1.2",
    apis: [{ path, operations: [{ method: "POST", type: id }] }],
    models: { [id]: { properties: { kind: { type: "string" } } } },
  });
  const { gen } = await repository({
    "v1.1.8/api/swagger-spec/resourceListing.json": {
      apis: ["/api", "/api/v1", "/apis/extensions/v1beta1"].map((path) => ({ path })),
    },
    "v1.1.8/api/swagger-spec/v1.json": declaration("/api/v1/nodes", "v1.Node"),
    "v1.1.8/api/swagger-spec/v1beta1.json": declaration("/apis/extensions/v1beta1/jobs", "v1beta1.Job"),
  });
  const site = scratch();
  await gen(site, ["--version", "1.1"]);
  expect(readJson(site, "v1.1.8/index.json").kinds.map(({ apiVersion }) => apiVersion)).toEqual([
    "extensions/v1beta1",
    "v1",
  ]);
});

test("the proxy variables are honoured, and GITHUB_TOKEN goes to no other host", async () => {
  const { gen, url, requests } = await repository(sourceFiles({ "v1.7.8": widgetSpec() }));
  const proxy = await serve(() => {});
  const tunnels = [];
  proxy.server.on("connect", (request, socket) => {
    tunnels.push(request.url);
    socket.on("error", () => {}).write("HTTP/1.1 200 OK\r\n\r\n");
    socket.pipe(connect(Number(new URL(url).port), "127.0.0.1").on("error", () => {})).pipe(socket);
  });
  const env = { http_proxy: proxy.url, no_proxy: "", GITHUB_TOKEN: "secret" };
  expect((await gen(scratch(), ["--version", "1.7.8"], env)).status).toBe(0);
  expect(tunnels).toEqual([new URL(url).host]);
  expect(JSON.stringify(requests)).not.toContain("secret");
});
