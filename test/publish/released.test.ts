// What the released commit wrote keeps working. test/fixtures/released/README.md says what the fixture holds.
import { existsSync, renameSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { sha256 } from "../../src/base/digest.js";
import { diffCollections } from "../../src/commands/diff.js";
import { runPipeline } from "../../src/commands/run/run.js";
import { failuresOf } from "../../src/commands/run/summary.js";
import { generateReleases } from "../../src/generate/generate.js";
import { publishSite } from "../../src/publish/publish.js";
import { kubeschemas } from "../support/cli.js";
import { fakeGitHub } from "../support/fake-github.js";
import { resourceOf } from "../support/projects.js";
import { namesIn, problemsOf, released } from "../support/released.js";
import { digestsIn, smallSpec, sourceOf } from "../support/small-sites.js";

const SPECS = { "v1.32.0": smallSpec(["Widget", "Gadget"]), "v1.33.0": smallSpec() };

test("its site verifies, validates and compares", async () => {
  const site = (await released())("site");
  expect(await problemsOf(site)).toEqual([]);
  const { changes } = await diffCollections({ site, from: "1.32", to: "latest" });
  expect(changes).toMatchObject([{ change: "kind-removed", kind: "Gadget" }]);
  const input = JSON.stringify(resourceOf("Kite", "example.com", { size: "large" }));
  const result = await kubeschemas(["validate", "-", "--site", site, "--with", "toys"], { input });
  expect(result).toMatchObject({ status: 1, stdout: expect.stringContaining("spec.size") });
});

test("its site takes a new release, keeps its own files, and gains a catalog", async () => {
  const site = (await released())("site");
  const own = Object.entries(digestsIn(site)).filter(([path]) => /^(v1\.3[23]\.0|toys)/.test(path));
  await generateReleases({ out: site, source: sourceOf({ "v1.34.0": smallSpec() }), all: true });
  expect(namesIn(site)).toEqual(["v1.32.0", "v1.33.0", "v1.34.0", "toys"]);
  expect(digestsIn(site)).toMatchObject(Object.fromEntries(own));
  expect(existsSync(join(site, "_catalog/example.com/kite_v1.json"))).toBe(true);
  expect(await problemsOf(site)).toEqual([]);
});

test("its target takes its site again without a schema being uploaded, and its record still prunes", async () => {
  const at = await released();
  const leftover = at("unpruned/latest/example.k8s.io-v1/gadget.json");
  expect(existsSync(leftover)).toBe(true);
  const { changes } = await publishSite({ site: at("site"), target: at("unpruned"), prune: true });
  expect(changes.map(({ name }) => name)).toEqual(["toys", "_catalog"]);
  expect(existsSync(leftover)).toBe(false);
  expect(await problemsOf(at("unpruned"))).toEqual([]);
});

test("its pipeline adds to its site and target, and fetches nothing that its cache has", async () => {
  const at = await released();
  const { url, fetched } = await fakeGitHub({ ...SPECS, "v1.33.1": smallSpec() });
  // An entry is named by its URL, and this server's port is another.
  const entry = (source, tag) => at(`cache/v1/${sha256(`${source}/${tag}/api/openapi-spec/swagger.json`)}`);
  for (const tag of Object.keys(SPECS)) renameSync(entry("http://127.0.0.1:18431", tag), entry(url, tag));
  const urls = Object.keys(digestsIn(at("target")));

  const report = await runPipeline({ file: at("pipeline.yaml"), source: url, out: at("site"), cache: at("cache") });
  expect([failuresOf(report), fetched()]).toEqual([[], ["v1.33.1"]]);
  expect(namesIn(at("target"))).toEqual(["v1.32.0", "v1.33.0", "v1.33.1", "toys"]);
  expect(Object.keys(digestsIn(at("target")))).toEqual(expect.arrayContaining(urls));
  expect([await problemsOf(at("site")), await problemsOf(at("target"))]).toEqual([[], []]);
});
