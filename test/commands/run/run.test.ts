import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { runPipeline } from "../../../src/commands/run/run.js";
import { failuresOf, markdownOf } from "../../../src/commands/run/summary.js";
import { verifySite } from "../../../src/site/verify.js";
import { kubeschemas, readJson, scratch } from "../../support/cli.js";
import { fakeGitHub } from "../../support/fake-github.js";
import { digestsIn, siteOf, smallSpec } from "../../support/small-sites.js";
import { tinyCrd } from "../../support/tiny-releases.js";

const TOYS = [{ name: "toys", from: "crd.json" }];

/** A repository with a pipeline, whose every night starts with an empty site and an empty cache. */
async function project(settings) {
  const specs = { "v1.32.0": smallSpec(["Widget", "Gadget"]), "v1.33.0": smallSpec(), master: smallSpec() };
  const { url, fetched } = await fakeGitHub(specs);
  const root = scratch({ "crd.json": readFileSync(tinyCrd({})) });
  const file = join(root, "pipeline.yaml");
  const declare = (changed = {}) =>
    writeFileSync(file, JSON.stringify({ formatVersion: 1, releases: "*", ...settings, ...changed }));
  declare();
  const night = (options = {}) => runPipeline({ file, source: url, out: scratch(), cache: scratch(), ...options });
  const namesIn = (target) => readJson(root, target, "index.json").collections.map(({ name }) => name);
  return { specs, url, fetched, root, file, declare, night, namesIn };
}

const changesOf = ({ report }) => report.changes.map(({ name, status }) => `${name} ${status}`);

test("a quiet night fetches only master, and writes nothing", async () => {
  const targets = [{ to: "full" }, { to: "bare", descriptions: false }];
  const { night, fetched } = await project({ releases: ["*", "master"], crds: TOYS, targets });
  await night();
  expect(fetched()).toEqual(["master", "v1.32.0", "v1.33.0"]);
  expect((await night()).targets).toMatchObject(Array(2).fill({ report: { changes: [], uploaded: 0, copied: 0 } }));
  expect(fetched()).toEqual(["master"]);
});

test("a new patch of an older minor is all that is built, and latest stays", async () => {
  const { night, fetched, specs, root } = await project({ targets: [{ to: "a", prune: true }] });
  await night();
  fetched();
  specs["v1.32.1"] = specs["v1.32.0"];
  expect(changesOf((await night()).targets[0])).toEqual(["v1.32.1 added", "v1.32 changed"]);
  expect(fetched()).toEqual(["v1.32.1"]);
  const built = await siteOf({ "v1.32.0": specs["v1.32.0"], "v1.32.1": specs["v1.32.1"], "v1.33.0": specs["v1.33.0"] });
  expect(digestsIn(join(root, "a"))).toEqual(digestsIn(built));
});

test("a release is built again if one target that selects it lacks it", async () => {
  const { night, fetched, declare, namesIn } = await project({ targets: [{ to: "a" }] });
  await night();
  fetched();
  declare({ targets: [{ to: "a" }, { to: "b", select: "1.32" }] });
  expect(changesOf((await night()).targets[0])).toEqual([]);
  expect([fetched(), namesIn("b")]).toEqual([["v1.32.0"], ["v1.32.0"]]);
});

test("a change of recipe rebuilds what the target has", async () => {
  const { night, declare, root } = await project({ targets: [{ to: "a" }] });
  await night();
  declare({ catalog: true });
  expect(changesOf((await night()).targets[0])).toContain("v1.32.0 changed");
  expect(digestsIn(join(root, "a"))).toHaveProperty(["latest-catalog/example.k8s.io/widget_v1.json"]);
});

test("descriptions move on with the release that is to have them", async () => {
  const { night, specs, root } = await project({ targets: [{ to: "a", descriptions: "latest" }] });
  const described = (name) => "description" in readJson(root, "a", name, "example.k8s.io-v1/widget.json");
  await night();
  expect(["v1.32.0", "v1.33.0", "latest"].map(described)).toEqual([false, true, true]);
  specs["v1.33.1"] = specs["v1.33.0"];
  await night();
  expect(["v1.33.0", "v1.33.1", "latest"].map(described)).toEqual([false, true, true]);
  expect((await verifySite(join(root, "a"))).problems).toEqual([]);
});

test("a source that fails keeps its files, while the others are published", async () => {
  const targets = [{ to: "a", prune: true }, { to: "all.tar.gz" }];
  const { night, specs, root, namesIn } = await project({ releases: "latest", crds: TOYS, targets });
  await night();
  const archive = readFileSync(join(root, "all.tar.gz"));
  rmSync(join(root, "crd.json"));
  specs["v1.33.1"] = specs["v1.33.0"];
  expect(failuresOf(await night())).toEqual([
    `toys: ${join(root, "crd.json")}: no such file or directory`,
    `${join(root, "all.tar.gz")}: stays as it is, since a new one would lack what failed`,
  ]);
  expect(namesIn("a")).toEqual(["v1.33.1", "toys"]);
  expect(readFileSync(join(root, "all.tar.gz")).equals(archive)).toBe(true);
});

test("when the new patch fails, or the list of tags, the one before is not pruned", async () => {
  const { night, specs, root, url } = await project({
    releases: "latest",
    crds: TOYS,
    targets: [{ to: "a", prune: true }],
  });
  await night();
  const before = digestsIn(join(root, "a"));
  specs["v1.33.1"] = "no spec";
  expect(failuresOf(await night())).toEqual([expect.stringMatching(`^v1.33.1: ${url}/v1.33.1/`)]);
  expect(failuresOf(await night({ source: join(root, "absent") }))).toEqual([expect.stringMatching(/^latest: /)]);
  expect(digestsIn(join(root, "a"))).toEqual(before);
});

test("a target that fails does not stop the next", async () => {
  const { night, namesIn } = await project({ targets: [{ to: "crd.json" }, { to: "a", budget: 1 }, { to: "b" }] });
  expect(failuresOf(await night())).toEqual([expect.stringContaining("crd.json"), expect.stringContaining("budget")]);
  expect(namesIn("b")).toEqual(["v1.32.0", "v1.33.0"]);
});

test("the command takes a version, and ends with a summary, also for GitHub", async () => {
  const { file, url, root } = await project({
    releases: "latest",
    crds: [{ name: "gone", from: "gone" }],
    targets: [{ to: "a" }],
  });
  const env = { GITHUB_STEP_SUMMARY: join(root, "summary.md") };
  const result = await kubeschemas(["run", file, "--source", url, "--version", "1.32"], { cwd: root, env });
  expect(result.status).toBe(1);
  expect(result.stdout).toMatch(/^output: 2 built, 0 up to date, 1 failed\n {2}failed: gone\n/);
  expect(result.stdout).toContain("  added: v1.32.0, v1.33.0, v1.32 (= v1.32.0),");
  expect(readFileSync(env.GITHUB_STEP_SUMMARY, "utf8")).toMatch(/### Failures\n\n- `gone: .*\*\*added:\*\* `v1.32.0/s);
});

test("text from a server is no markup in the job summary", () => {
  expect(markdownOf([], ["`\n\n# <img src=x>"])).toContain("- `' # <img src=x>`\n");
});
