// Real readers against a stand-in for the host that serves a branch's files.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { bareRepository, startRawHost } from "../../scripts/support/git-host.js";
import { helm, kubeconform } from "../../scripts/support/programs.js";
import { generateReleases } from "../../src/generate/generate.js";
import { publishSite } from "../../src/publish/publish.js";
import { writeBrowserAlone } from "../../src/site/browser-files.js";
import { field, openPage } from "../support/chromium.js";
import { kubeschemas, run, scratch } from "../support/cli.js";
import { serve } from "../support/http.js";
import { tinyReleases } from "../support/tiny-releases.js";

const { folder } = bareRepository();
const raw = await startRawHost(folder);
afterAll(raw.stop);
const SITE = `${raw.url}/schemas`;

const out = scratch();
const source = tinyReleases();
async function publishRelease(version) {
  await generateReleases({ out, source, versions: [version], types: true });
  return (await publishSite({ site: out, target: folder, branch: "schemas" })).commit;
}
const pin = await publishRelease("1.20.0");
await publishRelease("1.21.0");

const widget = (spec) => JSON.stringify({ apiVersion: "toys/v1", kind: "Widget", spec });
const files = () => scratch({ "good.json": widget({ size: 1 }), "bad.json": widget({ size: "large" }) });

test("kubeconform reads the branch, and a commit in its place is a pin", async () => {
  const program = await kubeconform();
  const check = async (location, file, ...flags) =>
    (await run(program, ["-strict", "-schema-location", location, ...flags, file], { cwd: files() })).status;
  const at = (version) => ["-kubernetes-version", version];
  expect(await check(SITE, "good.json", ...at("1.21.0"))).toBe(0);
  expect(await check(SITE, "bad.json", ...at("1.21.0"))).toBe(1);
  expect(await check(`${raw.url}/${pin}`, "good.json", ...at("1.20.0"))).toBe(0);
  expect(await check(`${raw.url}/${pin}`, "good.json", ...at("1.21.0"))).toBe(1);
  expect(await check(`${raw.url}/${pin}`, "bad.json", ...at("1.21.0"), "-ignore-missing-schemas")).toBe(0);
});

test("Helm checks a chart's values against a type's file", async () => {
  const $ref = `${SITE}/v1.21.0-standalone-strict/widgetspec.json`;
  const chart = scratch({
    "Chart.yaml": "apiVersion: v2\nname: web\nversion: 1.0.0\n",
    "values.schema.json": { properties: { widget: { $ref } } },
  });
  const program = await helm();
  const render = (value) =>
    run(program, ["template", chart, "--set", value], { env: { KUBECONFIG: join(chart, "none") } });
  expect(await render("widget.size=1,widget.parts[0].size=2")).toMatchObject({ stderr: "", status: 0 });
  expect(await render("widget.size=1,widget.parts[0].size=large")).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("/widget/parts/0/size"),
  });
});

test("validate, diff and explain wait out a 429, and then need only the root index", async () => {
  const options = { cwd: files(), env: { XDG_CACHE_HOME: scratch() } };
  const commands = [
    ["validate", "bad.json", "--version", "1.21"],
    ["diff", "1.20", "1.21"],
    ["explain", "widget.spec", "--version", "1.21"],
  ];
  const runAll = () => Promise.all(commands.map((args) => kubeschemas([...args, "--site", SITE], options)));
  raw.throttle(2, 1);
  const first = await runAll();
  expect(first.map(({ stdout }) => stdout)).toEqual(
    ["spec.size", "colour", "weight"].map((text) => expect.stringContaining(text)),
  );
  raw.requests.length = 0;
  expect((await runAll()).map(({ status }) => status)).toEqual(first.map(({ status }) => status));
  expect(new Set(raw.requests.map(({ path, status }) => `${status} ${path}`))).toEqual(
    new Set(["304 /schemas/index.json"]),
  );
});

test("Chromium shows the branch from a page on another origin, and offers the branch's URLs", async () => {
  const pages = scratch();
  writeBrowserAlone(pages, SITE);
  const { url, requests } = await serve((_request, response) =>
    response.writeHead(200, { "content-type": "text/html" }).end(readFileSync(join(pages, "index.html"))),
  );
  const { page } = await openPage(`${url}/`, "#/v1.21/toys/v1/Widget", {}, [SITE]);
  await field(page, "spec").waitFor();
  const offered = await page.locator("main").textContent();
  expect(offered).toContain(`${SITE}/v1.21`);
  expect(offered).not.toContain(url);
  expect(requests.map((request) => request.url)).toEqual(["/"]);
});
