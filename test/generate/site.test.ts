import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { describe, expect, test } from "vitest";
import { verifySite } from "../../src/site/verify.js";
import { CLI, kubeschemas, readJson, run, scratch, start } from "../support/cli.js";
import { kindDefinition, sourceFiles, swagger, widgetSpec } from "../support/specs.js";
import { treeOf } from "../support/tree.js";

const specWith = (field) => widgetSpec({ [field]: { type: "string" } });
const SOURCE = scratch(
  sourceFiles({
    "v1.7.8": specWith("old"),
    "v1.7.9": specWith("old"),
    "v1.10.0": specWith("new"),
    "v1.11.0-rc.1": specWith("next"),
    master: specWith("next"),
  }),
);
const WIDGET = "example.com-v1/widget.json";

const gen = (out, ...args) => kubeschemas(["gen", "--source", SOURCE, "--out", out, ...args]);

async function built(...args) {
  const site = scratch();
  expect((await gen(site, ...args)).status).toBe(0);
  return site;
}

test("a release gets the documented URLs, kubeconform's, and aliases", async () => {
  const site = await built("--version", "1.7.8", "--catalog");
  const paths = Object.keys(treeOf(site));
  for (const name of ["v1.7.8", "v1.7", "latest"]) {
    const bundles = ["", "-strict", "-standalone", "-standalone-strict"].flatMap((form) => [
      `${form}/all.json`,
      `${form}/_definitions.json`,
    ]);
    const kinds = [
      `/${WIDGET}`,
      `-strict/${WIDGET}`,
      "-standalone/widget-example-v1.json",
      "-standalone-strict/widget-example-v1.json",
      "-catalog/example.com/widget_v1.json",
    ];
    expect(paths).toEqual(expect.arrayContaining([...bundles, ...kinds, "/index.json"].map((path) => name + path)));
  }
  expect(paths).toContain("index.html");
  expect(readJson(site, "index.json")).toMatchObject({
    formatVersion: 1,
    collections: [{ name: "v1.7.8" }],
    aliases: { "v1.7": "v1.7.8", latest: "v1.7.8" },
  });
  const path = `v1.7-strict/${WIDGET}`;
  expect(readJson(site, "v1.7/index.json").kinds).toMatchObject([
    { apiVersion: "example.com/v1", kind: "Widget", strict: { path, sha256: treeOf(site)[path] } },
  ]);
});

test("--all takes stable releases and master, and stores equal content once", async () => {
  const site = await built("--all");
  const { collections, aliases } = readJson(site, "index.json");
  expect(collections.map(({ name }) => name)).toEqual(["v1.7.8", "v1.7.9", "v1.10.0", "master"]);
  expect(aliases).toEqual({ "v1.7": "v1.7.9", "v1.10": "v1.10.0", latest: "v1.10.0" });
  expect(statSync(join(site, "v1.7.8", WIDGET)).ino).toBe(statSync(join(site, "v1.7.9", WIDGET)).ino);
});

test("the order of runs does not show in the site, and a repeat writes nothing", async () => {
  const site = await built("--version", "1.10");
  await gen(site, "--version", "master", "--version", "1.7.8");
  await gen(site, "--version", "1.7");
  expect(treeOf(site)).toEqual(treeOf(await built("--all")));

  const stamps = () => Object.keys(treeOf(site)).map((path) => statSync(join(site, path)).ctimeMs);
  const before = stamps();
  await gen(site, "--all");
  expect(stamps()).toEqual(before);
});

test("a changed source or option replaces the collection, leaving nothing of the old one", async () => {
  const other = scratch(sourceFiles({ "v1.7.8": swagger({ G: kindDefinition("example.com", "v1", "Gadget") }) }));
  const [site, clean] = [await built("--version", "1.7.8", "--catalog"), scratch()];
  for (const out of [site, clean]) await gen(out, "--version", "1.7.8", "--source", other);
  expect(treeOf(site)).toEqual(treeOf(clean));
});

test("one failing release does not stop the others, and keeps what it had", async () => {
  const site = await built("--version", "1.7.8");
  const source = scratch(sourceFiles({ "v1.7.8": "<html>", "v1.8.0": specWith("a") }));
  const { status, stderr } = await gen(site, "--all", "--source", source);
  expect(status).toBe(1);
  expect(stderr).toMatch(/error: .*v1\.7\.8\/api\/openapi-spec\/swagger\.json: is an HTML page, not JSON\n$/);
  expect(await verifySite(site)).toMatchObject({ collections: 5, problems: [] });
});

describe("bad input", () => {
  const named = (group, kind) => scratch(sourceFiles({ "v1.7.8": swagger({ K: kindDefinition(group, "v1", kind) }) }));
  const twins = scratch(
    sourceFiles({
      "v1.7.8": swagger({
        A: kindDefinition("a.example.com", "v1", "K"),
        B: kindDefinition("a.example.org", "v1", "K"),
      }),
    }),
  );
  test.each([
    [["--version", "1.7.10"], 1, /no release v1\.7\.10; the nearest are v1\.7\.8, v1\.7\.9, v1\.10\.0/],
    [["--version", "1.8"], 1, /no release matches 1\.8; the nearest/],
    [["--version", "soon"], 2, /"soon" is no release/],
    [[], 2, /say what to generate/],
    [["--all", "--source", "/no/such/folder"], 1, /\/no\/such\/folder: no such file or directory/],
    [
      ["--all", "--source", named("example.com", "../../../Out")],
      1,
      /swagger\.json: .* is no valid group, version and kind/,
    ],
    [["--all", "--source", named("../..", "Out")], 1, /is no valid group/],
    [["--all", "--source", twins], 1, /two kinds would share the file/],
  ])("case %# gets one line", async (args, status, message) => {
    const parent = scratch();
    const result = await gen(join(parent, "site"), ...args);
    expect(result).toMatchObject({ status, stderr: expect.stringMatching(/^error: .*\n$/) });
    expect(result.stderr).toMatch(message);
    expect(treeOf(parent)).toEqual({});
  });

  test.each([
    [{ "v1.7.8/notes.txt": "mine" }, /v1\.7\.8: was not written by kubeschemas/],
    [{ "index.json": { name: "mine" } }, /index\.json: is not an index of kubeschemas/],
    [{ "index.json": { formatVersion: 99 } }, /has format version 99/],
  ])("files of others are left alone: %j", async (files, message) => {
    const site = scratch(files);
    const before = treeOf(site);
    expect(await gen(site, "--version", "1.7.8")).toMatchObject({ status: 1, stderr: expect.stringMatching(message) });
    expect(treeOf(site)).toEqual(before);
  });

  test("a folder that cannot be made is named", async () => {
    const out = join(scratch({ file: "" }), "file", "site");
    expect(await gen(out, "--all")).toMatchObject({ status: 1, stderr: `error: ${out}: not a directory\n` });
  });

  test("a write that fails names its file, and the site stays as it was", async () => {
    const site = await built("--version", "1.7.8");
    const before = treeOf(site);
    const { status, stderr } = await run("sh", [
      "-c",
      'ulimit -f 64; exec "$@"',
      "sh",
      process.execPath,
      CLI,
      "gen",
      "--snapshot",
      "--version=1.34",
      "--out",
      site,
    ]);
    expect([status, stderr]).toEqual([1, expect.stringMatching(new RegExp(`^error: ${site}/.*: file too large\n$`))]);
    expect(treeOf(site)).toEqual(before);
  });
});

describe("verify", () => {
  test("names each damaged file, and gen repairs it", async () => {
    const site = await built("--all");
    const clean = treeOf(site);
    expect(await kubeschemas(["verify", "--site", site])).toMatchObject({
      status: 0,
      stdout: expect.stringContaining("match their indexes"),
    });

    const edited = join(site, "v1.10.0", WIDGET);
    writeFileSync(edited, readFileSync(edited, "utf8").replace("new", "NEW"));
    rmSync(join(site, "v1.7.8-strict", WIDGET));
    const { status, stdout } = await kubeschemas(["verify", "--site", site]);
    expect(status).toBe(1);
    expect(stdout).toContain(`${edited}: its SHA-256 is not the one in the index`);
    expect(stdout).toContain(`v1.7.8-strict/${WIDGET}: is missing`);

    await gen(site, "--all", "--repair");
    expect(treeOf(site)).toEqual(clean);
  });

  test("a lost root index comes back from the collections", async () => {
    const site = await built("--all");
    rmSync(join(site, "index.json"));
    await gen(site, "--version", "master");
    expect(await verifySite(site)).toMatchObject({ collections: 7, problems: [] });
  });
});

describe("runs that are killed or overlap", () => {
  const tags = Array.from({ length: 60 }, (_, patch) => `v1.20.${patch}`);
  const source = scratch(sourceFiles(Object.fromEntries(tags.map((tag) => [tag, specWith(tag)]))));
  const everything = ["--all", "--source", source];

  async function reference() {
    const site = await built("--version", "1.7.8");
    await gen(site, ...everything);
    return treeOf(site);
  }

  test("a killed run damages nothing, and the next finishes the job", async () => {
    const site = await built("--version", "1.7.8");
    for (const patch of [0, 7, 19, 33]) {
      const { child, done } = start(process.execPath, [CLI, "gen", "--out", site, ...everything]);
      while (!existsSync(join(site, `v1.20.${patch}`)) && child.exitCode === null) await sleep(1);
      child.kill("SIGKILL");
      await done;
      expect((await verifySite(site)).problems).toEqual([]);
    }
    expect((await gen(site, ...everything)).status).toBe(0);
    expect(treeOf(site)).toEqual(await reference());
  });

  test("a run that died between two renames is completed", async () => {
    const site = await built("--all");
    const clean = treeOf(site);
    for (const folder of ["new", "old"]) mkdirSync(join(site, ".staging", folder), { recursive: true });
    renameSync(join(site, "master"), join(site, ".staging/new/master"));
    writeFileSync(
      join(site, ".staging/plan.json"),
      JSON.stringify({ formatVersion: 1, move: ["master-strict", "master"], remove: [] }),
    );
    await gen(site, "--version", "1.7.8");
    expect(treeOf(site)).toEqual(clean);
  });

  test("runs at once give what they would in turn", async () => {
    const site = scratch();
    const runs = await Promise.all([
      gen(site, ...everything),
      gen(site, "--version", "1.7.8"),
      gen(site, ...everything),
    ]);
    expect(runs.map(({ status }) => status)).toEqual([0, 0, 0]);
    expect(treeOf(site)).toEqual(await reference());
    expect(readdirSync(site).filter((name) => name.startsWith("."))).toEqual([".objects"]);
  });
});

test("the snapshot builds offline, and never takes the place of the real release", async () => {
  const site = scratch();
  const first = await kubeschemas(["gen", "--snapshot", "--out", site]);
  expect(first).toMatchObject({ status: 0, stdout: expect.stringContaining("-kubernetes-version 1.37.2") });
  await gen(site, "--all", "--source", scratch(sourceFiles({ "v1.34.3": specWith("real") })));
  await kubeschemas(["gen", "--snapshot", "--out", site]);
  expect(readJson(site, "v1.34.3/index.json").kinds).toHaveLength(1);
});
