// Sources that lie and state that is lost, one example each. test/commands/run/bad-nights.test.ts mixes them.
import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  utimesSync,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { runPipeline } from "../../src/commands/run/run.js";
import { failuresOf } from "../../src/commands/run/summary.js";
import { generateReleases } from "../../src/generate/generate.js";
import { publishSite } from "../../src/publish/publish.js";
import { openSite } from "../../src/site/read.js";
import { whyHeldBack } from "../../src/site/shrinkage.js";
import { verifySite } from "../../src/site/verify.js";
import { kubeschemas, readJson, scratch } from "../support/cli.js";
import { serve } from "../support/http.js";
import { chartOf, crdOf, helmRepository } from "../support/projects.js";
import { digestsIn, siteOf, smallSpec, sourceOf } from "../support/small-sites.js";

const FOUR = smallSpec(["Widget", "Gadget", "Gizmo", "Doodad"]);
const ONE = smallSpec();
const SPECS = { "v1.31.0": FOUR, "v1.32.0": smallSpec(["Widget", "Gadget"]), "v1.32.1": FOUR, "v1.33.0": FOUR };
const whole = await siteOf(SPECS);
const oldest = await siteOf({ "v1.31.0": FOUR });

async function published() {
  const target = scratch();
  await publishSite({ site: whole, target });
  return target;
}

/** The built command and these tests' source have different converter digests, which the root index holds. */
const contentOf = (folder) => ({ ...digestsIn(folder), "index.json": readJson(folder, "index.json").aliases });

function put(path, content) {
  mkdirSync(dirname(path), { recursive: true });
  rmSync(path, { force: true });
  writeFileSync(path, content);
}

/** The failures of a run from `specs` into `to`. */
async function night(specs, to, options = {}, releases = "*") {
  const root = scratch({ "pipeline.yaml": { formatVersion: 1, releases, targets: [{ to, prune: true }] } });
  const file = join(root, "pipeline.yaml");
  return failuresOf(await runPipeline({ file, source: sourceOf(specs), out: scratch(), ...options }));
}

test("a source that lists one of its four tags deletes nothing, until that is allowed", async () => {
  const target = await published();
  const forgetful = { "v1.31.0": FOUR };
  expect(await night(forgetful, target)).toEqual([
    expect.stringMatching(/^v1.32.0, v1.32.1, v1.33.0: not listed.*--allow-shrink/),
  ]);
  expect(await night(forgetful, target, {}, "latest")).toEqual([expect.stringMatching(/^v1.33.0: not listed/)]);
  expect(digestsIn(target)).toEqual(digestsIn(whole));
  expect(await night(forgetful, target, { allowShrink: true })).toEqual([]);
  expect(digestsIn(target)).toEqual(digestsIn(oldest));
});

test("a prune keeps what its selection picks in the target, though the site lacks it", async () => {
  const target = await published();
  await publishSite({ site: oldest, target, select: [">=1.30"], prune: true });
  expect(digestsIn(target)).toEqual(digestsIn(whole));
});

test("an archive stays when its source forgets or shrinks", async () => {
  const archive = join(scratch(), "all.tar.gz");
  expect(await night(SPECS, archive)).toEqual([]);
  const before = readFileSync(archive);
  expect(await night({ "v1.31.0": FOUR }, archive)).toHaveLength(2);
  expect(await night({ ...SPECS, "v1.33.0": ONE }, archive)).toHaveLength(2);
  await expect(publishSite({ site: await siteOf({ "v1.33.0": ONE }), target: archive })).rejects.toThrow(
    "--allow-shrink",
  );
  expect(readFileSync(archive).equals(before)).toBe(true);
});

test.each(["v1.33.0", "v1.33.1", "v1.34.0"])(
  "%s with one of four kinds is held back until --allow-shrink",
  async (tag) => {
    const [target, specs] = [await published(), { ...SPECS, [tag]: ONE }];
    const message = `${tag}: has 1 kind, where v1.33.0 in ${target} has 4, so it is held back; --allow-shrink lets it through`;
    expect(await night(specs, target)).toEqual([message]);
    const site = await siteOf(specs);
    const publish = (...flags) => kubeschemas(["publish", target, "--site", site, "--prune", ...flags]);
    expect(await publish()).toMatchObject({ status: 1, stderr: `error: ${message}\n` });
    expect(contentOf(target)).toEqual(contentOf(whole));
    expect(await publish("--allow-shrink")).toMatchObject({ status: 0 });
    expect(contentOf(target)).toEqual(contentOf(site));
  },
);

test.each([
  [2, 1, false],
  [4, 2, true],
  [30, 20, false],
  [30, 19, true],
])("going from %i kinds to %i is held back: %s", (before, after, isHeld) => {
  expect(whyHeldBack({ name: "a", kinds: after }, [{ name: "a", kinds: before }], "here") !== undefined).toBe(isHeld);
});

test.each(["1.1.0", "2.0.0"])(
  "a project's shrunken %s costs no published file, though the target prunes",
  async (next) => {
    const crds = (...kinds) => Object.fromEntries(kinds.map((kind) => [`crds/${kind}.json`, crdOf(kind, "a.example")]));
    const charts = { "1.0.0": await chartOf("kites", "1.0.0", crds("Kite", "Reel", "Line", "Tail")) };
    const projects = [{ name: "kites", chart: (await helmRepository("kites", charts)).url }];
    const root = scratch({ "pipeline.yaml": { formatVersion: 1, projects, targets: [{ to: "target", prune: true }] } });
    const run = () => runPipeline({ file: join(root, "pipeline.yaml"), out: scratch(), cache: scratch() });
    await run();
    const before = digestsIn(join(root, "target"));
    charts[next] = await chartOf("kites", next, crds("Kite"));
    expect(failuresOf(await run())).toEqual([expect.stringContaining(`kites@${next}: has 1 kind, where kites@1.0.0`)]);
    expect(digestsIn(join(root, "target"))).toEqual(before);
  },
);

test.each([
  [{ "a@1.0.0": 8, "a@3.0.0": 8 }, true],
  [{ "a@1.0.0": 8, "a@3.0.0": 2 }, false],
  [{ "a@3.0.0": 8, "b@1.0.0": 8 }, false],
])("beside %j, a@2.0.0 with two kinds is held back: %s", (present, isHeld) => {
  const counted = Object.entries(present).map(([name, kinds]) => ({ name, kinds }));
  expect(whyHeldBack({ name: "a@2.0.0", kinds: 2 }, counted, "here") !== undefined).toBe(isHeld);
});

test("a lost root index is rebuilt from the collections' own, so latest stays", async () => {
  const target = await published();
  for (const path of ["index.json", "v1.33.0/index.json"]) rmSync(join(target, path));
  await publishSite({ site: oldest, target });
  expect(readJson(target, "index.json").aliases).toEqual(readJson(whole, "index.json").aliases);
  expect((await verifySite(target)).problems).toEqual([]);
});

test.each(["index.json", ".kubeschemas/latest.unfinished.json", ".kubeschemas/latest.leftovers.json"])(
  "an empty %s in a target names --repair, which mends it for publish and for run",
  async (path) => {
    const target = await published();
    const message = `${join(target, path)}: is empty; --repair on gen, publish or run mends it`;
    put(join(target, path), "");
    await expect(publishSite({ site: whole, target, prune: true })).rejects.toThrow(message);
    await publishSite({ site: whole, target, repair: true });
    expect(digestsIn(target)).toEqual(digestsIn(whole));
    put(join(target, path), "");
    expect(await night(SPECS, target)).toEqual([message]);
    expect(await night(SPECS, target, { repair: true })).toEqual([]);
    expect(digestsIn(target)).toEqual(digestsIn(whole));
  },
);

test("a repair lists again what a stale root index lacks", async () => {
  const target = await published();
  put(join(target, "index.json"), readFileSync(join(oldest, "index.json")));
  await publishSite({ site: oldest, target, repair: true });
  expect(readJson(target, "index.json").aliases).toEqual(readJson(whole, "index.json").aliases);
  expect((await verifySite(target)).problems).toEqual([]);
});

test("a repair replaces neither someone else's index nor a newer one", async () => {
  for (const index of [{ pages: [] }, { formatVersion: 2 }]) {
    const target = scratch({ "index.json": index });
    await expect(publishSite({ site: whole, target, repair: true })).rejects.toThrow(/not an index|format version/);
    expect(readdirSync(target)).toEqual(["index.json"]);
  }
});

test("a collection's lost index is written again by a run, or restored from its alias", async () => {
  const target = await published();
  rmSync(join(target, "v1.32.0/index.json"));
  expect(await night(SPECS, target)).toEqual([]);
  put(join(target, "v1.33.0/index.json"), "");
  await publishSite({ site: oldest, target });
  expect(digestsIn(target)).toEqual(digestsIn(whole));
});

test("one that nothing can restore names --repair, which unlists it and leaves its files", async () => {
  const target = await published();
  rmSync(join(target, "v1.32.0/index.json"));
  await expect(publishSite({ site: oldest, target })).rejects.toThrow(/v1.32.0\/index.json: is missing.*--repair/);
  await publishSite({ site: oldest, target, repair: true });
  expect((await verifySite(target)).problems).toEqual([]);
  expect(existsSync(join(target, "v1.32.0/all.json"))).toBe(true);
});

test("a repair with a prune deletes no one else's files, not even a site that lies in the target", async () => {
  const target = await published();
  await publishSite({ site: oldest, target: join(target, "staging") });
  put(join(target, "v1.33.0/notes.json"), "{}");
  const before = digestsIn(target);
  await publishSite({ site: whole, target, repair: true, prune: true });
  expect(digestsIn(target)).toEqual(before);
});

test.each(["index.json", ".staging/plan.json", "v1.32.0/index.json"])(
  "an empty %s in a site names --repair, which mends it",
  async (path) => {
    const out = await siteOf(SPECS);
    const gen = (options) => generateReleases({ out, source: sourceOf(SPECS), ...options });
    put(join(out, path), "");
    await expect(gen({ versions: ["1.31.0"] })).rejects.toThrow(new RegExp(`${path}: is .*--repair`));
    await gen({ all: true, repair: true });
    expect(digestsIn(out)).toEqual(digestsIn(whole));
  },
);

test("a repair completes the renames of a plan that was lost", async () => {
  const out = await siteOf(SPECS);
  mkdirSync(join(out, ".staging/new"), { recursive: true });
  renameSync(join(out, "v1.32.0"), join(out, ".staging/new/v1.32.0"));
  put(join(out, ".staging/plan.json"), "");
  await generateReleases({ out, source: sourceOf(SPECS), versions: ["1.31.0"], repair: true });
  expect(digestsIn(out)).toEqual(digestsIn(whole));
});

test("a collection whose folders were deleted is dropped with a warning, and fails no other run", async () => {
  const out = await siteOf(SPECS);
  for (const name of readdirSync(out)) if (name.startsWith("v1.33.0")) rmSync(join(out, name), { recursive: true });
  const { "v1.33.0": _gone, ...rest } = SPECS;
  const result = await kubeschemas(["gen", "--version", "1.31.0", "--source", sourceOf(SPECS), "--out", out]);
  expect(result).toMatchObject({ status: 0, stderr: expect.stringContaining("v1.33.0 is taken out of the site") });
  expect(contentOf(out)).toEqual(contentOf(await siteOf(rest)));
});

test("locks dated in the future block neither a site nor a target", async () => {
  const [out, target] = [
    scratch({ ".lock/1@elsewhere@abc": "" }),
    scratch({ ".kubeschemas/elsewhere-1-abc.lock": "" }),
  ];
  const nextYear = new Date(Date.now() + 365 * 86_400_000);
  utimesSync(join(out, ".lock/1@elsewhere@abc"), nextYear, nextYear);
  utimesSync(join(target, ".kubeschemas/elsewhere-1-abc.lock"), nextYear, nextYear);
  await generateReleases({ out, source: sourceOf(SPECS), all: true });
  await publishSite({ site: out, target });
  expect(digestsIn(target)).toEqual(digestsIn(whole));
});

test("a site's query follows the path, and is never shown", async () => {
  const { url, requests } = await serve((_, response) => response.end("{}"));
  const site = openSite(`${url}/schemas/?t=SECRET`);
  await site.read("index.json");
  expect([requests[0].url, site.locate("index.json")]).toEqual([
    "/schemas/index.json?t=SECRET",
    `${url}/schemas/index.json`,
  ]);
});

test.each([
  { target: "s3://KEY:SECRET@bucket/prefix" },
  { target: "s3://KEY:a/SECRET+b@bucket" },
  { target: "s3://bucket/prefix?token=SECRET" },
  { target: "gs://KEY:SECRET@bucket" },
  { target: "s3://bucket", endpoint: "KEY:SECRET@127.0.0.1:9" },
])("%j is refused without its secret", async (options) => {
  await expect(publishSite({ site: whole, ...options })).rejects.toThrow(/^(?!.*SECRET(?!_ACCESS))/);
});
