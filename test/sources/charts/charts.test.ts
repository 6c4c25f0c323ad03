import { existsSync } from "node:fs";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { afterEach, describe, expect, test, vi } from "vitest";
import { sha256 } from "../../../src/base/digest.js";
import { readCrdSet } from "../../../src/generate/crds.js";
import { generateProjects } from "../../../src/generate/generate.js";
import { DownloadCache } from "../../../src/io/cache.js";
import { ChartDownloads } from "../../../src/sources/charts/downloads.js";
import { listCharts } from "../../../src/sources/charts/helm-repository.js";
import { savedLogin } from "../../../src/sources/charts/logins.js";
import { pullChart } from "../../../src/sources/charts/oci.js";
import { chooseVersion } from "../../../src/sources/charts/versions.js";
import { tagsByName } from "../../../src/sources/projects/tags.js";
import { kubeschemas, readJson, scratch } from "../../support/cli.js";
import { serve } from "../../support/http.js";
import { archiveOf, chartOf, crdOf, helmRepository } from "../../support/projects.js";

const GROUP = "example.com";
const gizmos = (version, fields?) => chartOf("gizmos", version, { "crds/a.yaml": crdOf("Gizmo", GROUP, fields) });
const kindsOf = (site, name) => readJson(site, name, "index.json").kinds.map(({ kind }) => kind);

async function build(entry, { out = scratch(), cache = scratch() } = {}) {
  const warnings = [];
  const log = { progress() {}, warn: (line) => warnings.push(line) };
  const outcomes = await generateProjects({ out, cache, log, projects: [{ name: "gizmos", ...entry }] });
  const results = outcomes.map((each) => (each.status === "failed" ? each.error : `${each.name} ${each.status}`));
  return { out, cache, results, warnings };
}

async function genCrd(input, env = {}) {
  const site = scratch();
  return { site, ...(await kubeschemas(["gen", "--crd", input, "--name", "set", "--out", site], { env })) };
}

afterEach(() => vi.unstubAllEnvs());

function logIn(auths) {
  vi.stubEnv("DOCKER_CONFIG", scratch({ "config.json": { auths } })).stubEnv(
    "HELM_REGISTRY_CONFIG",
    join(scratch(), "none"),
  );
}

async function kindsIn(input) {
  const { converted } = await readCrdSet({ name: "set", inputs: [input] });
  return converted.strict.kinds.map(({ kind }) => kind).sort();
}

const fileOf = (archive) => join(scratch({ "chart.tgz": archive }), "chart.tgz");

test.each([
  [undefined, ["v1.2.3", "2.0.0", "nightly", "api/v9.0.0"], { "1.2.3": "v1.2.3", "2.0.0": "2.0.0" }],
  ["vpa/v*", ["vpa/v1.2.3", "v9.0.0", "vpa/very-old"], { "1.2.3": "vpa/v1.2.3" }],
  ["edge-*", ["edge-25.01.1", "stable-2.14.0"], { "25.1.1": "edge-25.01.1" }],
  ["v*-chart", ["v1.0.0-chart", "v2.0.0"], { "1.0.0": "v1.0.0-chart" }],
  [undefined, ["v1.2", "v1.2.5", "v1.10"], { "1.2.5": "v1.2.5", "1.10.0": "v1.10" }],
])("the tags of the form %s among %j", (form, tags, expected) => {
  const names = Object.entries(expected).map(([version, tag]) => [`a@${version}`, tag]);
  expect([...tagsByName("a", tags, form)]).toEqual(names);
});

describe("a Helm repository", () => {
  test("gives its newest stable version, with the archive's digest", async () => {
    const archives = {
      "1.9.0": await gizmos("1.9.0"),
      "2.0.0-rc.1": await gizmos("2.0.0-rc.1"),
      "v1.10.0": await gizmos("v1.10.0"),
    };
    const { url } = await helmRepository("gizmos", archives);
    const { out, results } = await build({ chart: url });
    expect(results).toEqual(["gizmos@1.10.0 added"]);
    expect(readJson(out, "gizmos/index.json").origin).toEqual({
      url,
      tag: "v1.10.0",
      digest: `sha256:${sha256(archives["v1.10.0"])}`,
    });
  });

  test("takes the chart's name from chartName or from the URL, and suggests one", async () => {
    const { url } = await helmRepository("gizmo", { "1.0.0": await gizmos("1.0.0") });
    expect((await build({ chart: url, chartName: "gizmo" })).results).toEqual(["gizmos@1.0.0 added"]);
    expect((await build({ chart: `${url}/gizmo` })).results).toEqual(["gizmos@1.0.0 added"]);
    expect((await build({ chart: url })).results).toEqual([
      `${url}/index.yaml: has no chart named "gizmos"; did you mean "gizmo"?`,
    ]);
  });

  test("sends its credentials and query for a relative chart, and writes neither into the index", async () => {
    const { url, requests } = await helmRepository("gizmos", { "1.0.0": await gizmos("1.0.0") });
    const { out } = await build({ chart: `${url.replace("//", "//me:secret@")}?sig=hidden` });
    expect(requests.at(-1)).toMatchObject({
      url: "/charts/files/1.0.0.tgz?sig=hidden",
      headers: { authorization: `Basic ${btoa("me:secret")}` },
    });
    expect(readJson(out, "gizmos/index.json").origin.url).toBe(url);
  });

  test("a wrong digest fails that version alone, and is not cached", async () => {
    const { url, digests } = await helmRepository("gizmos", {
      "1.0.0": await gizmos("1.0.0"),
      "1.1.0": await gizmos("1.1.0"),
    });
    digests["1.1.0"] = "0".repeat(64);
    const first = await build({ chart: url, versions: "latest:2" });
    expect(first.results).toEqual(["gizmos@1.0.0 added", expect.stringContaining("1.1.0.tgz: has the wrong digest")]);
    delete digests["1.1.0"];
    const second = await build({ chart: url, versions: "latest:2" }, first);
    expect(second.results).toEqual(["gizmos@1.0.0 unchanged", "gizmos@1.1.0 added"]);
  });

  test("a built or cached version costs only the index, and without that the last list serves", async () => {
    const { url, requests, server } = await helmRepository("gizmos", { "1.0.0": await gizmos("1.0.0") });
    const { cache, out } = await build({ chart: url });
    requests.length = 0;
    await build({ chart: url }, { out });
    await build({ chart: url }, { cache });
    expect(requests.map((request) => request.url)).toEqual(["/charts/index.yaml", "/charts/index.yaml"]);

    server.removeAllListeners("request").on("request", (_, response) => response.end("<html>Sign in</html>"));
    expect(await build({ chart: url }, { cache })).toMatchObject({
      results: ["gizmos@1.0.0 added"],
      warnings: [expect.stringMatching(/is no index of a Helm repository.*the versions in the cache/)],
    });
  });

  test("an unknown version names the nearest", async () => {
    const { url } = await helmRepository("gizmos", { "1.0.0": await gizmos("1.0.0") });
    expect((await build({ chart: url, versions: "1.0.9" })).results).toEqual([
      `${url}: no version gizmos@1.0.9; the nearest are gizmos@1.0.0`,
    ]);
  });
});

test.each([
  ["*", "1.10.0"],
  ["1.2", "1.2.9"],
  ["1.2.0", "v1.2.0"],
  ["~1.2.1", "1.2.9"],
  [">=1.2, <1.10", "1.2.9"],
  ["^1, != 1.10.0", "1.2.9"],
  ["<1.0.0 || 1.2.0 - 1.2.5", "v1.2.0"],
  [">=1.0.0-0", "2.0.0-rc.1"],
  ["0.x", "0.9"],
  ["2.x", undefined],
  ["nightly", "nightly"],
])("the range %s takes the version %s", (range, version) => {
  expect(chooseVersion(["0.9", "1.10.0", "v1.2.0", "1.2.9", "2.0.0-rc.1", "nightly"], range)).toBe(version);
});

describe("an index", () => {
  test("has its versions read as they are written, and an address in a registry gets its version", async () => {
    const entries =
      "- version: 1.10\n    urls: [oci://127.0.0.1:1/a]\n  - {version: 2.0.0, urls: [a.tgz], removed: true}";
    const { url } = await serve((_, response) => response.end(`apiVersion: v1\nentries:\n  a:\n  ${entries}\n`));
    expect(await listCharts(url, "a")).toEqual([{ version: "1.10", url: "oci://127.0.0.1:1/a:1.10" }]);
  });

  test("is asked for once in a run, and a chart in the cache is not downloaded again", async () => {
    const archives = { "1.0.0": await gizmos("1.0.0") };
    const { url, requests } = await helmRepository("gizmos", archives);
    const cache = new DownloadCache(scratch());
    async function run() {
      const downloads = new ChartDownloads(cache);
      const [{ bytes }] = await Promise.all(
        ["1.x", "1.0.0"].map((version) => downloads.archive({ repository: url, name: "gizmos", version })),
      );
      return [sha256(bytes), requests.splice(0).map((request) => request.url)];
    }
    await run();
    expect(await run()).toEqual([sha256(archives["1.0.0"]), ["/charts/index.yaml"]]);
    archives["1.0.0"] = await gizmos("1.0.0", ["other"]);
    expect((await run())[0]).toBe(sha256(archives["1.0.0"]));
  });
});

describe("an archive", () => {
  test("gives the CRDs of a chart and of its packed subcharts, without helm", async () => {
    const archive = await chartOf("top", "1.0.0", {
      "crds/deep/a.YML": `\ufeff${JSON.stringify(crdOf("Gizmo", GROUP))}`,
      "charts/sub-1.0.0.tgz": await chartOf("sub", "1.0.0", { "crds/b.json": crdOf("Gadget", GROUP) }),
      "tests/c.yaml": crdOf("Fixture", GROUP),
      "templates/role.yaml": "{{ fail }}",
    });
    const { site } = await genCrd(fileOf(archive), { PATH: "" });
    expect(kindsOf(site, "set")).toEqual(["Gadget", "Gizmo"]);
  });

  test("that is no chart gives the CRDs of all its files", async () => {
    const archive = await archiveOf({ "./a.yaml": crdOf("Gizmo", GROUP), "b.yaml": "{{" });
    expect(await kindsIn(fileOf(archive))).toEqual(["Gizmo"]);
  });

  const template = { "templates/crd.yaml": "{{ if true }}\nkind: CustomResourceDefinition\n{{ end }}" };
  async function twoHalves() {
    const half = await chartOf("half", "1.0.0", { zeros: Buffer.alloc(101e6) });
    return chartOf("a", "1.0.0", { "charts/b.tgz": half, "charts/c.tgz": half });
  }
  test.each([
    ["names a path outside itself", () => archiveOf({ "a/../../b.yaml": "" })],
    ["names a path outside itself", () => archiveOf({ "/b.yaml": "" })],
    ["has no CustomResourceDefinition", () => chartOf("a", "1.0.0", {})],
    ["needs helm, which is not on PATH", () => chartOf("a", "1.0.0", template)],
    ["is a damaged archive", async () => (await gizmos("1.0.0")).subarray(0, 150)],
    ["expands past the limit of 200 MB", twoHalves],
  ])("that %s is refused in one line", async (reason, make) => {
    const file = fileOf(await make());
    const { status, stderr, site } = await genCrd(file, { PATH: "" });
    expect([status, existsSync(join(site, "index.json"))]).toEqual([1, false]);
    expect(stderr).toMatch(new RegExp(`^error: ${file}\\S*: ${reason}.*\n$`));
  });
});

describe("an OCI registry", () => {
  /** Asks for a token that lasts two requests, pages its tags, has an index above the chart, and keeps its blobs on another host. */
  async function registry(archive, { served = archive, login = undefined } = {}) {
    const blobs = await serve((request, response) =>
      response.writeHead(request.headers.authorization ? 400 : 200).end(served),
    );
    const layers = [
      { mediaType: "application/vnd.cncf.helm.chart.provenance.v1.prov", digest: `sha256:${sha256("")}` },
      { mediaType: "application/vnd.cncf.helm.chart.content.v1.tar+gzip", digest: `sha256:${sha256(archive)}` },
    ];
    const manifests = new Map(
      [{ layers: [] }, { layers }].map((each) => [`sha256:${sha256(JSON.stringify(each))}`, each]),
    );
    let usesLeft = 0;
    const { url } = await serve(async (request, response) => {
      const { url: path, headers } = request;
      const json = (body, more = {}) => response.writeHead(200, more).end(JSON.stringify(body));
      if (path.startsWith("/token")) {
        const isRefreshed = new URLSearchParams(await text(request)).get("refresh_token") === login;
        if (login && !isRefreshed && headers.authorization !== `Basic ${btoa(login)}`)
          return response.writeHead(403).end();
        usesLeft = 2;
        return json({ token: "", access_token: "pass" });
      }
      if (headers.authorization !== "Bearer pass" || usesLeft-- <= 0)
        return response.writeHead(401, { "www-authenticate": `Bearer realm="${url}/token",service="a,b"` }).end();
      if (path === "/v2/charts/gizmos/tags/list?last=nightly") return json({ tags: ["1.2.0_build.7"] });
      if (path.endsWith("last=latest")) return json({ tags: ["nightly"] }, { link: "<list?last=nightly>; rel=next" });
      if (path.startsWith("/v2/charts/gizmos/tags/list"))
        return json({ tags: ["1.1.0", "latest"] }, { link: '</v2/charts/gizmos/tags/list?last=latest>; rel="next"' });
      if (path === "/v2/charts/gizmos/manifests/1.2.0_build.7")
        return json({ manifests: [...manifests.keys()].map((digest) => ({ mediaType: "any", digest })) });
      if (manifests.has(path.split("/").at(-1))) return json(manifests.get(path.split("/").at(-1)));
      if (path.endsWith(layers[1].digest)) return response.writeHead(307, { location: `${blobs.url}/signed` }).end();
      response.writeHead(404).end();
    });
    return `${url.replace("http", "oci")}/charts/gizmos`;
  }

  test("serves a project, and gen --crd with a tag or without", async () => {
    const chart = await registry(await gizmos("1.2.0"));
    expect((await build({ chart })).results).toEqual(["gizmos@1.2.0 added"]);
    for (const input of [chart, `${chart}:1.2.0+build.7`]) expect(await kindsIn(input)).toEqual(["Gizmo"]);
    await expect(kindsIn(`${chart}:9.9.9`)).rejects.toThrow(`${chart}:9.9.9: the registry has no such chart or tag`);
  });

  test("that sends other bytes is refused", async () => {
    const chart = await registry(await gizmos("1.2.0"), { served: await gizmos("1.2.0", ["other"]) });
    expect((await build({ chart })).results).toEqual([expect.stringContaining("has the wrong digest")]);
  });

  test("takes the login from the address or from docker's file, and never shows it", async () => {
    const chart = await registry(await gizmos("1.2.0"), { login: "me:secret" });
    logIn({});
    await pullChart(chart.replace("//", "//me:secret@"));
    await expect(pullChart(chart.replace("//", "//me:wrong@"))).rejects.toMatchObject({
      message: `${chart}: HTTP 403: there is no such chart, or it needs \`helm registry login\``,
    });
    const { host } = new URL(chart);
    for (const auths of [
      { [host]: { auth: btoa("me:secret") } },
      { [`https://${host}`]: { identitytoken: "me:secret" } },
    ]) {
      logIn(auths);
      await expect(pullChart(chart)).resolves.toHaveProperty("bytes");
    }
  });

  test("knows Docker Hub by each of its names", () => {
    logIn({ "https://index.docker.io/v1/": { auth: "a" } });
    expect(["docker.io", "registry-1.docker.io", "ghcr.io"].map(savedLogin)).toEqual([
      { auth: "a" },
      { auth: "a" },
      undefined,
    ]);
  });
});

test.each(["<html><body>Sign in</body></html>", "", "404: Not Found"])(
  "an input that answers %j fails its set, whatever the other inputs hold",
  async (body) => {
    const { url } = await serve((_, response) => response.end(body));
    const good = join(scratch({ "a.yaml": crdOf("Gizmo", GROUP) }), "a.yaml");
    const site = scratch();
    const args = ["gen", "--crd", good, "--crd", `${url}/b.yaml`, "--name", "set", "--out", site];
    const { status, stderr } = await kubeschemas(args);
    expect([status, existsSync(join(site, "set"))]).toEqual([1, false]);
    expect(stderr).toMatch(new RegExp(`^error: ${url}/b.yaml(:1)?: has no CustomResourceDefinition.*\n$`));
  },
);
