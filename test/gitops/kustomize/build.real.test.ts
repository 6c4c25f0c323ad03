import { execFileSync, spawn } from "node:child_process";
import { chmodSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, expect, it } from "vitest";
import { parseBase } from "../../../src/gitops/kustomize/remote.js";
import { sourceFile } from "../../../src/gitops/repository.js";
import { serve } from "../../support/http.js";
import { gitRepository } from "../../support/projects.js";
import { build, buildIn, chartFile, configMap, repositoryOf, usePrograms } from "../../support/rendering.js";

beforeAll(() => usePrograms());

const CHART = {
  "charts/c/Chart.yaml": chartFile("c"),
  "charts/c/values.yaml": "a: chart\nb: chart\n",
  "charts/c/crds/a.yaml": configMap("of-crds"),
  "charts/c/templates/a.yaml": configMap("{{ .Release.Name }}", "data: {{ toJson .Values }}\n"),
};
const builtin = (kind, fields) => ({ apiVersion: "builtin", kind, metadata: { name: kind.toLowerCase() }, ...fields });

it("gives what Kustomize builds from the repository itself", async () => {
  const chart = (releaseName, more) => ({
    name: "c",
    releaseName,
    valuesInline: { a: "inline", c: "inline" },
    ...more,
  });
  const { said, values, top } = await build({
    ...CHART,
    "v.yaml": "a: file\n",
    "kustomization.yaml": {
      NamePrefix: "p-",
      resources: ["base"],
      components: ["part"],
      configMapGenerator: [
        { name: "made", behavior: "merge", files: ["deep/a.txt", "key=deep/a.txt"], envs: ["a.env"] },
      ],
      patchesStrategicMerge: [configMap("plain", "data: {inline: patch}\n")],
      replacements: [{ path: "replacement.yaml" }],
      transformers: ["labels", JSON.stringify(builtin("PatchTransformer", { path: "patch.yaml" }))],
      helmCharts: [
        chart("override", { valuesFile: "v.yaml", includeCRDs: true }),
        chart("merge", { valuesMerge: "merge" }),
        chart("replace", { valuesMerge: "replace", valuesFile: "v.yaml" }),
        chart(undefined, { additionalValuesFiles: ["v.yaml"] }),
      ],
    },
    "base/kustomization.yaml": "resources: [../plain.yaml]\nconfigMapGenerator: [{name: made, literals: [a=b]}]\n",
    "plain.yaml": configMap("plain", "  annotations: {number: 1.10}\ndata: {word: on, y: &a 'é\u00a0', z: *a}\n"),
    "part/kustomization.yaml": "apiVersion: kustomize.config.k8s.io/v1alpha1\nkind: Component\nnameSuffix: -s\n",
    "labels/kustomization.yaml": "resources: [a.yaml]\n",
    "labels/a.yaml": builtin("LabelTransformer", {
      labels: { a: "b" },
      fieldSpecs: [{ path: "metadata/labels", create: true }],
    }),
    "patch.yaml": configMap("plain", "data: {built: in}\n"),
    "replacement.yaml":
      "source: {name: plain, fieldPath: data.word}\ntargets: [{select: {name: made}, fieldPaths: [data.a]}]\n",
    "deep/a.txt": "one\r\ntwo",
    "a.env": "B=c\n",
  });
  const flags = ["--enable-helm", "--load-restrictor=LoadRestrictionsNone"];
  const own = execFileSync("kustomize", ["build", ...flags, top], { encoding: "utf8", stdio: "pipe" });
  expect(said).toEqual([]);
  expect(values).toEqual(sourceFile("", own).documents.map(({ value }) => value));
});

it("takes resources that are in no file, and traces back to them", async () => {
  const top = repositoryOf({ "kustomization.yaml": "namespace: shop\n" });
  const resources = sourceFile(join(top, "made.yaml"), configMap("a", "data:\n  b: 'on'\n")).documents;
  const { values, placeOf } = await buildIn(top, {}, {}, resources);
  expect(values).toMatchObject([{ metadata: { namespace: "shop" }, data: { b: "on" } }]);
  expect([placeOf("data", "b"), placeOf("metadata", "namespace")]).toEqual(["made.yaml:6", "kustomization.yaml:1"]);
});

it.each([
  ["Flux builds without --enable-helm", { refusesCharts: true }, "helmCharts: [{name: c}]"],
  ["../a.yaml is not below its kustomization", { staysInFolder: true }, "resources: [../a.yaml]"],
  [
    "../a.yaml is left out of what Flux builds from",
    { isIgnored: (path) => path.endsWith("a.yaml") },
    "resources: [../a.yaml]",
  ],
  ["resources must be a list", {}, "resources: a.yaml"],
  ["patches[0].pth is no field of Kustomize", {}, "patches: [{pth: a.yaml}]"],
])("says once that %s", async (words, rules, line) => {
  const files = {
    "kustomization.yaml": "resources: [b]\n",
    "b/kustomization.yaml": `\n${line}\n`,
    "a.yaml": configMap("a"),
  };
  const { said } = await build(files, {}, rules);
  expect(said).toEqual([expect.stringContaining(`b/kustomization.yaml:2 unrendered: ${words}`)]);
});

it("does not blame a patch for a chart that is not downloaded, but does for its own mistake", async () => {
  const { said } = await build({
    "kustomization.yaml": `resources: [a.yaml]
helmCharts: [{name: c, repo: "http://127.0.0.1:1"}]
patches:
- path: of-chart.yaml
- {target: {name: a}, patch: "- {op: remove, path: /nothing}"}
`,
    "a.yaml": configMap("a"),
    "of-chart.yaml": configMap("of-chart"),
  });
  expect(said).toEqual([
    "kustomization.yaml:2 unseen: the chart c is not downloaded",
    expect.stringMatching(/^kustomization.yaml:5 unrendered: kustomize: .*nothing/),
  ]);
});

it("does not blame a patch that builds on one that was left out", async () => {
  const { said } = await build({
    "kustomization.yaml": `resources: [a.yaml]
patches:
- path: http://127.0.0.1:1/adds-a-field.yaml
- {target: {name: a}, patch: "- {op: remove, path: /data/added}"}
`,
    "a.yaml": configMap("a"),
  });
  expect(said).toEqual([expect.stringMatching(/^kustomization.yaml:3 unrendered: .* is remote/)]);
});

it("lets an allowed plugin read its own folder", async () => {
  const annotations = { "config.kubernetes.io/function": "exec: {path: ./generate.sh}" };
  const top = repositoryOf({
    "kustomization.yaml": "generators: [generator.yaml]\n",
    "generator.yaml": { apiVersion: "example.com/v1", kind: "Generator", metadata: { name: "g", annotations } },
    "generate.sh": "#!/bin/sh\ncat made.txt\n",
    "made.txt": configMap("made"),
  });
  chmodSync(join(top, "generate.sh"), 0o755);
  expect((await buildIn(top, { allowPlugins: true })).names).toEqual(["made"]);
});

/** Serves a repository over git's smart protocol, by the real git. */
function serveGit(folder) {
  return serve((request, response) => {
    const isListing = request.method === "GET";
    response.setHeader("content-type", `application/x-git-upload-pack-${isListing ? "advertisement" : "result"}`);
    if (isListing) response.write("001e# service=git-upload-pack\n0000");
    const git = spawn("git", ["upload-pack", "--stateless-rpc", ...(isListing ? ["--advertise-refs"] : []), folder]);
    if (!isListing) request.pipe(git.stdin);
    git.stdout.pipe(response);
  });
}

it("clones a remote base, which stays inside its own checkout", async () => {
  const remote = gitRepository();
  const files = {
    "deploy/kustomization.yaml": "resources: [../a.yaml, far.yaml]\nconfigMapGenerator: [{name: made}]\n",
    "a.yaml": configMap("a"),
  };
  const outside = join(repositoryOf({}), "../outside/map.yaml");
  remote.tag("v1", files, (folder) => symlinkSync(outside, join(folder, "deploy/far.yaml")));
  remote.tag("v2", {});
  const { url } = await serveGit(remote.folder);
  const kustomization = `configMapGenerator: [{name: made, behavior: merge}]\nresources: ["${url}/o/r//deploy?ref=v1"]\n`;
  const { said, names, placeOf } = await build({ "kustomization.yaml": kustomization }, { allowRemote: true });
  expect(said).toEqual(["kustomization.yaml:2 unrendered: far.yaml leads out of the repository"]);
  expect([names, placeOf("metadata")]).toEqual([["a", expect.stringMatching(/^made-/)], "kustomization.yaml:2"]);
});

it.each([
  ["github.com/o/r/a/b?ref=v1", "https://github.com/o/r", "a/b", "v1"],
  ["https://example.com/o/sub/r//a?version=v1&timeout=9", "https://example.com/o/sub/r", "a", "v1"],
  ["git::https://example.com/o/sub/r.git/a", "https://example.com/o/sub/r.git", "a", "HEAD"],
  ["git@example.com:o/r/a", "git@example.com:o/r", "a", "HEAD"],
  ["ssh://git@example.com:22/o/p/_git/r/a", "ssh://git@example.com:22/o/p/_git/r", "a", "HEAD"],
])("reads the address %s", (location, remote, path, ref) => {
  expect(parseBase(location)).toEqual({ remote, path, ref });
});
