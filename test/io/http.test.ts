import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { download } from "../../src/io/http.js";
import { githubAuthorization } from "../../src/sources/github.js";
import { serve } from "../support/http.js";

const gzip = { "content-encoding": "gzip" };

test.each([
  ["a 429", (response) => response.writeHead(429).end()],
  ["a 503", (response) => response.writeHead(503).end("<html>")],
  ["a reset", (response) => response.socket.resetAndDestroy()],
  [
    "a cut body",
    (response) => response.writeHead(200, { "content-length": 100 }).write("half", () => response.destroy()),
  ],
  ["a cut gzip stream", (response) => response.writeHead(200, gzip).end(gzipSync("whole").subarray(0, 12))],
  ["silence", () => {}],
])("a download starts over after %s", async (_, fault) => {
  const { url, requests } = await serve((_, response) =>
    requests.length === 1 ? fault(response) : response.writeHead(200, gzip).end(gzipSync("whole")),
  );
  expect((await download(url, { timeoutMs: 1500 })).body.toString()).toBe("whole");
});

test("Retry-After is waited out", async () => {
  let allowedAt = 0;
  const { url, requests } = await serve((_, response) => {
    allowedAt ||= Date.now() + 950;
    response.writeHead(Date.now() < allowedAt ? 429 : 200, { "retry-after": "1" }).end();
  });
  await download(url);
  expect(requests).toHaveLength(2);
});

test.each([
  [404, {}, /\/spec: HTTP 404 Not Found$/, 1],
  [500, {}, /\/spec: HTTP 500 Internal Server Error, after 2 tries$/, 2],
  [429, { "retry-after": "3600" }, /come back in 60 minutes/, 1],
  [200, { "content-length": 300e6 }, /larger than the limit of 200 MB/, 1],
])("a lasting %i names the URL, without its secrets", async (status, headers, message, tries) => {
  const { url, requests } = await serve((_, response) => response.writeHead(status, headers).end("x"));
  const error = await download(`${url.replace("//", "//user:secret@")}/spec?token=secret`, { attempts: 2 }).catch(
    (thrown) => thrown,
  );
  expect(error.message).toMatch(message);
  expect(error.message).not.toContain("secret");
  expect(requests).toHaveLength(tries);
});

test("a redirect is followed, and credentials stay with their origin", async () => {
  const target = await serve((_, response) => response.end("moved"));
  const { url } = await serve((_, response) => response.writeHead(302, { location: target.url }).end());
  expect((await download(url, { headers: { authorization: "Bearer secret" } })).body.toString()).toBe("moved");
  expect(target.requests[0].headers.authorization).toBeUndefined();
});

test.each([
  ["https://raw.githubusercontent.com/kubernetes/kubernetes/master/x", "Bearer t"],
  ["https://github.com/kubernetes/kubernetes.git/git-upload-pack", `Basic ${btoa("x-access-token:t")}`],
  ["http://github.com/x", undefined],
  ["https://github.com.example.com/x", undefined],
  ["https://github.com@example.com/x", undefined],
])("the header for GITHUB_TOKEN at %s", (url, header) => {
  expect(githubAuthorization(url, "t")).toBe(header);
});

test("an accepted status comes with its headers and body", async () => {
  const headers = { "www-authenticate": 'Bearer realm="r"', link: ["</a>", "</b>"] };
  const { url } = await serve((_, response) => response.writeHead(401, headers).end("denied"));
  const answer = await download(url, { accept: [401] });
  expect(answer.headers).toMatchObject({ "www-authenticate": 'Bearer realm="r"', link: "</a>, </b>" });
  expect(answer.body.toString()).toBe("denied");
});

test("a failure does not show the signed URL that it was redirected to", async () => {
  const target = await serve((_, response) => response.writeHead(403).end());
  const { url } = await serve((_, response) => response.writeHead(307, { location: `${target.url}/?sig=s` }).end());
  await expect(download(`${url}/blob`)).rejects.toThrow(new RegExp(`^${url}/blob: HTTP 403 Forbidden$`));
});

test("a raw download keeps the bytes of an archive that is labelled as gzip-encoded", async () => {
  const { url } = await serve((_, response) => response.writeHead(200, gzip).end(gzipSync("chart")));
  expect((await download(url, { raw: true })).body).toEqual(gzipSync("chart"));
});
