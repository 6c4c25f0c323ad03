import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { type RunningRegistry, startRegistry } from "../../../scripts/support/registry.js";
import { renderChartAlone } from "../../../src/gitops/helm/alone.js";
import { assigned } from "../../../src/gitops/helm/parameters.js";
import { renderTemplates } from "../../../src/gitops/helm/templates.js";
import { run, scratch } from "../../support/cli.js";
import { serve } from "../../support/http.js";
import { chartOf, helmRepository } from "../../support/projects.js";
import {
  build,
  chartFile,
  configMap,
  HELMS,
  install,
  repositoryOf,
  settingsFor,
  usePrograms,
} from "../../support/rendering.js";

const SCHEMA = {
  $schema: "http://json-schema.org/draft-07/schema#",
  $id: "https://schemas.example/web.json",
  additionalProperties: false,
  properties: { global: {}, db: {}, policy: {}, env: {}, resources: {}, size: { $ref: "web.json#/definitions/size" } },
  definitions: { size: { type: "integer" } },
};
const WEB = {
  "values.yaml": "policy: Always\nresources: {cpu: 1}\n",
  "values.schema.json": SCHEMA,
  "templates/web.yaml": `apiVersion: v1
kind: Pod
metadata:
  name: web-{{ .Chart.Version | replace "+" "-" }}
spec:
  fixed: written
  imagePullPolicy: {{ .Values.policy }}
  limits:
    {{- toYaml .Values.resources | nindent 4 }}
  env:
    {{- range $name, $value := .Values.env }}
    - name: {{ $name }}
      value: {{ $value }}
    {{- end }}
`,
};
const VALUES = "# the release\nenv:\n  A: true\n  B: true\nresources:\n  memory: 1gb\npolicy: always\n";
const under = (folder, files) =>
  Object.fromEntries(Object.entries(files).map(([path, text]) => [`${folder}/${path}`, text]));
const LOCAL = under("chart", { "Chart.yaml": chartFile("web"), ...WEB });
const REMOTE = { allowRemote: true };

async function servedWeb(versions = ["1.0.0"]) {
  const archives = await Promise.all(versions.map(async (version) => [version, await chartOf("web", version, WEB)]));
  const served = await helmRepository("web", Object.fromEntries(archives));
  return { ...served, chart: { repository: served.url, name: "web" } };
}

let registry: RunningRegistry;
let digest: string;
beforeAll(async () => {
  registry = await startRegistry();
  for (const version of ["1.2.0+b.1", "2.0.0"]) {
    const file = join(scratch({ "web.tgz": await chartOf("web", version, WEB) }), "web.tgz");
    const { stdout, stderr } = await run(await HELMS["Helm 4"](), [
      "push",
      "--plain-http",
      file,
      `oci://${registry.host}/charts`,
    ]);
    digest = /sha256:\w+/.exec(stdout + stderr)[0];
  }
});
afterAll(() => registry.stop());

describe.each(Object.entries(HELMS))("with %s", (_, installHelm) => {
  beforeAll(() => usePrograms(installHelm));

  it("a chart comes from a registry, and what is wrong in it points at the release or its value", async () => {
    const chart = { repository: `oci://${registry.host}/charts`, name: "web", version: "^1" };
    const { names, placeOf, charts } = await install({ "release.yaml": VALUES }, { chart }, REMOTE);
    expect(names).toEqual(["web-1.2.0-b.1"]);
    expect(charts).toMatchObject([{ name: "web", version: "1.2.0+b.1", repository: chart.repository }]);
    expect(placeOf("spec", "imagePullPolicy")).toBe("release.yaml:7");
    expect(placeOf("spec", "limits", "memory")).toBe("release.yaml:6");
    expect(placeOf("spec", "env", 1, "value")).toBe("release.yaml:4");
    for (const path of [["fixed"], ["limits", "cpu"], ["imagePullPolicy", ""]])
      expect(placeOf("spec", ...path)).toBe("release.yaml:1");
  });

  it("a dependency comes from a repository that Helm indexed, at the version in the lock", async () => {
    const folder = scratch({
      "a.tgz": await chartOf("web", "1.0.0", WEB),
      "b.tgz": await chartOf("web", "1.1.0", WEB),
    });
    execFileSync("helm", ["repo", "index", folder]);
    const { url } = await serve((request, response) => response.end(readFileSync(join(folder, request.url))));
    const dependency = (version) =>
      `dependencies:\n- {name: web, alias: front, version: "${version}", repository: "${url}"}\n`;
    const { said, names, placeOf } = await install(
      {
        "chart/Chart.yaml": chartFile("shop", dependency("1.x")),
        "chart/Chart.lock": dependency("1.0.0"),
        "chart/values.yaml": "front:\n  policy: never\n",
      },
      {},
      REMOTE,
    );
    expect([said, names]).toEqual([[], ["web-1.0.0"]]);
    expect([placeOf("spec", "imagePullPolicy"), placeOf("spec", "fixed")]).toEqual([
      "chart/values.yaml:2",
      "chart/Chart.yaml:5",
    ]);
  });

  it("values.schema.json holds beside a packed subchart, and each error points at its value", async () => {
    const db = await chartOf("db", "1.0.0", { "values.schema.json": { properties: { port: { maximum: 9 } } } });
    const files = {
      ...LOCAL,
      "chart/charts/db-1.0.0.tgz": db,
      "release.yaml": "policy: x\nsize: big\nreplica: 2\ndb:\n  port: 10\n",
    };
    expect((await install(files)).said.sort()).toEqual([
      expect.stringMatching(/^release.yaml:2 unrendered: the chart's values.schema.json refuses size: .*integer/),
      "release.yaml:3 unrendered: the chart's values.schema.json refuses replica: there is no such key",
      expect.stringMatching(/^release.yaml:5 unrendered: .*9/),
    ]);
  });

  it("a chart sees the cluster's APIs and no others", async () => {
    const has = (api) => `{{ .Capabilities.APIVersions.Has "${api}" }}`;
    const name = `${has("policy/v1beta1")} ${has("policy/v1")} ${has("a.io/v1/B")} {{ .Capabilities.KubeVersion.GitVersion }} {{ $.Capabilities.KubeVersion }}`;
    const files = {
      "chart/Chart.yaml": chartFile("a"),
      "chart/templates/deep/er/a.yaml": configMap(name),
      "chart/charts/b/Chart.yaml": chartFile("b"),
      "chart/charts/b/templates/a.yaml": configMap(has("policy/v1beta1")),
    };
    const apiVersions = ["v1", "policy/v1", "a.io/v1/B"];
    const { names, askedApis } = await install(files, {}, { apiVersions });
    expect([names, askedApis]).toEqual([[false, "false true true v1.34.3 v1.34.3"], ["a.io/v1/B"]]);
    expect((await install(files, {}, { apiVersions, keepsBuiltinApis: true })).names[0]).toBe(true);
  });

  it("Go templates are rendered in one run, and each fails by itself", async () => {
    const text = 'a: {{ b }}\nc: << .size | int | add 1 >> <<- if eq .env.name ">>" >>!<< end >>';
    const jobs = [
      { size: 1, env: { name: ">>" } },
      { size: 1, env: {} },
    ].map((data) => ({ text, data }));
    const options = { delimiters: ["<<", ">>"], missingKey: "error" };
    expect(
      await renderTemplates([...jobs, { text: "<< nothing >>", data: {} }], options, settingsFor(scratch())),
    ).toEqual([
      { text: "a: {{ b }}\nc: 2!" },
      { error: expect.stringMatching(/map has no entry for key "name"$/), line: undefined },
      { error: 'function "nothing" not defined', line: 1 },
    ]);
  });
});

describe("a release", () => {
  beforeAll(() => usePrograms());

  it("of a local chart points at the value, the default or the template", async () => {
    const { placeOf } = await install({ ...LOCAL, "release.yaml": VALUES });
    expect(placeOf("spec", "imagePullPolicy")).toBe("release.yaml:7");
    expect(placeOf("spec", "imagePullPolicy", "")).toBe("chart/templates/web.yaml:7");
    expect(placeOf("spec", "limits", "cpu")).toBe("chart/values.yaml:2");
    expect(placeOf("spec", "fixed")).toBe("chart/templates/web.yaml:6");
  });

  it("takes a registry's chart by digest, and then needs no request", async () => {
    const chart = { repository: `oci://${registry.host}/charts/web`, version: "1.x", digest };
    const more = { ...REMOTE, cache: scratch() };
    expect((await install({}, { chart }, more)).names).toEqual(["web-2.0.0"]);
    registry.asked();
    expect([(await install({}, { chart }, more)).names, registry.asked()]).toEqual([["web-2.0.0"], []]);
  });

  it("whose chart cannot be had is wrong if a deploy would fail too, and else unseen", async () => {
    const { chart, digests, requests } = await servedWeb();
    const said = async (change, more = REMOTE) =>
      (await install({ "release.yaml": "{}" }, { chart: { ...chart, ...change } }, more)).said.join();
    expect([await said({}, {}), requests]).toEqual(["release.yaml:1 unseen: the chart web is not downloaded", []]);
    expect(await said({ version: "2.x" })).toMatch(/unrendered: .* has no version 2.x; the newest is 1.0.0$/);
    expect(await said({ name: "wep" })).toMatch(/unrendered: .* did you mean "web"/);
    expect(await said({ repository: `oci://${registry.host}/charts`, version: "3.0.0" })).toMatch(
      /unrendered: .* has no version 3.0.0/,
    );
    expect(await said({ repository: `${chart.repository}/private` })).toMatch(
      /unseen: the chart web cannot be downloaded/,
    );
    digests["1.0.0"] = "0".repeat(64);
    expect(await said({})).toMatch(/unrendered: .* has the wrong digest/);
  });

  it("in helmCharts is downloaded, patched, and traced to valuesInline", async () => {
    const { url } = await servedWeb(["1.0.0", "1.1.0"]);
    const kustomization = `namePrefix: a-\nhelmCharts:\n- name: web\n  repo: ${url}\n  version: 1.0.0\n  valuesInline:\n    policy: never\n`;
    const { names, placeOf } = await build({ "kustomization.yaml": kustomization }, REMOTE);
    expect([names, placeOf("spec", "imagePullPolicy"), placeOf("spec", "imagePullPolicy", "")]).toEqual([
      ["a-web-1.0.0"],
      "kustomization.yaml:7",
      "kustomization.yaml:3",
    ]);
  });

  it("is held to the schemas that its own refers to, once they may be downloaded", async () => {
    const documents = {
      "/a/size.json": { definitions: { s: { $ref: "../b.json#n" } } },
      "/b.json": { x: { $anchor: "n", type: "integer" } },
    };
    const { url } = await serve((request, response) => response.end(JSON.stringify(documents[request.url])));
    const schema = { properties: { size: { $ref: `${url}/a/size.json#/definitions/s` } } };
    const { said } = await install(
      { ...LOCAL, "chart/values.schema.json": schema, "release.yaml": "\nsize: big\n" },
      {},
      REMOTE,
    );
    expect(said).toEqual([expect.stringMatching(/^release.yaml:2 unrendered: .*want integer/)]);
  });

  it("is not blamed for a value that only the cluster has", async () => {
    const unknown = await install({ ...LOCAL, "release.yaml": "size: unset\n" }, { unknown: [["size"]] });
    expect([unknown.said, unknown.names]).toEqual([[], ["web-1.0.0"]]);
    const files = { ...LOCAL, "chart/templates/b": '{{ required "no key" .Values.key }}', "release.yaml": "{}" };
    const { said } = await install(files, { lacks: { reason: "cluster", message: "lacks a Secret" } });
    expect(said).toEqual(["release.yaml:1 unseen: lacks a Secret"]);
  });

  it("that a template refuses is reported at the value which it quotes", async () => {
    const files = { ...LOCAL, "chart/templates/b": '{{ fail (printf "no policy %q" .Values.policy) }}' };
    const { said } = await install({ ...files, "release.yaml": VALUES });
    expect(said).toEqual([expect.stringMatching(/^release.yaml:7 unrendered: .*no policy "always"$/)]);
  });

  it("that lacks a library chart is unseen, and no more", async () => {
    const chart = chartFile("a", "dependencies:\n- {name: common, version: 1.0.0, repository: 'http://127.0.0.1:1'}\n");
    const { said } = await install({
      "chart/Chart.yaml": chart,
      "chart/templates/a.yaml": '{{ include "common.all" . }}',
    });
    expect(said).toEqual(["chart/Chart.yaml:5 unseen: the chart common is not downloaded"]);
  });

  it("may take the chart's own files of values", async () => {
    const place = { file: "release.yaml", line: 9, column: 1 };
    const files = { ...LOCAL, "chart/prod.yaml": "policy: Never\n" };
    const { values } = await install(files, { chartValues: [{ path: "./prod.yaml", place, replacesDefaults: true }] });
    expect(values[0].spec).toMatchObject({ imagePullPolicy: "Never", limits: null });
    const { said } = await install(files, { chartValues: [{ path: "test.yaml", place }] });
    expect(said).toEqual(["release.yaml:9 unrendered: the chart has no file test.yaml"]);
  });

  it("gets values of any length, and is told if they are no map", async () => {
    const files = { "chart/Chart.yaml": chartFile("a"), "chart/templates/a.yaml": configMap("{{ len .Values.a }}") };
    expect((await install({ ...files, "release.yaml": { a: "x".repeat(4088) } })).names).toEqual([4088]);
    expect((await install({ ...files, "release.yaml": "- a: 1" })).said).toEqual([
      "release.yaml:1 unrendered: a chart's values must be a map",
    ]);
  });

  it("leaves out the files that Helm does", async () => {
    const names = [
      "a.bak",
      "a.txt",
      "b1",
      "bx",
      "deep/a.bak",
      "deep/top",
      "top",
      "dir/a",
      "deep/dir",
      "c+(d)",
      "a".repeat(99),
    ];
    const { values, top } = await install({
      "chart/Chart.yaml": chartFile("a"),
      "chart/.helmignore": `*.bak\r\n/top\nb[0-9]\ndir/\nc+(?)\n.helmignore\n${"*a".repeat(20)}b\n`,
      "chart/templates/a.yaml": configMap("a", "data: {{ range $name, $_ := .Files }}{{ $name }},{{ end }}"),
      ...Object.fromEntries(names.map((name) => [`chart/${name}`, ""])),
    });
    expect(execFileSync("helm", ["template", "chart"], { cwd: top, encoding: "utf8" })).toContain(
      `data: ${values[0].data}\n`,
    );
  });

  it("of a chart alone is one for each ci/*-values.yaml, and need not render without them", async () => {
    const top = repositoryOf({
      "Chart.yaml": chartFile("a"),
      ".helmignore": "ci/\n",
      "templates/a.yaml": configMap('{{ required "a name" .Values.name }}'),
      "ci/one-values.yaml": "name: one\n",
      "ci/two-values.yaml": "nome: two\n",
      "ci/notes.yaml": "name: three\n",
    });
    expect(await renderChartAlone(top, settingsFor(top))).toMatchObject([
      { documents: [], problems: [] },
      { documents: [{ value: { metadata: { name: "one" } } }], problems: [] },
      { documents: [], problems: [{ file: join(top, "ci/two-values.yaml") }] },
    ]);
  });

  it("gets from a parameter what Helm's --set gives", async () => {
    const earlier = { list: [{ a: 1 }, { a: 2 }], map: { kept: true } };
    const text = "list[1].b=x\\,y,map.a\\.b=1000000,on=TRUE,zero=007,half=0.5,items={1,two},grid[0][1]=z,empty=";
    const files = { "chart/Chart.yaml": chartFile("a"), "v.json": earlier };
    files["chart/templates/a.yaml"] = configMap("{{ .Values | toString | quote }}");
    const place = { file: "a", line: 1, column: 1 };
    const values = [{ value: earlier, locate: () => place }];
    const { names, top } = await install(files, { values: [...values, assigned(values, text, "typed", place)] });
    const own = execFileSync("helm", ["template", "chart", "-f", "v.json", "--set", text], {
      cwd: top,
      encoding: "utf8",
    });
    expect(own).toContain(`name: "${names[0]}"`);
    expect(assigned([], "a", "typed", place)).toMatchObject({ type: "unrendered" });
  });
});
