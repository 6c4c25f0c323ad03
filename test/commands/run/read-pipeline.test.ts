import { readFileSync } from "node:fs";
import { join } from "node:path";
import { toJsonSchema } from "@valibot/to-json-schema";
import { expect, test } from "vitest";
import { PipelineSchema } from "../../../src/commands/run/pipeline-schema.js";
import { readPipeline } from "../../../src/commands/run/read-pipeline.js";
import { packageFile } from "../../../src/io/package-info.js";
import { shippedProjects } from "../../../src/sources/projects/shipped.js";
import { readJson, scratch } from "../../support/cli.js";

const folder = (content) => scratch({ "pipeline.yaml": content });
const read = (content) => readPipeline(join(folder(content), "pipeline.yaml"));
const HEAD = "formatVersion: 1\nreleases: latest\n";

test("the shipped file publishes every listed project to a branch, and its examples are valid too", () => {
  const file = packageFile("pipeline/pipeline.yaml");
  const shipped = readPipeline(file);
  expect(shipped).toMatchObject({
    releases: ["*", "master"],
    types: true,
    targets: [{ target: { remote: "origin", branch: "schemas" }, descriptions: true, prune: false }],
  });
  expect(shipped.projects.map(({ name }) => name).sort()).toEqual(
    shippedProjects()
      .map(({ name }) => name)
      .sort(),
  );
  const { named, targets } = read(readFileSync(file, "utf8").replace(/^( *)# (crds:|clusters:| {2}|- to:)/gm, "$1$2"));
  expect([named.length, targets.length]).toEqual([2, 2]);
});

test("paths are relative to the file, and one item needs no list", () => {
  const root = folder(`${HEAD}crds: [{name: a, from: [crds, "https://example.com/a.yaml"]}]
clusters: [{name: b, kubeconfig: config}]
targets: [{to: out.tar.gz, select: a}]`);
  expect(readPipeline(join(root, "pipeline.yaml"))).toMatchObject({
    releases: ["latest"],
    named: [{ inputs: [join(root, "crds"), "https://example.com/a.yaml"] }, { kubeconfig: join(root, "config") }],
    targets: [{ target: { type: "archive", path: join(root, "out.tar.gz") }, select: ["a"] }],
  });
});

test.each([
  ["a byte-order mark", (text) => `\ufeff${text}`],
  ["CRLF", (text) => text.replaceAll("\n", "\r\n")],
  ["UTF-16", (text) => Buffer.from(`\ufeff${text.replaceAll("\n", "\r\n")}`, "utf16le")],
  ["big-endian UTF-16", (text) => Buffer.from(`\ufeff${text}`, "utf16le").swap16()],
])("a file saved with %s reads the same, with the same lines", (_, save) => {
  expect(read(save(`${HEAD}crds:\n`))).toEqual(read(HEAD));
  expect(() => read(save(`${HEAD}crd: []\n`))).toThrow('pipeline.yaml:3: unknown key "crd"; did you mean "crds"?');
});

test.each([
  ["", ": is empty"],
  ["- latest", ":1: the file must be keys with values"],
  ["releases: latest", ':1: add "formatVersion: 1"'],
  ["formatVersion: 2\nfuture: true", ":1: has format version 2; this kubeschemas reads up to 1, so upgrade it"],
  ["formatVersion: 1", ": declares no releases"],
  ["formatVersion: 1\nreleases:\n  - master\n  - 1.30", ":4: an item of releases is the number 1.3; put it in quotes"],
  ["formatVersion: 1\nreleases:\n  - latest: 3", ":3: write latest:N without a space"],
  ["formatVersion: 1\nreleases:\n  - master\n  - newest", ':4: "newest" picks nothing'],
  ["formatVersion: 1\nreleases: all", ':2: "all" picks nothing: write "*"'],
  ["formatVersion: 1\nreleases:\n  - >=1.30", ':3: a range needs quotes: write ">=1.30"'],
  ["formatVersion: 1\nreleases: [master, *]", ':2: a range needs quotes: write "*"'],
  ["formatVersion: 1\nreleases: [master", ":2:"],
  [`${HEAD}releases: master`, ':3: the key "releases" is repeated'],
  [`${HEAD}---\n${HEAD}`, ":4: a second document"],
  [`${HEAD}targets:\n  - to: a\n    purne: true`, ':5: unknown key "purne"; did you mean "prune"?'],
  [`${HEAD}targets:\n  - url: s3://bucket`, ':4: unknown key "url"; did you mean "to"?'],
  [`${HEAD}targets:\n  - to: a\n    colour: red`, ':5: unknown key "colour"; the keys here are to, branch,'],
  [`${HEAD}targets:\n  - prune: true`, ':4: an item of targets needs "to"'],
  [`${HEAD}targets:\n  - to: a\n    prune: maybe`, ":5: prune must be true or false"],
  [`${HEAD}targets:\n  - to: gs://bucket`, ':4: "gs://bucket" is no target'],
  [`${HEAD}targets:\n  - to: a\n    budget: big`, ':5: "big" is no size'],
  [`${HEAD}targets:\n  - to: a\n    select: [flux]`, ':5: "flux" picks nothing'],
  [`${HEAD}targets:\n  - to: a\n  - to: ./a/`, ":5: an earlier target has the same place"],
  [`${HEAD}crds:\n  - [a]`, ":4: an item of crds must be keys with values"],
  [`${HEAD}projects:\n  - cert-manger`, ':4: "cert-manger" is no listed project; did you mean "cert-manager"?'],
  [`${HEAD}projects:\n  - {name: a, repo: b}`, ':4: unknown key "repo"; did you mean "git"?'],
  [`${HEAD}projects:\n  - {name: a}`, ':4: the project a needs "git" or "chart"'],
  [`${HEAD}projects:\n  - {name: a, git: b}`, ':4: the project a needs "path" or "asset"'],
  [`${HEAD}projects:\n  - {name: a, git: b, path: c, tag: v}`, ":4: the project a needs one *"],
  [`${HEAD}projects:\n  - {name: a, chart: b}`, ':4: the project a needs a "chart" that starts with'],
  [`${HEAD}projects:\n  - {name: flux, versions: 2.10}`, ":4: versions is the number 2.1; put it in quotes"],
  [`${HEAD}projects:\n  - {name: flux, versions: newest}`, ':4: "newest" picks no version of flux'],
  [`${HEAD}projects: [flux]\ncrds: [{name: flux, from: a}]`, ':3: the name "flux" is used twice'],
  [`${HEAD}crds:\n  - {name: a, from: []}`, ":4: from must not be empty"],
  [`${HEAD}crds:\n  - {name: ../a, from: a}`, ':4: the name "../a" is no safe folder name'],
  [`${HEAD}crds: [{name: a, from: a}]\nclusters: [{name: a}]`, ':4: the name "a" is used twice'],
])("%j is refused with its line", (content, message) => {
  expect(() => read(content)).toThrow(`pipeline.yaml${message}`);
});

test("a project is a listed one, a listed one with changes, or a whole entry", () => {
  const root = folder(`formatVersion: 1
projects:
  - cert-manager@latest:3
  - {name: flux, versions: ">=2.5"}
  - {name: a, git: repository, path: crds}
  - {name: b, git: "git@example.com:b.git", path: crds}
targets: [{to: out, select: [a, "flux@2.6"]}]`);
  expect(readPipeline(join(root, "pipeline.yaml")).projects).toMatchObject([
    { name: "cert-manager", versions: "latest:3", groups: expect.arrayContaining(["cert-manager.io"]) },
    { name: "flux", versions: ">=2.5", groups: expect.arrayContaining(["helm.toolkit.fluxcd.io"]) },
    { git: join(root, "repository") },
    { git: "git@example.com:b.git" },
  ]);
});

test("the schema for editors is the one that `npm run generated` writes", () => {
  expect(readJson(packageFile("pipeline/pipeline.schema.json"))).toEqual(toJsonSchema(PipelineSchema));
});

test("a word that only YAML 1.1 takes for a boolean is a name", () => {
  expect(read(`${HEAD}clusters: [{name: no, context: on}]`).named).toMatchObject([{ name: "no", context: "on" }]);
});

test("of two patterns the later wins, and an entry of its own wins over both", () => {
  const patterns = ["flux-operator@latest:5", "flux-*@latest:3", "flux-*-controller@latest", "!flux-image-*"];
  const { projects } = read({ formatVersion: 1, projects: patterns });
  const versions = Object.fromEntries(projects.map((entry) => [entry.name, entry.versions]));
  expect(versions).toMatchObject({ "flux-operator": "latest:5", "flux-helm-controller": "latest" });
  expect(Object.keys(versions).filter((name) => !/^flux-(?!image)/.test(name))).toEqual([]);
});

test.each([
  ['projects: ["flax-*"]', '"flax-*" picks no listed project'],
  ['projects: ["*@newest"]', '"*@newest" picks no version'],
  ["targets: [{to: a, browser: b}]", "servedAt and browser go with a branch"],
  ['targets: [{to: a, branch: b, servedAt: "https://me:secret@example.com"}]', "must be an http:// or https:// URL"],
  ["targets: [{to: a, branch: b, browser: c}, {to: c}]", "an earlier target has the same place"],
])("%s is refused", (line, message) => {
  expect(() => read(HEAD + line)).toThrow(`pipeline.yaml:3: ${message}`);
});
