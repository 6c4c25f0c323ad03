import { join } from "node:path";
import { beforeAll, expect, test } from "vitest";
import { kubeschemas, scratch } from "../support/cli.js";
import { serve } from "../support/http.js";
import { chartOf, crdOf, helmRepository, resourceOf, runProjects } from "../support/projects.js";
import { sourceFiles, widgetSpec } from "../support/specs.js";

const GROUP = "gizmos.example.org";
const site = scratch();
const gizmo = (spec?) => resourceOf("Gizmo", GROUP, spec);

async function validate(resources, ...args) {
  const files = Object.fromEntries([resources].flat().map((resource, index) => [`${index}.yaml`, resource]));
  const { status, stdout, stderr } = await kubeschemas(["validate", "--site", site, "--json", scratch(files), ...args]);
  return { status, stderr, ...(stdout && JSON.parse(stdout)) };
}

beforeAll(async () => {
  const source = scratch(sourceFiles({ "v1.33.0": widgetSpec() }));
  await kubeschemas(["gen", "--version", "1.33.0", "--source", source, "--out", site]);
  const crds = scratch({ "a.yaml": crdOf("Gadget", "gadgets.example.org") });
  await kubeschemas(["gen", "--crd", crds, "--name", "gadgets", "--out", site]);
});

test("a project's versions are built", async () => {
  const chart = (version, fields, more = {}) =>
    chartOf("gizmos", version, { "crds/a.yaml": crdOf("Gizmo", GROUP, fields), ...more });
  const cog = crdOf("Cog", GROUP);
  const beta = {
    "crds/c.yaml": { ...cog, spec: { ...cog.spec, versions: [{ ...cog.spec.versions[0], name: "v1beta1" }] } },
  };
  const { url } = await helmRepository("gizmos", {
    "1.0.0": await chart("1.0.0", ["old"], beta),
    "1.2.0": await chart("1.2.0", ["old", "size"], beta),
    "2.0.0": await chart("2.0.0", ["size"], { "crds/b.yaml": crdOf("Sprocket", GROUP), "crds/c.yaml": cog }),
  });
  expect(await runProjects([{ name: "gizmos", chart: url, versions: "*" }], site)).toMatchObject({ status: 0 });
});

test("kinds are found in the site's newest projects and in its sets, and the versions are named", async () => {
  const { stderr, findings } = await validate([gizmo({ old: 1 }), resourceOf("Gadget", "gadgets.example.org")]);
  expect(findings).toMatchObject([{ path: "spec.old", code: "unknown-field" }]);
  expect(stderr).toBe(`using gizmos@2.0.0 for ${GROUP}\nusing gadgets for gadgets.example.org\n`);
});

test("a finding names its version, and an apiVersion that only the newest lacks is checked by the last that had it", async () => {
  const { findings, warnings } = await validate([
    gizmo({ old: 1 }),
    { ...resourceOf("Cog", GROUP, { a: 1 }), apiVersion: `${GROUP}/v1beta1` },
  ]);
  expect(findings.map(({ message }) => /\(by .*/.exec(message)?.[0])).toEqual([
    "(by gizmos@2.0.0, the newest; --with names another)",
    "(by gizmos@1.2.0)",
  ]);
  expect(warnings).toMatchObject([{ kind: "Cog", code: "guessed-version" }]);
});

test("--with pins a version, and a kind that it lacks is not taken from a newer one", async () => {
  expect(await validate(gizmo({ old: 1 }), "--with", "gizmos@1.0")).toMatchObject({ status: 0 });
  expect((await validate(resourceOf("Sprocket", GROUP), "--with", "gizmos@1.0")).findings).toMatchObject([
    { path: "kind" },
  ]);
  expect((await validate(gizmo(), "--with", "gizmos@1.1")).stderr).toContain("gen --project gizmos@1.1 adds it");
});

test("a span in --with tells the version at which a resource breaks", async () => {
  const { findings } = await validate(gizmo({ old: 1, size: 1 }), "--with", "gizmos@1.0..2.0");
  expect(findings.map(({ path, releases }) => [path, releases])).toEqual([
    ["spec.old", ["gizmos@2.0.0"]],
    ["spec.size", ["gizmos@1.0.0"]],
  ]);
});

test.each([[["--ignore-missing-schemas"]], [["--waive", GROUP, "--waive", "Thing", "--with", "*"]]])(
  "%j waives only what is found nowhere",
  async (args) => {
    const resources = [gizmo({ old: 1 }), resourceOf("Thing", "other.org")];
    expect((await validate(resources, ...args)).findings).toMatchObject([{ path: "spec.old" }]);
  },
);

test("a misspelt kind in a known group is never waived", async () => {
  const { findings } = await validate(resourceOf("Gizmoo", GROUP), "--ignore-missing-schemas");
  expect(findings).toMatchObject([{ message: expect.stringContaining("did you mean `Gizmo`?") }]);
});

test("--schema-location falls back on other catalogs, in order", async () => {
  const size = { type: "integer", minimum: 0, exclusiveMinimum: true, nullable: true };
  const schema = { type: "object", properties: { spec: { type: "object", properties: { size } } } };
  const folder = scratch({
    "other.org/thing_v1.json": `\ufeff${JSON.stringify(schema, null, 2)}`,
    "v1.33.0-standalone-strict/anything-other-v1.json": { type: "object" },
    "other.org/page_v1.json": "<html></html>",
  });
  const { url, requests } = await serve((_, response) => response.writeHead(404).end());
  const path = "{{.Group}}/{{ .ResourceKind }}_{{.ResourceAPIVersion}}.json";
  const args = ["default", `${url}/${path}`, join(folder, path), folder].flatMap((each) => ["--schema-location", each]);
  const things = [0, 1, null].map((value) => resourceOf("Thing", "other.org", { size: value }));
  const { findings } = await validate([...things, gizmo(), resourceOf("Anything", "other.org")], ...args);
  expect(findings).toMatchObject([{ file: expect.stringMatching(/0\.yaml$/), path: "spec.size" }]);
  expect(requests.map((request) => request.url)).toEqual(["/other.org/thing_v1.json", "/other.org/anything_v1.json"]);

  expect(await validate(resourceOf("Page", "other.org"), ...args)).toMatchObject({
    status: 1,
    stderr: `error: ${folder}/other.org/page_v1.json: is an HTML page, not JSON\n`,
  });
  expect(await validate(gizmo(), "--schema-location", "{{.Knid}}.json")).toMatchObject({ status: 2 });
});
