// What was written by and for the release b5cfe4e keeps working. test/fixtures/released/README.md describes it.
import { appendFileSync, cpSync, existsSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { readPipeline } from "../../src/commands/run/read-pipeline.js";
import { runPipeline } from "../../src/commands/run/run.js";
import { failuresOf } from "../../src/commands/run/summary.js";
import { generateReleases } from "../../src/generate/generate.js";
import { packageFile } from "../../src/io/package-info.js";
import { publishSite } from "../../src/publish/publish.js";
import { kubeschemas, run, scratch } from "../support/cli.js";
import { chartOf, crdOf, gitRepository, helmRepository } from "../support/projects.js";
import { namesIn, problemsOf, released } from "../support/released.js";
import { digestsIn, smallSpec, sourceOf } from "../support/small-sites.js";

const [KITE, REEL] = ["Kite", "Reel"].map((kind) => crdOf(kind, "kites.example"));

test("its site and its target take a release, and keep every schema as it is", async () => {
  const at = await released("b5cfe4e");
  const schemas = (folder) =>
    Object.entries(digestsIn(at(folder))).filter(([path]) => /^(v1\.32|kites|toys)/.test(path));
  const before = { site: schemas("site"), target: schemas("target") };
  await generateReleases({ out: at("site"), source: sourceOf({ "v1.34.0": smallSpec() }), all: true });
  await publishSite({ site: at("site"), target: at("target"), select: ["1.34"] });
  for (const folder of ["site", "target"]) {
    expect(namesIn(at(folder))).toEqual(["v1.32.0", "v1.33.0", "v1.34.0", "toys", "kites@1.0.0"]);
    expect([schemas(folder), await problemsOf(at(folder))]).toEqual([before[folder], []]);
  }
});

test("its pipeline adds a project's version to its site and target, which loses no URL", async () => {
  const at = await released("b5cfe4e");
  const kites = gitRepository();
  kites.tag("v1.0.0", { "crds/kite.json": KITE, "crds/reel.json": REEL });
  kites.tag("v1.1.0", { "crds/kite.json": KITE });
  symlinkSync(kites.folder, at("kites"));
  const urls = Object.keys(digestsIn(at("target"))).filter((path) => !/^kites(-[a-z]+)?\/.*reel/.test(path));

  const options = { file: at("pipeline.yaml"), source: at("releases"), out: at("site"), cache: scratch() };
  expect(failuresOf(await runPipeline(options))).toEqual([]);
  expect(namesIn(at("target"))).toEqual(["v1.32.0", "v1.33.0", "toys", "kites@1.0.0", "kites@1.1.0"]);
  expect(Object.keys(digestsIn(at("target")))).toEqual(expect.arrayContaining(urls));
  expect([await problemsOf(at("site")), await problemsOf(at("target"))]).toEqual([[], []]);
});

test("its shipped pipeline still means the same window", async () => {
  const at = await released("b5cfe4e");
  const { releases, projects, targets } = readPipeline(at("shipped/pipeline.yaml"));
  expect([releases, projects.length]).toEqual([["minors:1", "latest:3", "master"], 24]);
  expect(targets).toMatchObject([
    { target: { path: at("_site"), budget: 1e9 }, descriptions: ["latest"], prune: true },
  ]);
});

test("a fork that keeps its projects.yaml builds an entry that it has added", async () => {
  const at = await released("b5cfe4e");
  const { url } = await helmRepository("reels", { "2.0.0": await chartOf("reels", "2.0.0", { "crds/a.json": REEL }) });
  appendFileSync(at("shipped/projects.yaml"), `  - { name: reels, chart: "${url}", groups: [kites.example] }\n`);
  const fork = scratch();
  cpSync(packageFile("dist"), join(fork, "dist"), { recursive: true, filter: (path) => !path.endsWith("/types") });
  cpSync(at("shipped"), join(fork, "pipeline"), { recursive: true });
  symlinkSync(packageFile("node_modules"), join(fork, "node_modules"));
  const result = await run(process.execPath, [
    join(fork, "dist/cli.cjs"),
    "gen",
    "--project=reels",
    `--out=${at("site")}`,
  ]);
  expect(result, result.stderr).toMatchObject({ status: 0 });
  expect(existsSync(at("site/reels@2.0.0/index.json"))).toBe(true);
});

test("its .kubeschemas.yaml gives the same verdicts, also with one more rule", async () => {
  const at = await released("b5cfe4e");
  const validate = () => kubeschemas(["validate", "apps", "legacy", "--json"], { cwd: at(".") });
  writeFileSync(at("apps/kite.yaml"), readFileSync(at("legacy/kite.yaml"), "utf8").replace('"a"', '"b"'));
  const { findings } = JSON.parse((await validate()).stdout);
  expect(findings).toMatchObject([{ file: "apps/kite.yaml" }]);
  appendFileSync(at(".kubeschemas.yaml"), "  - { kind: Kite, field: spec.size }\n");
  expect(await validate()).toMatchObject({ status: 0 });
});
