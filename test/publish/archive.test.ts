import { existsSync, mkdirSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { gunzipSync } from "node:zlib";
import { extract } from "tar-stream";
import { expect, test } from "vitest";
import { sha256 } from "../../src/base/digest.js";
import { publishSite } from "../../src/publish/publish.js";
import { scratch } from "../support/cli.js";
import { digestsIn, siteOf, smallSpec } from "../support/small-sites.js";

const SPECS = { "v1.32.0": smallSpec(["Widget", "Gadget"]), "v1.33.0": smallSpec() };
const site = await siteOf(SPECS);

async function archiveOf(options) {
  const target = join(scratch(), "schemas.tar.gz");
  await publishSite({ site, target, ...options });
  return target;
}

async function unpack(archive) {
  const files = new Map();
  const entries = extract();
  entries.end(gunzipSync(readFileSync(archive)));
  for await (const entry of entries) {
    const chunks = [];
    for await (const chunk of entry) chunks.push(chunk);
    files.set(entry.header.name, entry.header.linkname ? files.get(entry.header.linkname) : Buffer.concat(chunks));
  }
  return files;
}

test("an archive holds the site and a checksum of each file, and has its own beside it", async () => {
  const archive = await archiveOf();
  const files = await unpack(archive);
  const sums = files.get("SHA256SUMS").toString().trimEnd().split("\n");
  files.delete("SHA256SUMS");
  expect(Object.fromEntries([...files].map(([path, bytes]) => [path, sha256(bytes)]))).toEqual(digestsIn(site));
  expect(Object.fromEntries(sums.map((line) => line.split("  ").reverse()))).toEqual(digestsIn(site));
  expect(readFileSync(`${archive}.sha256`, "utf8")).toBe(`${sha256(readFileSync(archive))}  schemas.tar.gz\n`);
});

test("a site built again gives the same bytes", async () => {
  const [first, second] = [await archiveOf(), await archiveOf({ site: await siteOf(SPECS) })];
  expect(readFileSync(first).equals(readFileSync(second))).toBe(true);
});

test("an archive takes a selection, without descriptions", async () => {
  const files = await unpack(await archiveOf({ select: ["1.32"], descriptions: false }));
  expect(JSON.parse(files.get("index.json")).aliases).toEqual({ "v1.32": "v1.32.0", latest: "v1.32.0" });
  expect(JSON.parse(files.get("latest/example.k8s.io-v1/gadget.json"))).not.toHaveProperty("description");
});

test("a dry run, and an archive that cannot be written, leave nothing", async () => {
  expect(existsSync(await archiveOf({ dryRun: true }))).toBe(false);
  const target = join(scratch(), "taken.tar.gz");
  mkdirSync(target);
  await expect(publishSite({ site, target })).rejects.toThrow(`${target}: illegal operation on a directory`);
  expect(readdirSync(dirname(target))).toEqual(["taken.tar.gz"]);
});
