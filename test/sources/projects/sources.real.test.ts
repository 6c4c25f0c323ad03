// Reads projects with the real git and helm. Every repository is a folder or a server on loopback.
import { existsSync, readFileSync, symlinkSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { beforeAll, describe, expect, test } from "vitest";
import { helm } from "../../../scripts/support/programs.js";
import { sha256 } from "../../../src/base/digest.js";
import { withTree } from "../../../src/sources/projects/git.js";
import { listedEntry } from "../../../src/sources/projects/shipped.js";
import { kubeschemas, readJson, scratch } from "../../support/cli.js";
import { serve } from "../../support/http.js";
import { chartOf, crdOf, gitRepository, resourceOf, runProjects } from "../../support/projects.js";
import { sourceFiles, widgetSpec } from "../../support/specs.js";

const GROUP = "example.com";
const kindsOf = (site, name) => readJson(site, name, "index.json").kinds.map(({ kind }) => kind);
const behind = (condition, kind) =>
  `{{- if ${condition} }}\n${JSON.stringify(crdOf(kind, GROUP), null, 1)}\n{{- end }}\n`;

/** Has git read `folder` in place of `url`, and lets it reach no host. */
const insteadOf = (url, folder) => ({
  GIT_ALLOW_PROTOCOL: "file",
  GIT_CONFIG_COUNT: "1",
  GIT_CONFIG_KEY_0: `url.file://${folder}.insteadOf`,
  GIT_CONFIG_VALUE_0: url,
});

let withHelm: Record<string, string>;
beforeAll(async () => {
  withHelm = { PATH: `${dirname(await helm())}${delimiter}${process.env.PATH}`, KUBECONFIG: join(scratch(), "none") };
});

describe("a git repository", () => {
  test.each([true, false])("gives files, folders, globs and links at a tag (filters: %s)", async (filters) => {
    const repository = gitRepository({ filters });
    const files = {
      "config/crd/bases/a.yaml": crdOf("Alpha", GROUP),
      "config/crd/old/a.yaml": crdOf("Alpha", GROUP, ["other"]),
      "config/crd/script.yaml": "{{ if .X }}\nkind: CustomResourceDefinition\n{{ end }}",
      "deploy/crd-b [1].yml": crdOf("Beta", GROUP),
      "api/c.yaml": crdOf("Gamma", GROUP),
      "test/d.yaml": crdOf("Delta", GROUP),
    };
    const commit = repository.tag("operator/v1.2.3", files, (folder) => {
      symlinkSync("../../api/c.yaml", join(folder, "config/crd/c.yaml"));
      symlinkSync("nothing.yaml", join(folder, "config/crd/broken.yaml"));
    });
    repository.tag("v9.0.0", {});
    const site = scratch();
    const path = ["./config/crd/", "!config/crd/old", "deploy/crd-*"];
    const { status, stderr } = await runProjects([{ name: "a", git: repository.url, path, tag: "operator/*" }], site);
    expect(stderr).toContain("script.yaml: is left out, since it is a template");
    expect(status).toBe(0);
    expect(kindsOf(site, "a@1.2.3")).toEqual(["Alpha", "Beta", "Gamma"]);
    expect(readJson(site, "a/index.json").origin).toEqual({ url: repository.url, tag: "operator/v1.2.3", commit });
  });

  test("sends only the files that are read", async () => {
    const repository = gitRepository();
    repository.tag("v1.0.0", { "a.yaml": "a", "large.bin": "b" });
    const trace = join(scratch(), "trace");
    process.env.GIT_TRACE_PACKET = trace;
    const files = await withTree(repository.url, "v1.0.0", (tree) => tree.read(["a.yaml"]));
    delete process.env.GIT_TRACE_PACKET;
    expect(String(files.get("a.yaml"))).toBe("a");
    const packets = readFileSync(trace, "utf8");
    expect(packets).toContain("filter blob:none");
    expect(packets).toContain(`want ${repository.git("rev-parse", "HEAD:a.yaml")}`);
    expect(packets).not.toContain(repository.git("rev-parse", "HEAD:large.bin"));
  });

  test("has its chart's templates rendered, though others would fail and subcharts are elsewhere", async () => {
    const repository = gitRepository();
    const dependencies = [
      { name: "absent", version: "1.0.0" },
      { name: "partials", version: "1.0.0", repository: "file://../shared" },
    ];
    repository.tag("v1.0.0", {
      "chart/Chart.yaml": { apiVersion: "v2", name: "a", version: "0.0.0", kubeVersion: "<1.0.0", dependencies },
      "chart/templates/crds/a.yaml": behind('include "wanted" .', "Alpha"),
      "shared/Chart.yaml": { apiVersion: "v2", name: "partials", version: "1.0.0" },
      "shared/templates/_a.tpl": '{{ define "wanted" }}{{ .Values.wanted }}{{ end }}',
      "chart/templates/deployment.yaml": '{{ required "an image" .Values.image }}',
      "chart/crds/b.yaml": crdOf("Beta", GROUP),
    });
    const site = scratch();
    const entry = { name: "a", git: repository.url, path: "chart", values: { wanted: true } };
    expect(await runProjects([entry], site, { env: withHelm })).toMatchObject({ status: 0 });
    expect(kindsOf(site, "a")).toEqual(["Alpha", "Beta"]);
  });

  test("gives a release's asset, after two redirects", async () => {
    const repository = gitRepository();
    repository.tag("v1.0.0", {});
    repository.tag("v1.1.0", {});
    const asset = JSON.stringify(crdOf("Alpha", GROUP));
    const redirects = { "/o/r/releases/download/v1.0.0/crds-1.0.0.yaml": "/moved", "/moved": "/signed?sig=a" };
    const { url } = await serve((request, response) => {
      const location = redirects[request.url];
      if (location) response.writeHead(302, { location }).end();
      else response.writeHead(request.url.startsWith("/signed") ? 200 : 404).end(asset);
    });
    const site = scratch();
    const entry = { name: "a", git: `${url}/o/r.git`, asset: "crds-{version}.yaml", versions: "latest:2" };
    const { status, stderr } = await runProjects([entry], site, { env: insteadOf(entry.git, repository.folder) });
    expect(status).toBe(1);
    expect(stderr).toContain("v1.1.0/crds-1.1.0.yaml: the release v1.1.0 has no such asset\n");
    expect(readJson(site, "a/index.json").origin).toMatchObject({ tag: "v1.0.0", digest: `sha256:${sha256(asset)}` });
  });

  test("that is wrong fails in one line each, and the site keeps what it had", async () => {
    const repository = gitRepository();
    const marker = join(scratch(), "marker");
    const odd = `--upload-pack=$(touch ${marker})`;
    repository.tag("v1.0.0", { "crds/a.yaml": crdOf("Alpha", GROUP), "docs/a.yaml": "a: 1" });
    repository.tag("$(true);v1.0.0", { [`${odd}/a.yaml`]: crdOf("Beta", GROUP) });
    const git = repository.url;
    const site = scratch();
    await runProjects([{ name: "kept", git, path: "crds" }], site);
    const projects = [
      { name: "kept", git, path: "moved" },
      { name: "empty", git, path: "docs" },
      { name: "future", git, path: "crds", versions: "2.0.0" },
      { name: "gone", git: `${git}/gone`, path: "crds" },
      { name: "odd", git, path: odd, tag: "$(true);*" },
    ];
    const { status, stderr } = await runProjects(projects, site);
    expect(status).toBe(1);
    expect(stderr.match(/^error: .*/gm).sort()).toEqual([
      `error: empty@1.0.0: ${git}@v1.0.0: has no CustomResourceDefinition in docs`,
      `error: future@2.0.0: ${git}: no version future@2.0.0; the nearest are future@1.0.0`,
      expect.stringMatching(/gone: git: .* does not appear to be a git repository/),
      `error: kept@1.0.0: ${git}@v1.0.0: has no YAML or JSON file at moved`,
    ]);
    expect([kindsOf(site, "kept"), kindsOf(site, "odd"), existsSync(marker)]).toEqual([["Alpha"], ["Beta"], false]);
  });

  test("needs git, and says so", async () => {
    const { stderr } = await runProjects([{ name: "a", git: "file:///a", path: "b" }], scratch(), {
      env: { PATH: "" },
    });
    expect(stderr).toContain("file:///a: needs git, which is not on PATH");
  });
});

test("gen --crd turns on a chart's CRDs in the usual ways, and says when that is not enough", async () => {
  async function gen(condition) {
    const chart = await chartOf("a", "1.0.0", { "templates/crd.yaml": behind(condition, "Alpha") });
    const args = ["gen", "--crd", join(scratch({ "a.tgz": chart }), "a.tgz"), "--name", "a", "--out", scratch()];
    return kubeschemas(args, { env: withHelm });
  }
  for (const condition of [".Values.installCRDs", "(.Values.crds).enabled"])
    expect((await gen(condition)).stdout).toContain("a: 1 kind, added");
  expect((await gen(".Values.unusual")).stderr).toContain("its templates render none");
  expect((await gen('fail "broken"')).stderr).toMatch(/^error: \S+a\.tgz: helm: .*broken\n$/);
});

describe("a listed project", () => {
  const manifest = (spec) => join(scratch({ "a.yaml": resourceOf("Issuer", "cert-manager.io", spec) }), "a.yaml");
  const source = scratch(sourceFiles({ "v1.33.0": widgetSpec() }));
  let env: Record<string, string>;
  beforeAll(() => {
    const { git, path } = listedEntry("cert-manager");
    const repository = gitRepository();
    const fields = { "v1.16.0": ["old"], "v1.17.0": ["old", "size"], "v1.18.2": ["size"], "v1.19.0-beta.0": [] };
    for (const [tag, names] of Object.entries(fields))
      repository.tag(tag, { [`${[path].flat()[0]}/a.yaml`]: crdOf("Issuer", "cert-manager.io", names) });
    env = insteadOf(git, repository.folder);
  });

  test("is built by gen --project", async () => {
    const site = scratch();
    const args = ["gen", "--project", "cert-manager", "--project", "cert-manager@<1.17", "--out", site];
    expect((await kubeschemas(args, { env })).stdout).toMatch(
      /^cert-manager@1.16.0: 1 kind.*\ncert-manager@1.18.2: .*\n$/,
    );
    expect(await kubeschemas(["gen", "--project", "cert-manger", "--out", site], { env })).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('did you mean "cert-manager"?'),
    });
  });

  test("is built by validate without --site, and an older one in the cache is not taken for the newest", async () => {
    const cache = scratch();
    const validate = (...args) =>
      kubeschemas(["validate", "--source", source, "--cache", cache, manifest({ old: 1 }), ...args], { env });
    expect(await validate("--with", "cert-manager@1.16")).toMatchObject({ status: 0 });
    expect(await validate()).toMatchObject({
      status: 1,
      stdout: expect.stringContaining("spec.old"),
      stderr: expect.stringContaining("using cert-manager@1.18.2 for cert-manager.io"),
    });
    const { findings } = JSON.parse((await validate("--with", "cert-manager@1.16..1.18", "--json")).stdout);
    expect(findings).toMatchObject([{ path: "spec.old", releases: ["cert-manager@1.18.2"] }]);
  });

  test("that cannot be built leaves its resources without a schema", async () => {
    const offline = { env: { GIT_ALLOW_PROTOCOL: "file" } };
    expect(await kubeschemas(["validate", "--source", source, manifest({})], offline)).toMatchObject({
      status: 1,
      stdout: expect.stringContaining("no schema for cert-manager.io/v1 Issuer"),
      stderr: expect.stringContaining("the project cert-manager cannot be built"),
    });
  });

  test("is built by diff", async () => {
    const { stdout } = await kubeschemas(["diff", "cert-manager@1.17", "cert-manager@1.18"], { env });
    expect(stdout).toContain("spec.old");
  });
});
