import { cpSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, expect, it } from "vitest";
import { kubeschemas, scratch } from "../support/cli.js";
import { serve } from "../support/http.js";
import { tinyCrd, tinyReleases } from "../support/tiny-releases.js";

const [source, site] = [tinyReleases(), scratch()];
const diff = (...args) => kubeschemas(["diff", "--site", site, ...args]);

beforeAll(async () => {
  expect(await kubeschemas(["gen", "--all", "--source", source, "--out", site])).toMatchObject({ status: 0 });
});

it("tells what changed, the breaking first", async () => {
  expect(await diff("1.20", "latest")).toEqual({
    status: 0,
    stderr: "",
    stdout: `v1.20.2 to v1.21.0: 3 breaking changes, 1 other change

Breaking changes
  Kinds removed
    toys/v1beta1 Gadget
    toys/v1beta1 Widget: use toys/v1 Widget
  Fields removed
    WidgetSpec.colour (in toys/v1 SpinningTop, toys/v1 Widget)

Other changes
  Fields added
    WidgetSpec.weight: integer (in toys/v1 SpinningTop, toys/v1 Widget)
`,
  });
});

it("prints JSON and Markdown, and fails on request", async () => {
  const { status, stdout } = await diff("v1.20.0", "v1.21", "--json", "--fail-on-breaking");
  expect(status).toBe(1);
  expect(JSON.parse(stdout).changes[1]).toEqual({
    change: "kind-removed",
    breaking: true,
    apiVersion: "toys/v1beta1",
    kind: "Widget",
    replacedBy: { apiVersion: "toys/v1", kind: "Widget" },
  });
  expect((await diff("1.20", "1.21", "--markdown")).stdout).toContain(
    "- `toys/v1beta1 Widget`: use `toys/v1 Widget`\n",
  );
});

it("compares two versions of a CRD set", async () => {
  const crds = scratch();
  const versions = { one: { tail: { type: "string", maxLength: 9 } }, two: { tail: { type: "string", maxLength: 5 } } };
  for (const [name, fields] of Object.entries(versions))
    await kubeschemas(["gen", "--crd", tinyCrd(fields), "--name", name, "--out", crds]);
  expect((await kubeschemas(["diff", "--site", crds, "one", "two"])).stdout).toContain(
    "Breaking changes\n  Rules changed\n    Kite.spec.tail: maxLength was 9, is now 5 (in example.com/v1 Kite)\n",
  );
});

it("reads from a URL only what the digests leave open", async () => {
  const { url, requests } = await serve((request, response) => response.end(readFileSync(join(site, request.url))));
  const filesRead = async (from, to) => {
    const { stdout } = await kubeschemas(["diff", "--site", url, from, to]);
    return [stdout.split("\n")[0], requests.splice(0).length];
  };
  expect(await filesRead("1.20.0", "1.20.1")).toEqual(["v1.20.0 to v1.20.1: no changes", 1]);
  expect(await filesRead("1.20.1", "1.20.2")).toEqual(["v1.20.1 to v1.20.2: no changes", 3]);
  expect(await filesRead("1.20.2", "1.21.0")).toEqual(["v1.20.2 to v1.21.0: 3 breaking changes, 1 other change", 7]);
});

it("generates the releases that it needs, and leaves no folder behind", async () => {
  const cwd = scratch();
  const { status, stdout } = await kubeschemas(["diff", "1.20", "1.21", "--json", "--source", source], { cwd });
  expect(status).toBe(0);
  expect(JSON.parse(stdout)).toMatchObject({ formatVersion: 1, from: "v1.20.2", to: "v1.21.0" });
  expect(readdirSync(cwd)).toEqual([]);
});

it.each([
  [["1.20", "1.22"], 1, /index\.json: no release matches 1\.22; the nearest are v1\.20\.2, v1\.21\.0/],
  [["1.20", "1.22", "--source", source], 1, /no release matches 1\.22/],
  [["flux", "1.21"], 1, /index\.json: no collection "flux"/],
  [[">=1.20", "1.21"], 2, /is a range/],
  [["1.20"], 2, /missing required argument/],
])("refuses %j in one line", async (args, status, message) => {
  const result = await diff(...args);
  expect(result).toMatchObject({ status, stdout: "" });
  expect(
    result.stderr
      .replace(/^generating.*\n/, "")
      .trimEnd()
      .split("\n"),
  ).toEqual([expect.stringMatching(message)]);
});

it("names a damaged outline", async () => {
  const copy = scratch();
  cpSync(site, copy, { recursive: true });
  writeFileSync(join(copy, "v1.21.0/_outline.json"), "{}");
  const { status, stderr } = await kubeschemas(["diff", "--site", copy, "1.20", "1.21"]);
  expect([status, stderr]).toEqual([1, expect.stringMatching(/^error: .*v1\.21\.0._outline\.json: is not the file/)]);
});
