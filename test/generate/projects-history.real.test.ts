// Older paths, families, branches and kinds without a CRD, from repositories in folders.
import { expect, test } from "vitest";
import { generateProjects } from "../../src/generate/generate.js";
import { DownloadCache } from "../../src/io/cache.js";
import { cacheFiles, readCachedFiles } from "../../src/sources/projects/cached-files.js";
import { compile } from "../support/ajv.js";
import { kubeschemas, readJson, scratch } from "../support/cli.js";
import { crdOf, gitRepository } from "../support/projects.js";

const GROUP = "example.com";

async function build(entry, { out = scratch(), ...options } = {}) {
  const warnings = [];
  const log = { warn: (text) => warnings.push(text), progress() {} };
  const outcomes = await generateProjects({ out, projects: [entry], cache: scratch(), log, ...options });
  return { out, warnings, statuses: outcomes.map(({ name, status }) => `${name} ${status}`) };
}

const kindsOf = (site, name) => readJson(site, name, "index.json").kinds.map(({ kind }) => kind);

const moved = gitRepository();
moved.tag("v0.1.0", { "README.md": "none yet" });
moved.tag("v0.2.0", { "deploy/a.yaml": crdOf("Early", GROUP) });
moved.tag("v0.3.0", { "manifests/a.yaml": crdOf("Middle", GROUP) });
moved.tag("v1.0.0", { "config/a.yaml": crdOf("Late", GROUP) });
const older = [
  { before: "1.0", path: "manifests" },
  { before: "0.3", path: "deploy" },
];
const entry = { name: "a", git: moved.url, path: "config", older };

test("each version is read where it kept its CRDs, and a range skips those from before it had any", async () => {
  const { out, warnings, statuses } = await build({ ...entry, versions: "*" });
  expect(statuses).toEqual(["a@0.2.0 added", "a@0.3.0 added", "a@1.0.0 added"]);
  expect(["a@0.2", "a@0.3", "a"].flatMap((name) => kindsOf(out, name))).toEqual(["Early", "Middle", "Late"]);
  expect(warnings).toEqual([expect.stringMatching(/^a@0\.1\.0 is skipped, as a version from before/)]);
});

test.each([
  ["is asked for by name", { versions: ["0.1", "1.0"] }, "a@0.1.0 failed"],
  ["follows one that has them", { versions: ">=0.2", older: older.slice(1) }, "a@0.3.0 failed"],
  ["is the newest", { versions: ">=0.3", older: [], path: "wrong" }, "a@1.0.0 failed"],
])("a version without CRDs fails if it %s", async (_, keys, status) => {
  expect((await build({ ...entry, ...keys })).statuses).toContain(status);
});

test("tags outside `within` are no versions", async () => {
  expect((await build({ ...entry, within: "0" })).statuses).toEqual(["a@0.3.0 added"]);
});

test("of a family, one group is read and built apart from the whole", async () => {
  const repository = gitRepository();
  repository.tag("v1.0.0", {
    "crds/a.example.com_x.yaml": crdOf("Alpha", "a.example.com"),
    "crds/b.example.com_x.yaml": "kind: CustomResourceDefinition\n\t: broken",
    "more.yaml": crdOf("Gamma", "c.example.com"),
  });
  const family = { name: "f", git: repository.url, path: ["crds/{group}_*", "more.yaml"], groups: ["*.example.com"] };
  const { out, statuses } = await build(family, { group: "a.example.com" });
  expect(statuses).toEqual(["f.a.example.com@1.0.0 added"]);
  expect(kindsOf(out, "f.a.example.com")).toEqual(["Alpha"]);
  expect((await build(family)).statuses).toEqual(["f@1.0.0 failed"]);
});

test("a branch is a version that is read again when it moves, and OpenAPI types join its CRDs", async () => {
  const status = { $ref: "#/definitions/v1.Status" };
  const route = { required: ["to"], properties: { kind: { type: "string" }, to: { type: "string" }, status } };
  const unused = { properties: { gone: { $ref: "#/definitions/nothing" } } };
  const spec = {
    swagger: "2.0",
    definitions: { "v1.Status": { type: "object" }, "com.example.v1.Route": route, "com.example.v1.OldRoute": unused },
  };
  const repository = gitRepository();
  const release = (kind) => {
    const commit = repository.tag(kind, { "crd.yaml": crdOf(kind, GROUP), "openapi.json": spec });
    repository.git("branch", "--force", "release-4.2", commit);
  };
  const kinds = { "route.example.com/v1": ["v1.Route", "v1.NotYet"] };
  const branches = {
    name: "o",
    git: repository.url,
    branch: "release-*",
    path: "crd.yaml",
    openapi: "openapi.json",
    kinds,
  };
  const settings = { out: scratch(), cache: scratch() };
  release("Alpha");
  expect((await build(branches, settings)).statuses).toEqual(["o@4.2.0 added"]);
  expect((await build(branches, settings)).statuses).toEqual(["o@4.2.0 unchanged"]);
  release("Beta");
  expect((await build(branches, settings)).statuses).toEqual(["o@4.2.0 changed"]);
  expect(kindsOf(settings.out, "o")).toEqual(["Beta", "Route"]);

  const accepts = compile(readJson(settings.out, "_catalog/route.example.com/route_v1.json"));
  const name = { apiVersion: "route.example.com/v1", kind: "Route" };
  expect([{}, { to: 1 }, { too: "a" }].map((fields) => accepts({ ...name, ...fields }))).toEqual([true, false, false]);
});

test("the cache keeps a large version in parts, and still opens what format 1 wrote", () => {
  const cache = new DownloadCache(scratch());
  const documents = ["a", "b", "c"].map((origin) => ({ origin, bytes: Buffer.alloc(2_500_000, origin) }));
  cacheFiles(cache, "new", { documents });
  const read = readCachedFiles(cache, "new").documents;
  expect(read.map(({ origin, bytes }, at) => [origin, documents[at].bytes.equals(bytes)])).toEqual([
    ["a", true],
    ["b", true],
    ["c", true],
  ]);

  const projectOrigin = { url: "u", tag: "v1.0.0" };
  cache.set("project 1 old", {
    body: Buffer.from(JSON.stringify({ projectOrigin, texts: [{ origin: "a", text: "b" }] })),
  });
  expect(readCachedFiles(cache, "old")).toEqual({
    projectOrigin,
    documents: [{ origin: "a", bytes: Buffer.from("b") }],
  });
});

test("kustomize builds without git or a network, into the catalog", async () => {
  const out = scratch();
  expect((await kubeschemas(["gen", "--project", "kustomize", "--out", out], { env: { PATH: "" } })).status).toBe(0);
  const accepts = compile(readJson(out, "_catalog/kustomize.config.k8s.io/kustomization_v1beta1.json"));
  expect([accepts({ resources: ["a"] }), accepts({ resources: "a" })]).toEqual([true, false]);
});

test("the command finds the owner of an apiVersion, and says when there is none", async () => {
  expect((await kubeschemas(["projects", "s3.aws.upbound.io/v1beta1"])).stdout).toMatch(
    /^crossplane-provider-aws .*\n$/,
  );
  expect(await kubeschemas(["projects", "nobody.example.com"])).toMatchObject({ status: 1, stdout: "" });
});
