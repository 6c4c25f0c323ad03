// Nights of a pipeline with a project from each kind of source, published to MinIO and read by real consumers.
import { readFileSync, writeFileSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { ListObjectsV2Command } from "@aws-sdk/client-s3";
import { expect, onTestFinished, test } from "vitest";
import { startMinio } from "../../scripts/support/minio.js";
import { helm, kubeconform } from "../../scripts/support/programs.js";
import { startRegistry } from "../../scripts/support/registry.js";
import { run, scratch } from "../support/cli.js";
import { startEditor } from "../support/language-server.js";
import { chartOf, crdOf, gitRepository, helmRepository, resourceOf, runProjects } from "../support/projects.js";

const KINDS = { Widget: "widgets.example.com", Gadget: "gadgets.example.com", Gizmo: "gizmos.example.com" };
const crd = (kind, fields?) => crdOf(kind, KINDS[kind], fields);
const manifests = (spec) => Object.entries(KINDS).map(([kind, group]) => JSON.stringify(resourceOf(kind, group, spec)));

test("projects from git, a Helm repository and an OCI registry are published night after night", async () => {
  const [minio, registry, helmProgram] = await Promise.all([startMinio(), startRegistry(), helm()]);
  onTestFinished(() => Promise.all([minio.stop(), registry.stop()]));
  const bucket = await minio.newBucket();
  const site = `${minio.url}/${bucket}`;
  const gitTrace = join(scratch(), "trace");
  const env = { ...minio.env, PATH: `${dirname(helmProgram)}${delimiter}${process.env.PATH}`, GIT_TRACE: gitTrace };

  const git = gitRepository();
  git.tag("v1.0.0", { "config/crd/a.yaml": crd("Widget") });
  const template = `{{- if .Values.withCrds }}\n${JSON.stringify(crd("Gadget"), null, 1)}\n{{- end }}`;
  const charts = await helmRepository("gadgets", {
    "2.0.0": await chartOf("gadgets", "2.0.0", { "templates/crd.yaml": template }),
  });
  async function push(version) {
    const folder = scratch({ "a.tgz": await chartOf("gizmos", version, { "crds/a.yaml": crd("Gizmo") }) });
    const args = ["push", "a.tgz", `oci://${registry.host}/charts`, "--plain-http"];
    expect(await run(helmProgram, args, { cwd: folder, env: { HOME: folder } })).toMatchObject({ status: 0 });
  }
  await push("3.0.0");

  const projects = [
    { name: "widgets", git: git.url, path: "config/crd", versions: "latest:3" },
    { name: "gadgets", chart: charts.url, values: { withCrds: true } },
    { name: "gizmos", chart: `oci://${registry.host}/charts/gizmos` },
  ];
  /** Runs on a new machine, with no site and no cache. Returns when each object was written, by its key. */
  async function night() {
    writeFileSync(gitTrace, "");
    charts.requests.length = 0;
    registry.asked();
    const result = await runProjects(projects, scratch(), { env, targets: [{ to: `s3://${bucket}` }] });
    expect(result, result.stderr).toMatchObject({ status: 0 });
    const { Contents } = await minio.client.send(new ListObjectsV2Command({ Bucket: bucket }));
    return new Map(Contents.map(({ Key, LastModified }) => [Key, LastModified.getTime()]));
  }
  const first = await night();

  const location = `${site}/_catalog/{{.Group}}/{{.ResourceKind}}_{{.ResourceAPIVersion}}.json`;
  const conform = async (spec) =>
    run(await kubeconform(), ["-summary", "-schema-location", location], { input: manifests(spec).join("\n---\n") });
  expect((await conform({ size: 1 })).stdout).toContain("Valid: 3, Invalid: 0, Errors: 0");
  expect((await conform({ szie: 1 })).stdout).toContain("Valid: 0, Invalid: 3, Errors: 0");

  const editor = await startEditor(site, { kubernetes: "*.yaml" }, `${site}/_catalog`);
  onTestFinished(() => void editor.stop());
  for (const text of manifests({ size: 1 })) expect(await editor.diagnostics(text)).toEqual([]);
  for (const text of manifests({ szie: 1 }))
    expect(await editor.diagnostics(text)).toEqual([expect.stringContaining("szie")]);

  expect(await night()).toEqual(first);
  expect(readFileSync(gitTrace, "utf8").match(/(?<=built-in: git )(ls-remote|fetch)/g)).toEqual(["ls-remote"]);
  expect(charts.requests.map(({ url }) => url)).toEqual(["/charts/index.yaml"]);
  expect(registry.asked()).toEqual(["/v2/charts/gizmos/tags/list"]);

  git.tag("v1.1.0", { "config/crd/a.yaml": crd("Widget", ["size", "szie"]) });
  const third = await night();
  const written = [...third.keys()].filter((key) => third.get(key) !== first.get(key) && !key.startsWith("."));
  const folders = new Set(written.map((key) => key.split("/")[0].replace(/-(strict|catalog)$/, "")));
  expect([...folders].sort()).toEqual([
    "_catalog",
    "_search.json",
    "index.json",
    "widgets",
    "widgets@1.1",
    "widgets@1.1.0",
  ]);
  for (const key of first.keys()) expect((await fetch(`${site}/${key}`, { method: "HEAD" })).status, key).toBe(200);
  expect((await conform({ szie: 1 })).stdout).toContain("Valid: 1, Invalid: 2, Errors: 0");
});
