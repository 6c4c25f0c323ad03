import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { afterEach, expect, test, vi } from "vitest";
import { publishSite } from "../../src/publish/publish.js";
import { Folder } from "../../src/publish/stores/folder.js";
import { verifySite } from "../../src/site/verify.js";
import { kubeschemas, readJson, scratch } from "../support/cli.js";
import { dieAfter } from "../support/dying-publish.js";
import { digestsIn, siteOf, smallSpec } from "../support/small-sites.js";

const OLD = smallSpec(["Widget", "Gadget"]);
const NEW = smallSpec(["Widget"], "A newer thing.");
const WIDGET = "example.k8s.io-v1/widget.json";
const GADGET = "example.k8s.io-v1/gadget.json";
const older = await siteOf({ "v1.32.0": OLD });
const newer = await siteOf({ "v1.33.0": NEW });
const both = await siteOf({ "v1.32.0": OLD, "v1.33.0": NEW });

const newTarget = () => join(scratch(), "public");
const namesIn = (target) => readJson(target, "index.json").collections.map(({ name }) => name);

async function targetWith(...sites) {
  const target = newTarget();
  for (const site of sites) await publishSite({ site, target });
  return target;
}

afterEach(() => vi.restoreAllMocks());

test("a folder gets the site in plain files, and what static hosts need", async () => {
  const target = await targetWith(both);
  expect(digestsIn(target)).toEqual(digestsIn(both));
  expect(statSync(join(target, "latest", WIDGET)).nlink).toBe(1);
  expect(readdirSync(target).filter((name) => /^[.4]/.test(name))).toEqual([".nojekyll", "404.html"]);
});

test("a second publish writes nothing", async () => {
  const target = await targetWith(both);
  const write = vi.spyOn(Folder.prototype, "write");
  expect(await publishSite({ site: both, target })).toMatchObject({ changes: [], uploaded: 0, copied: 0 });
  expect(write).not.toHaveBeenCalled();
});

test("an older release joins the newer one, and latest stays", async () => {
  expect(digestsIn(await targetWith(newer, older))).toEqual(digestsIn(both));
});

test("a new patch of an older minor moves that minor's alias alone, and is copied from the patch before", async () => {
  const target = await targetWith(both);
  const report = await publishSite({ site: await siteOf({ "v1.32.1": OLD }), target });
  expect(report.changes.map(({ name }) => name)).toEqual(["v1.32.1", "v1.32"]);
  expect(report.uploaded).toBe(3);
  expect(readJson(target, "index.json").aliases).toEqual({ "v1.32": "v1.32.1", "v1.33": "v1.33.0", latest: "v1.33.0" });
  expect((await verifySite(target)).problems).toEqual([]);
});

test("a damaged file in the target is not copied on, and repair mends it", async () => {
  const target = await targetWith(older);
  for (const path of Object.keys(digestsIn(target)))
    if (path.includes("/widget")) writeFileSync(join(target, path), "");
  await publishSite({ site: await siteOf({ "v1.32.1": OLD }), target });
  expect((await verifySite(target, new Set(["v1.32.1"]))).problems).toEqual([]);
  await publishSite({ site: await siteOf({ "v1.32.0": OLD, "v1.32.1": OLD }), target, repair: true });
  expect((await verifySite(target)).problems).toEqual([]);
});

test("a file that no index names any more stays until a prune, however much later", async () => {
  const target = await targetWith(older, newer);
  expect(existsSync(join(target, "latest", GADGET))).toBe(true);
  await publishSite({ site: both, target, prune: true });
  expect(digestsIn(target)).toEqual(digestsIn(both));
});

test("a prune removes other releases, but no file that someone else wrote", async () => {
  const target = await targetWith(both);
  const theirs = ["CNAME", "v1.32.0/notes.json", `v1.32.0/${WIDGET}`];
  for (const path of theirs) writeFileSync(join(target, path), "theirs");
  await publishSite({ site: newer, target, prune: true });
  expect(Object.keys(digestsIn(target)).sort()).toEqual([...Object.keys(digestsIn(newer)), ...theirs].sort());
  expect(existsSync(join(target, "v1.32.0-strict"))).toBe(false);
});

test("someone else's index.html stays, and their index.json stops the publish", async () => {
  const target = scratch({ "index.html": "home" });
  await publishSite({ site: older, target });
  expect(readFileSync(join(target, "index.html"), "utf8")).toBe("home");
  const taken = scratch({ "index.json": { pages: [] } });
  await expect(publishSite({ site: older, target: taken })).rejects.toThrow(/index.json: is not an index of/);
  expect(readdirSync(taken)).toEqual(["index.json"]);
});

test("wherever a publish dies, indexes name only files that exist, and any later publish ends clean", async () => {
  const rewritten = await siteOf({ "v1.32.0": smallSpec(["Widget"], "Rewritten.") });
  const sites = fc.constantFrom(older, newer, both, rewritten);
  const property = fc.asyncProperty(sites, fc.integer({ min: 0, max: 130 }), sites, async (first, count, second) => {
    const target = await targetWith(older);
    dieAfter(count);
    await publishSite({ site: first, target, prune: true }).catch((error) => expect(error.message).toBe("died"));
    vi.restoreAllMocks();
    expect((await verifySite(target)).problems.filter((problem) => /missing/.test(problem))).toEqual([]);
    await publishSite({ site: second, target, prune: true });
    expect(digestsIn(target)).toEqual(digestsIn(second));
  });
  await fc.assert(property, { seed: 5, numRuns: 30 });
});

test("an alias that a dead publish half moved is restored from the target's own release", async () => {
  const target = await targetWith(newer);
  dieAfter(5, "latest");
  await expect(publishSite({ site: await siteOf({ "v1.34.0": OLD }), target })).rejects.toThrow("died");
  vi.restoreAllMocks();
  expect((await verifySite(target)).problems).not.toEqual([]);
  await publishSite({ site: older, target });
  expect((await verifySite(target)).problems).toEqual([]);
  expect(readJson(target, "index.json").aliases.latest).toBe("v1.33.0");
});

test("two publishes at once both end up in the index", async () => {
  const target = newTarget();
  await Promise.all([older, newer].map((site) => publishSite({ site, target })));
  expect(namesIn(target)).toEqual(["v1.32.0", "v1.33.0"]);
  expect((await verifySite(target)).problems).toEqual([]);
});

test("a selection gets its own aliases", async () => {
  const target = newTarget();
  await publishSite({ site: both, target, select: ["<1.33"] });
  expect(digestsIn(target)).toEqual(digestsIn(older));
});

test("without descriptions a site still verifies, is not written twice, and can get them back", async () => {
  const target = newTarget();
  await publishSite({ site: both, target, descriptions: false });
  const schema = readJson(target, "latest", WIDGET);
  expect([schema.description, schema.properties.description]).toEqual([
    undefined,
    expect.objectContaining({ type: ["string", "null"] }),
  ]);
  expect((await verifySite(target)).problems).toEqual([]);
  expect((await publishSite({ site: both, target, descriptions: false })).uploaded).toBe(0);
  await publishSite({ site: both, target });
  expect(digestsIn(target)).toEqual(digestsIn(both));
});

test("the budget counts every path and what the folder holds already, before anything is written", async () => {
  const target = newTarget();
  const { size } = await publishSite({ site: both, target, dryRun: true });
  await expect(publishSite({ site: both, target, budget: String(size - 1) })).rejects.toThrow(/over its budget/);
  expect(existsSync(target)).toBe(false);

  await publishSite({ site: both, target, budget: String(size) });
  const paths = [...Object.keys(digestsIn(target)), "404.html"];
  expect(paths.reduce((sum, path) => sum + statSync(join(target, path)).size, 0)).toBe(size);
  const patch = await siteOf({ "v1.33.1": NEW });
  await expect(publishSite({ site: patch, target, budget: String(size) })).rejects.toThrow(/over its budget/);
  await publishSite({ site: patch, target, budget: String(size), prune: true });
});

test("a site that fails verify is not published", async () => {
  const site = await siteOf({ "v1.32.0": OLD });
  rmSync(join(site, "v1.32.0", WIDGET));
  const target = newTarget();
  expect(await kubeschemas(["publish", target, "--site", site])).toEqual({
    status: 1,
    stdout: "",
    stderr: `error: ${site}: fails verify, so nothing is published: ${join(site, "v1.32.0", WIDGET)}: is missing\n`,
  });
  expect(existsSync(target)).toBe(false);
});

test("a dry run prints the plan and changes nothing", async () => {
  const target = await targetWith(older);
  const { stdout } = await kubeschemas(["publish", target, "--site", newer, "--prune", "--dry-run"]);
  expect(stdout).toMatch(/^v1.33.0: would be added, \d+ files$/m);
  expect(stdout).toMatch(/^v1.32.0: would be removed$/m);
  expect(digestsIn(target)).toEqual(digestsIn(older));
});

test.each([
  [{ target: "gs://bucket" }, /is no target/],
  [{ target: "s3:/bucket" }, /is no target/],
  [{ target: "site.zip" }, /is no target/],
  [{ target: "s3://" }, /is no bucket/],
  [{ target: "s3://bucket", endpoint: "127.0.0.1:9" }, /no http/],
  [{ endpoint: "http://127.0.0.1:9" }, /goes with an s3/],
  [{ target: join(both, "public") }, /lies in it/],
  [{ budget: "lots" }, /is no size/],
  [{ select: ["1.40"] }, /no release matches 1.40; the nearest are v1.32.0, v1.33.0/],
  [{ select: ["flux"] }, /no collection "flux"; it has only releases/],
])("%j is refused", async (options, message) => {
  await expect(publishSite({ site: both, target: newTarget(), ...options })).rejects.toThrow(message);
});

test("a link to the site is the site", async () => {
  const target = newTarget();
  symlinkSync(both, target);
  await expect(publishSite({ site: both, target, prune: true })).rejects.toThrow(/is the site/);
});

test("a record that names a file outside its collection deletes nothing", async () => {
  const target = await targetWith(older);
  mkdirSync(join(target, ".kubeschemas"));
  const files = [`v1.32.0/${WIDGET}`, `gone/../v1.32.0/${WIDGET}`].map((path) => ({
    path,
    sha256: digestsIn(older)[`v1.32.0/${WIDGET}`],
  }));
  writeFileSync(join(target, ".kubeschemas/gone.leftovers.json"), JSON.stringify({ formatVersion: 1, files }));
  await publishSite({ site: older, target, prune: true });
  expect(digestsIn(target)).toEqual(digestsIn(older));
});
