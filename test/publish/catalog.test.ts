import { existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { silentLog } from "../../src/base/log.js";
import { removeCollections } from "../../src/commands/remove.js";
import { runPipeline } from "../../src/commands/run/run.js";
import { failuresOf, sectionsOf } from "../../src/commands/run/summary.js";
import { serveSite } from "../../src/commands/serve/server.js";
import { readCrdSet } from "../../src/generate/crds.js";
import { writeCollection } from "../../src/generate/named.js";
import { ownersOf } from "../../src/indexes/catalog-owners.js";
import { readProjectLifecycle } from "../../src/indexes/site-files.js";
import { publishSite } from "../../src/publish/publish.js";
import { openSite } from "../../src/site/read.js";
import { Staging } from "../../src/site/staging.js";
import { verifySite } from "../../src/site/verify.js";
import { writeSite } from "../../src/site/writer.js";
import { kubeschemas, readJson, scratch } from "../support/cli.js";
import { chartOf, crdOf, helmRepository } from "../support/projects.js";
import { digestsIn } from "../support/small-sites.js";

const KITE = "kites.example/kite_v1.json";
const kite = (...fields) => crdOf("Kite", "kites.example", fields);

/** A pipeline's entry for a chart with these CRDs, by version. */
async function project(name, crdsByVersion, settings = {}) {
  const archives = {};
  for (const [version, crds] of Object.entries(crdsByVersion)) {
    const files = Object.fromEntries(crds.map((crd, position) => [`crds/${position}.json`, crd]));
    archives[version] = await chartOf(name, version, files);
  }
  return { name, chart: (await helmRepository(name, archives)).url, versions: "*", ...settings };
}

async function night(pipeline, out = scratch()) {
  const file = join(scratch({ "pipeline.yaml": { formatVersion: 1, ...pipeline } }), "pipeline.yaml");
  const report = await runPipeline({ file, out, cache: scratch() });
  expect(failuresOf(report)).toEqual([]);
  return { out, report };
}

const siteWith = async (...projects) => (await night({ projects })).out;
const ownerIn = (site) => readJson(site, "_catalog/index.json").kinds.find(({ kind }) => kind === "Kite").collection;
const setOf = (name, crd) => readCrdSet({ name, inputs: [scratch({ "crd.json": crd })] });

const VERSIONS = {
  "1.9.0": [kite("a"), crdOf("Reel", "kites.example")],
  "1.10.0": [kite("a", "b")],
  "1.10.1": [kite("b")],
};

test("a project gets aliases, a lifecycle and each kind in the catalog, also one that it has dropped", async () => {
  const site = await siteWith(await project("kites", VERSIONS));
  expect(readJson(site, "index.json").aliases).toEqual({
    "kites@1.9": "kites@1.9.0",
    "kites@1.10": "kites@1.10.1",
    kites: "kites@1.10.1",
  });
  expect(await readProjectLifecycle(openSite(site), "kites")).toMatchObject([
    { kind: "Kite", first: "kites@1.9.0", last: "kites@1.10.1" },
    { kind: "Reel", removedIn: "kites@1.10.0" },
  ]);
  const server = await serveSite({ site, port: 0 });
  onTestFinished(server.close);
  const strict = readFileSync(join(site, "kites@1.10.1-strict/kites.example-v1/kite.json"), "utf8");
  for (const path of [`_catalog/${KITE}`, `kites@1.10-catalog/${KITE}`, `kites%401.10-catalog/${KITE}`])
    expect(await (await fetch(`${server.url}/${path}`)).text()).toBe(strict);
  const dropped = readFileSync(join(site, "kites@1.9.0-strict/kites.example-v1/reel.json"));
  expect(readFileSync(join(site, "_catalog/kites.example/reel_v1.json"))).toEqual(dropped);
});

test("a kind's owner is a user's set, then the project that claims its group, then the one with fewest groups", async () => {
  const bundled = (field) => ({ "1.0.0": [kite(field), crdOf("Other", "other.example")] });
  const site = await siteWith(
    await project("a-bundle", bundled("a")),
    await project("small", { "1.0.0": [kite("s")] }),
  );
  expect(ownerIn(site)).toBe("small@1.0.0");
  await night({ projects: [await project("z-author", bundled("z"), { groups: ["kites.example"] })] }, site);
  expect(ownerIn(site)).toBe("z-author@1.0.0");
  const mine = await setOf("mine", kite("m"));
  await writeSite(site, silentLog, async (writer) => writeCollection(writer, mine));
  expect(ownerIn(site)).toBe("mine");
  expect(readJson(site, "_catalog", KITE).properties.spec.properties).toHaveProperty("m");
  const owners = ownersOf(readJson(site, "index.json"), "kites.example").map(({ name }) => name);
  expect(owners).toEqual(["mine", "z-author@1.0.0", "small@1.0.0", "a-bundle@1.0.0"]);
});

test.each([false, true])("a cluster is in the catalog only if asked for: %s", async (inCatalog) => {
  const [site, cluster] = [scratch(), { ...(await setOf("prod", kite("a"))), type: "cluster", inCatalog }];
  await writeSite(site, silentLog, async (writer) => writeCollection(writer, cluster));
  expect(existsSync(join(site, "_catalog", KITE))).toBe(inCatalog);
});

test("a target's catalog follows all that it holds, in whichever order that came", async () => {
  const entry = await project("kites", VERSIONS);
  const [whole, target] = [await siteWith(entry), join(scratch(), "public")];
  await publishSite({ site: await siteWith({ ...entry, versions: "1.10.1" }), target });
  await publishSite({ site: await siteWith({ ...entry, versions: "<1.10.1" }), target });
  expect(digestsIn(target)).toEqual(digestsIn(whole));
  expect((await publishSite({ site: whole, target })).uploaded).toBe(0);
});

test("a new version adds itself and its aliases, and the summary counts its breaking changes", async () => {
  const entry = await project("kites", VERSIONS);
  const targets = [{ to: scratch(), prune: true }];
  await night({ projects: [{ ...entry, versions: "1.10.0" }], targets });
  const { report } = await night({ projects: [{ ...entry, versions: "latest" }], targets });
  const changes = report.targets[0].report.changes.map(({ name, status }) => `${name} ${status}`);
  expect(changes).toEqual([
    "kites@1.10.1 added",
    "kites@1.10 changed",
    "kites changed",
    "_catalog changed",
    "kites@1.10.0 removed",
  ]);
  expect(sectionsOf(report, "site").at(-1).details).toEqual([["kites@1.10.1", "1 breaking change since kites@1.10.0"]]);
});

test("verify names a damaged file of the catalog, and a repair mends it", async () => {
  const site = await siteWith(await project("kites", VERSIONS));
  const clean = digestsIn(site);
  rmSync(join(site, "_catalog", KITE));
  writeFileSync(join(site, "_catalog/_lifecycle/kites.json"), "");
  expect((await verifySite(site)).problems).toEqual([
    expect.stringContaining(KITE),
    expect.stringContaining("_lifecycle"),
  ]);
  await writeSite(site, silentLog, async () => {}, { repair: true });
  expect(digestsIn(site)).toEqual(clean);
});

test("a set of CRDs keeps its name beside a project of that name", async () => {
  const [site, set] = [scratch(), await setOf("kites", kite("mine"))];
  await writeSite(site, silentLog, async (writer) => writeCollection(writer, set));
  await night({ projects: [await project("kites", VERSIONS)] }, site);
  expect(readJson(site, "kites/index.json").type).toBe("crds");
  await removeCollections({ site, names: ["kites"] });
  expect(readJson(site, "kites/index.json").aliasOf).toBe("kites@1.10.1");
  expect((await verifySite(site)).problems).toEqual([]);
});

test("remove leaves a site and a target as if they had never had the version", async () => {
  const entry = await project("kites", VERSIONS);
  const [site, target] = [await siteWith(entry), scratch()];
  await publishSite({ site, target });
  const clean = digestsIn(await siteWith({ ...entry, versions: "1.9.0" }));
  const remove = (...args) => kubeschemas(["remove", "--site", site, ...args]);

  expect((await remove("kites@~1.10", "--dry-run")).stdout).toContain("kites@1.10.0: would be removed");
  for (const from of [undefined, target]) await removeCollections({ site, from, names: ["kites@~1.10"] });
  expect([digestsIn(site), digestsIn(target)]).toEqual([clean, clean]);
  expect(await remove("kites@2")).toMatchObject({ status: 1, stderr: expect.stringContaining("no version matches") });

  expect(await remove("kites")).toMatchObject({ status: 0, stdout: `kites@1.9.0: removed from ${site}\n` });
  expect(await remove("kites", "--from", target)).toMatchObject({ status: 0 });
  for (const folder of [site, target])
    expect(Object.keys(digestsIn(folder)).filter((path) => path.includes("/"))).toEqual([]);
});

test("the root index is not written for each of many new collections", async () => {
  const [site, set] = [scratch(), await setOf("a", kite("a"))];
  const write = vi.spyOn(Staging.prototype, "write");
  onTestFinished(() => write.mockRestore());
  await writeSite(site, silentLog, async (writer) => {
    for (let number = 0; number < 120; number++) writeCollection(writer, { ...set, name: `set${number}` });
  });
  expect(write.mock.calls.filter(([path]) => path === "index.json").length).toBeLessThan(6);
  expect(await verifySite(site)).toMatchObject({ collections: 120, problems: [] });
});
