import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { request as forward } from "node:http";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { DeleteObjectCommand, PutObjectCommand, paginateListObjectsV2 } from "@aws-sdk/client-s3";
import { afterAll, expect, onTestFinished, test } from "vitest";
import { startMinio } from "../../scripts/support/minio.js";
import { kubeconform } from "../../scripts/support/programs.js";
import { sha256 } from "../../src/base/digest.js";
import { serveSite } from "../../src/commands/serve/server.js";
import { filesOf } from "../../src/indexes/indexes.js";
import { packageFile } from "../../src/io/package-info.js";
import { snapshotFile } from "../../src/sources/releases.js";
import { CLI, kubeschemas, run, scratch, start } from "../support/cli.js";
import { fakeGitHub } from "../support/fake-github.js";
import { serve } from "../support/http.js";
import { chartOf, crdOf, helmRepository, resourceOf, runProjects } from "../support/projects.js";
import { digestsIn, smallSpec, sourceOf } from "../support/small-sites.js";

const minio = await startMinio();
afterAll(() => minio.stop());
const { env } = minio;

async function generated(specs) {
  const site = scratch();
  expect(await kubeschemas(["gen", "--all", "--source", sourceOf(specs), "--out", site])).toMatchObject({ status: 0 });
  return site;
}

const kinds = (count) => Array.from({ length: count }, (_, number) => `Kind${number}`);
const OLD = smallSpec(kinds(12));
const NEW = smallSpec(kinds(10), "A newer thing.");
const [older, newer, both] = [
  await generated({ "v1.32.0": OLD }),
  await generated({ "v1.33.0": NEW }),
  await generated({ "v1.32.0": OLD, "v1.33.0": NEW }),
];

const publishArgs = (site, bucket, endpoint = minio.url) => [
  "publish",
  `s3://${bucket}`,
  "--site",
  site,
  "--endpoint",
  endpoint,
];

async function publish(site, bucket, flags = [], endpoint = minio.url) {
  const result = await kubeschemas([...publishArgs(site, bucket, endpoint), ...flags], { env });
  expect(result, result.stderr).toMatchObject({ status: 0 });
  return result;
}

const get = (bucket, path) => fetch(`${minio.url}/${bucket}/${path}`);

async function digestsInBucket(Bucket) {
  const digests = {};
  for await (const { Contents = [] } of paginateListObjectsV2({ client: minio.client }, { Bucket })) {
    for (const { Key } of Contents) digests[Key] = sha256(Buffer.from(await (await get(Bucket, Key)).arrayBuffer()));
  }
  return digests;
}

/** The paths that any index in the bucket names and that cannot be read. */
async function danglingPaths(bucket) {
  const keys = Object.keys(await digestsInBucket(bucket));
  const named = [];
  for (const key of keys.filter((key) => key.endsWith("index.json"))) {
    const index = await (await get(bucket, key)).json();
    if (!index.collections) named.push(...filesOf(index).map(({ path }) => path));
    else
      for (const name of [...index.collections.map(({ name }) => name), ...Object.keys(index.aliases)])
        named.push(`${name}/index.json`);
  }
  return named.filter((path) => !keys.includes(path));
}

/** A proxy to MinIO. `intercept` may answer a request itself, and then returns true. */
async function proxy(intercept = () => false) {
  const { url, requests } = await serve((request, response) => {
    if (intercept(request, response)) return void request.resume();
    const { method, headers } = request;
    const onward = forward(minio.url + request.url, { method, headers }, (answer) =>
      answer.pipe(response.writeHead(answer.statusCode, answer.headers)),
    );
    request.pipe(onward.on("error", () => response.destroy()));
    request.on("error", () => onward.destroy());
  });
  const written = () =>
    requests
      .splice(0)
      .filter(({ method }) => method === "PUT" || method === "DELETE")
      .map((each) => each.url.split("?")[0].split("/").slice(2).join("/"));
  return { url, written };
}

test("kubeconform validates a real release from the bucket and from serve, and tar unpacks it", async () => {
  const site = await generated({ "v1.33.12": gunzipSync(readFileSync(packageFile(snapshotFile("v1.34.3")))) });
  const bucket = await minio.newBucket();
  await publish(site, `${bucket}/k8s/`);
  const server = await serveSite({ site });
  onTestFinished(server.close);
  const manifest = (field) => `{apiVersion: v1, kind: ConfigMap, metadata: {name: a}, ${field}: {a: b}}\n---\n`;
  const input = `${manifest("data")}${manifest("dat")}{apiVersion: example.com/v1, kind: Absent}`;

  for (const base of [`${minio.url}/${bucket}/k8s`, server.url]) {
    const answer = await fetch(`${base}/v1.33.12-strict/autoscaling-v1/horizontalpodautoscaler.json`);
    expect([answer.status, answer.headers.get("content-type")]).toEqual([200, "application/json"]);
    const flags = ["-strict", "-summary", "-ignore-missing-schemas", "-kubernetes-version", "1.33.12"];
    const { stdout } = await run(await kubeconform(), [...flags, "-schema-location", base], { input });
    expect(stdout).toContain("Valid: 1, Invalid: 1, Errors: 0, Skipped: 1");
  }

  const cwd = scratch();
  await kubeschemas(["publish", "site.tar.gz", "--site", site], { cwd });
  execFileSync(
    "sh",
    ["-ec", "sha256sum -c *.sha256; mkdir x; cd x; tar xzf ../*.gz; sha256sum --quiet -c SHA256SUMS"],
    { cwd },
  );
  expect(await kubeschemas(["verify", "--site", join(cwd, "x")])).toMatchObject({ status: 0 });
});

test("schemas go first and the root index last, each with its headers; a second publish writes nothing", async () => {
  const [bucket, { url, written }] = [await minio.newBucket(), await proxy()];
  await publish(both, bucket, [], url);
  const order = written().filter((path) => !path.startsWith("."));
  const indexes = order.filter((path) => /index\.json$|^[^/]+$/.test(path));
  expect([order.slice(-indexes.length), order.at(-1)]).toEqual([indexes, "index.json"]);
  expect(await digestsInBucket(bucket)).toEqual(digestsIn(both));
  for (const [path, type, caching] of [
    ["v1.33.0-standalone/all.json", "application/json", "public, max-age=86400"],
    ["latest/all.json", "application/json", "public, max-age=300"],
    ["index.html", "text/html; charset=utf-8", "no-cache"],
  ]) {
    const { headers } = await get(bucket, path);
    expect([headers.get("content-type"), headers.get("cache-control")]).toEqual([type, caching]);
  }
  await publish(both, bucket, [], url);
  expect(written()).toEqual([]);
});

test.each([
  ["among the schemas", "/latest-strict/"],
  ["among the indexes", "/latest/index.json"],
  ["after the root index", "DELETE"],
])("a publish killed %s leaves every index true, and the next one finishes it", async (_, fatal) => {
  const bucket = await minio.newBucket();
  await publish(older, bucket);
  const { url } = await proxy(
    ({ method, url }) => (method === fatal || (method === "PUT" && url.includes(fatal))) && child.kill("SIGKILL"),
  );
  const { child, done } = start(process.execPath, [CLI, ...publishArgs(both, bucket, url)], { env });
  expect((await done).status).toBe(null);
  expect(await danglingPaths(bucket)).toEqual([]);

  const rerun = await proxy();
  await publish(both, bucket, ["--prune"], rerun.url);
  expect(rerun.written().filter((path) => path.startsWith("v1.33.0-strict/"))).toEqual([]);
  expect(await digestsInBucket(bucket)).toEqual(digestsIn(both));
});

test("a publish through a proxy that answers every fifth request with 503 is a clean one", async () => {
  const bucket = await minio.newBucket();
  let count = 0;
  const { url } = await proxy((_, response) => ++count % 5 === 0 && response.writeHead(503).end("<h1>Busy</h1>"));
  await publish(both, bucket, [], url);
  expect(await digestsInBucket(bucket)).toEqual(digestsIn(both));
});

test("three publishes at once all end up in the index, and every file is as it says", async () => {
  const bucket = await minio.newBucket();
  await Promise.all([older, newer, older].map((site) => publish(site, bucket)));
  expect(await digestsInBucket(bucket)).toMatchObject(digestsIn(both));
});

test("a prune deletes only keys that kubeschemas wrote, and a repair brings back a lost one", async () => {
  const Bucket = await minio.newBucket();
  await publish(both, Bucket);
  const theirs = ["robots.txt", "v1.32.0/notes.json", "v1.32.0/all.json"];
  for (const Key of theirs) await minio.client.send(new PutObjectCommand({ Bucket, Key, Body: "theirs" }));
  await minio.client.send(new DeleteObjectCommand({ Bucket, Key: "latest/all.json" }));
  await publish(newer, Bucket, ["--prune", "--repair"]);
  const untouched = Object.fromEntries(theirs.map((key) => [key, sha256("theirs")]));
  expect(await digestsInBucket(Bucket)).toEqual({ ...digestsIn(newer), ...untouched });
});

test("a bucket serves projects and the catalog, survives lost indexes, and lets a version be removed", async () => {
  const chart = (version, fields) =>
    chartOf("kites", version, { "crds/a.json": crdOf("Kite", "kites.example", fields) });
  const helm = await helmRepository("kites", {
    "1.0.0": await chart("1.0.0", ["a"]),
    "1.1.0": await chart("1.1.0", ["b"]),
  });
  const [Bucket, site] = [await minio.newBucket(), scratch()];
  const targets = [{ to: `s3://${Bucket}`, endpoint: minio.url, prune: true }];
  const night = (out, ...args) =>
    runProjects([{ name: "kites", chart: helm.url, versions: "*" }], out, { args, env, targets });
  expect(await night(site)).toMatchObject({ status: 0 });
  expect(await digestsInBucket(Bucket)).toEqual(digestsIn(site));

  const input = JSON.stringify(resourceOf("Kite", "kites.example", { b: 1 }));
  for (const [folder, status] of [
    ["_catalog", 0],
    ["kites@1.1-catalog", 0],
    ["kites@1.0.0-catalog", 1],
  ]) {
    const location = `${minio.url}/${Bucket}/${folder}/{{.Group}}/{{.ResourceKind}}_{{.ResourceAPIVersion}}.json`;
    const { stdout } = await run(await kubeconform(), ["-summary", "-schema-location", location], { input });
    expect(stdout).toContain(`Invalid: ${status}, Errors: 0`);
  }

  for (const Key of ["index.json", "kites@1.0.0/index.json"])
    await minio.client.send(new DeleteObjectCommand({ Bucket, Key }));
  expect(await night(scratch())).toMatchObject({ status: 0 });
  expect(await digestsInBucket(Bucket)).toEqual(digestsIn(site));
  await minio.client.send(new PutObjectCommand({ Bucket, Key: "index.json", Body: "" }));
  expect(await night(scratch())).toMatchObject({ status: 1, stderr: expect.stringContaining("--repair") });
  expect(await night(scratch(), "--repair")).toMatchObject({ status: 0 });

  await kubeschemas(["remove", "kites@1.1.0", "--site", site]);
  await kubeschemas(["remove", "kites@1.1.0", "--from", `s3://${Bucket}`, "--endpoint", minio.url], { env });
  expect(await digestsInBucket(Bucket)).toEqual(digestsIn(site));
});

test.each([
  ["absent", {}, /^error: s3:\/\/absent\/: .*NoSuchBucket.*\n$/],
  ["schemas-1", { AWS_SECRET_ACCESS_KEY: "wrong" }, /^error: s3:\/\/schemas-1\/: .*SignatureDoesNotMatch.*\n$/],
  ["schemas-1", { AWS_ACCESS_KEY_ID: "" }, /^error: s3:\/\/schemas-1\/: no credentials .*\n$/],
])("the bucket %s with %j gets one line", async (bucket, changed, line) => {
  const result = await kubeschemas(publishArgs(older, bucket), { env: { ...env, ...changed } });
  expect(result).toEqual({ status: 1, stdout: "", stderr: expect.stringMatching(line) });
});

test("run on an empty runner fetches no tag that the bucket has, and a new tag alone is built and written", async () => {
  const specs = { "v1.32.0": OLD, "v1.33.0": NEW, master: NEW };
  const [bucket, github, { url, written }] = [await minio.newBucket(), await fakeGitHub(specs), await proxy()];
  const pipeline = { formatVersion: 1, releases: ["*", "master"], targets: [{ to: `s3://${bucket}`, endpoint: url }] };
  const night = async () => {
    const cwd = scratch({ "pipeline/pipeline.yaml": pipeline });
    expect(await kubeschemas(["run", "--source", github.url], { cwd, env })).toMatchObject({ status: 0 });
    const folders = written().map((path) => path.split("/")[0].replace(/-(standalone|strict).*/, ""));
    return { fetched: github.fetched(), written: [...new Set(folders)].filter((name) => name !== ".kubeschemas") };
  };
  await night();
  expect(await night()).toEqual({ fetched: ["master"], written: [] });
  specs["v1.32.1"] = OLD;
  expect(await night()).toEqual({ fetched: ["master", "v1.32.1"], written: ["v1.32.1", "v1.32", "index.json"] });
  specs["v1.33.1"] = NEW;
  expect((await night()).written).toEqual(["v1.33.1", "v1.33", "latest", "index.json"]);
  expect(await digestsInBucket(bucket)).toEqual(digestsIn(await generated(specs)));
});
