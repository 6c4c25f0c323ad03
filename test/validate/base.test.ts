import { mkdirSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, inject, it } from "vitest";
import { changedFields } from "../../src/validate/base/fields.js";
import { pairUp } from "../../src/validate/base/pairs.js";
import { kubeschemas, scratch } from "../support/cli.js";
import { DEPLOYMENT } from "../support/manifests.js";
import { gitRepository } from "../support/projects.js";
import { treeOf } from "../support/tree.js";

const site = inject("releaseSite");

const labelled = (label) => DEPLOYMENT.replaceAll("app: web", `app: ${label}`);
const settings = (name) => `apiVersion: v1\nkind: ConfigMap\nmetadata: {name: ${name}}\n`;

async function validate(cwd, ...args) {
  const { status, stdout, stderr } = await kubeschemas(["validate", "--site", site, "--json", ...args], { cwd });
  const report = stdout && JSON.parse(stdout);
  const changes = report.changes?.map(({ action, name, file }) => `${action} ${name} ${file}`);
  return { ...report, status, stderr, changes };
}

describe("a git revision", () => {
  const repository = gitRepository();
  const { folder } = repository;
  beforeAll(() => {
    repository.tag("old", {
      ".gitattributes": "* export-ignore\n",
      "old/web.yaml": DEPLOYMENT,
      "old/gone.yaml": settings("gone"),
      "old/broken.yaml": `${settings("mended")}data: [`,
      "other/a.yaml": settings("a"),
    });
    renameSync(join(folder, "old"), join(folder, "k8s"));
    writeFileSync(join(folder, "k8s/web.yaml"), labelled("shop"));
    writeFileSync(join(folder, "k8s/gone.yaml"), "");
    writeFileSync(join(folder, "k8s/broken.yaml"), settings("mended"));
    // A folder does not take the place of the revision of its name.
    mkdirSync(join(folder, "old"));
  });

  it("is compared wherever the files moved, and the repository is not written to", async () => {
    const before = treeOf(folder);
    expect(await validate(folder, "k8s", "--base", "old")).toMatchObject({
      status: 1,
      findings: [{ file: "k8s/web.yaml", code: "immutable-field", path: expect.stringContaining("spec.selector") }],
      changes: ["added mended k8s/broken.yaml", "changed web k8s/web.yaml", "removed gone old/gone.yaml"],
      summary: { uncompared: 1, warnings: 0 },
      stderr: expect.stringMatching(/^warning: a part of the base is not compared.*: old\/broken.yaml:\d+: .*\n$/),
    });
    expect(treeOf(folder)).toEqual(before);
  });

  it("is found from a subfolder, for one file", async () => {
    const { findings } = await validate(join(folder, "k8s"), "web.yaml", "--base", "HEAD");
    expect(findings).toMatchObject([{ file: "web.yaml", code: "immutable-field" }]);
  });

  it("that the clone lacks gets one line with the remedy", async () => {
    expect(await validate(folder, ".", "--base", "HEAD~1")).toMatchObject({
      status: 1,
      stderr: expect.stringMatching(/^error: --base HEAD~1: .*git fetch --unshallow.*\n$/),
    });
  });
});

describe("a folder", () => {
  it("among the inputs is not checked itself, and a copy for another cluster is new", async () => {
    const cwd = scratch({
      "before/prod/web.yaml": DEPLOYMENT,
      "prod/web.yaml": DEPLOYMENT,
      "test/web.yaml": labelled("test"),
    });
    expect(await validate(cwd, ".", "--base", "before")).toMatchObject({
      status: 0,
      summary: { resources: 2 },
      changes: ["added web test/web.yaml"],
    });
  });

  it("may change a hook in any way, though no controller is among the inputs", async () => {
    const hook = (label) =>
      labelled(label).replace("metadata:", "metadata:\n  annotations: {argocd.argoproj.io/hook: PostSync}");
    const cwd = scratch({ "old/a.yaml": hook("web"), "new/a.yaml": hook("shop") });
    expect(await validate(cwd, "new", "--base", "old")).toMatchObject({
      status: 0,
      changes: ["changed web new/a.yaml"],
    });
  });

  it("may stand for the named one, and a value that the server cannot have held only gives a warning", async () => {
    const cwd = scratch({
      "old/a.yaml": DEPLOYMENT.replace(/(matchLabels:\s+app:) web/, "$1 slip"),
      "new/a.yaml": DEPLOYMENT,
    });
    expect(await validate(cwd, "new", "--base", "old")).toMatchObject({
      status: 0,
      warnings: [{ code: "risky-change", message: expect.stringContaining("may never have held") }],
    });
  });
});

describe("pairing", () => {
  const resources = (places) =>
    places.map((place) => ({
      identity: "web",
      content: place,
      place,
      cluster: /^(\w*):/.exec(place)?.[1] ?? "",
      file: place.replace(/.*:/, ""),
    }));

  it.each([
    [
      ["envs/prod/a", "envs/test/a"],
      ["test/a", "prod/a"],
      ["envs/prod/a prod/a", "envs/test/a test/a"],
    ],
    [["x/a", "y/a"], ["z/a"], []],
    [["prod:base/a", "test:base/a"], ["prod:old/a"], ["prod:base/a prod:old/a"]],
    [
      ["live:a", "test:a"],
      ["prod:a", "test:a"],
      ["test:a test:a", "live:a prod:a"],
    ],
    [["prod:prod/a", "test:test/a"], ["prod/a"], ["prod:prod/a prod/a"]],
  ])("of %j with %j", (heads, bases, wanted) => {
    const pairs = [...pairUp(resources(heads), resources(bases))];
    expect(pairs.map(([head, base]) => `${head.place} ${base.place}`)).toEqual(wanted);
  });
});

it("changed fields follow named items, mask secrets, and show where long texts part", () => {
  const long = "x".repeat(500);
  const before = { env: [{ name: "A", value: "1" }], text: `${long}a`, box: { key: "hunter2" } };
  const after = { env: [{ name: "B" }, { name: "A", value: "2" }], text: `${long}b` };
  expect(changedFields(before, after, [["box", "key"]])).toEqual([
    { path: "env[0]", after: '{"name":"B"}' },
    { path: "env[1].value", before: '"1"', after: '"2"' },
    { path: "text", before: expect.stringMatching(/^…x{20}a"$/), after: expect.stringMatching(/^…x{20}b"$/) },
    { path: "box", before: "***" },
  ]);
});
