// What a repository may not do through the real helm and kustomize.
import { chmodSync, existsSync, readFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { beforeAll, describe, expect, it, onTestFinished, vi } from "vitest";
import { helm } from "../../../scripts/support/programs.js";
import { runProgram } from "../../../src/io/programs.js";
import { scratch } from "../../support/cli.js";
import { serve } from "../../support/http.js";
import { chartOf } from "../../support/projects.js";
import {
  build,
  chartFile,
  configMap,
  install,
  link,
  OUTSIDE_FORMS,
  OUTSIDE_TEXT,
  usePrograms,
} from "../../support/rendering.js";

beforeAll(() => usePrograms());

const CHART = { "chart/Chart.yaml": chartFile("shop"), "chart/templates/a.yaml": configMap("near") };
const INFLATED = { "charts/c/Chart.yaml": chartFile("c"), "charts/c/templates/a.yaml": configMap("near") };
const builtin = (kind, fields) => ({ apiVersion: "builtin", kind, metadata: { name: "b" }, ...fields });

describe("a path out of the repository is named at its place, and the rest is built", () => {
  const outside = join(scratch({ token: `TOKEN=${OUTSIDE_TEXT}` }), "token");
  it.each([
    ["a generator's absolute file", `configMapGenerator: [{name: g, files: ["k=${outside}"]}]`],
    ["a generator's env file", "secretGenerator: [{name: g, envs: [../outside/token]}]"],
    ["the checkout's own .git", "configMapGenerator: [{name: g, files: [.git/config]}]"],
    ["a resource", "bases: [../outside/map.yaml]"],
    ["a base behind a link", "bases: [far/base]", { far: link("../outside") }],
    ["a base whose kustomization is a link", "bases: [b]", { "b/kustomization.yaml": link("../../outside/map.yaml") }],
    ["a file URL", "bases: ['file:///tmp/other.git']"],
    ["a key that Go folds", "configMapGenerator: [{name: g, FILEſ: [../outside/token]}]"],
    ["a chart's home", "helmCharts: [{name: chart}]\nhelmGlobals: {chartHome: ../outside}"],
    ["a chart's values", "helmCharts: [{name: c, valuesFile: ../outside/map.yaml}]", INFLATED],
    ["a built-in generator", `generators: ['${JSON.stringify(builtin("ConfigMapGenerator", { envs: [outside] }))}']`],
  ])("%s", async (_, line, more = {}) => {
    const files = { "kustomization.yaml": `resources: [a.yaml]\n${line}\n`, "a.yaml": configMap("near"), ...more };
    const { said, names, values } = await build(files, { allowRemote: true });
    expect(said).toEqual([expect.stringMatching(/^kustomization.yaml:2 unrendered: .* leads out of the repository$/)]);
    expect(names).toContain("near");
    expect(JSON.stringify(values)).not.toMatch(OUTSIDE_FORMS);
  });

  it("also where a patch puts it into a built-in's configuration", async () => {
    const patch = `- {op: replace, path: /envs/0, value: ${outside}}`;
    const { said, names } = await build({
      "kustomization.yaml": "resources: [a.yaml]\ngenerators: [g]\n",
      "a.yaml": configMap("near"),
      "g/kustomization.yaml": { resources: ["g.yaml"], patches: [{ target: { name: "b" }, patch }] },
      "g/g.yaml": builtin("ConfigMapGenerator", { envs: ["harmless.env"] }),
    });
    expect(said).toEqual([`g/kustomization.yaml:1 unrendered: ${outside} leads out of the repository`]);
    expect(names).toEqual(["near"]);
  });
});

describe("a chart", () => {
  it("does not read through a link to an outside file", async () => {
    const files = {
      ...CHART,
      "chart/f": link("../../outside/token"),
      "chart/templates/b": '{{ fail (.Files.Get "f") }}',
    };
    expect((await install(files)).said).toEqual([
      "chart/Chart.yaml:1 unrendered: chart/f is a link that leads out of the repository",
    ]);
  });

  it("follows links within the repository, and passes over those that .helmignore names", async () => {
    const { said, names } = await install({
      ...CHART,
      "chart/.helmignore": "# tools\n.venv/\n",
      "chart/.venv/python": link("../../../outside/token"),
      "chart/templates/b.yaml": link("../../common/b.yaml"),
      "common/b.yaml": configMap("common"),
    });
    expect({ said, names }).toEqual({ said: [], names: ["near", "common"] });
  });

  it("with links to its parent is not copied for ever", async () => {
    const { said, names } = await install({ ...CHART, "chart/a": link(".."), "chart/b": link("..") });
    expect(said).toEqual(
      ["a", "b"].map((name) => expect.stringContaining(`chart/${name} is a link to a folder that holds it`)),
    );
    expect(names).toEqual(["near"]);
  });

  it("with links that double at each level is refused", async () => {
    const levels = [...Array(30).keys()].flatMap((at) =>
      ["a", "b"].map((name) => [`d${at}/${name}`, link(`../d${at + 1}`)]),
    );
    const { said } = await install({ ...CHART, "chart/d": link("../d0"), ...Object.fromEntries(levels) });
    expect(said).toEqual(["chart/Chart.yaml:1 unrendered: chart: reads more files than the limit of 10000"]);
  });

  it("cannot name an outside dependency, schema or template", async () => {
    const { said, documents } = await install({
      "chart/Chart.yaml": chartFile(
        "shop",
        "dependencies:\n- {name: chart, repository: 'file://../../outside/chart'}\n",
      ),
      "chart/values.schema.json": { $ref: `file://${scratch({ "s.json": { required: [OUTSIDE_TEXT] } })}/s.json` },
      "chart/crds/a.yaml": `${configMap("a")}---\n# Source: shop/../../outside/map.yaml\n${configMap("b")}`,
    });
    expect(said).toEqual([
      "chart/Chart.yaml:5 unrendered: the chart's path leads out of the repository",
      expect.stringMatching(/^chart\/values.schema.json:1 unrendered: .*s.json, which leads out of the repository$/),
    ]);
    expect(documents.map(({ origin }) => origin.split("/repo/")[1])).toEqual(["chart/crds/a.yaml", "chart/Chart.yaml"]);
  });
});

describe("no program runs", () => {
  it("through Helm's home and a release's name", async () => {
    const script = join(scratch({ "p.sh": '#!/bin/sh\n: > "$0.ran"\ncat\n' }), "p.sh");
    chmodSync(script, 0o755);
    const plugin = { apiVersion: "v1", name: "p", version: "1.0.0", type: "postrenderer/v1", runtime: "subprocess" };
    const home = scratch({
      ".data/plugins/p/plugin.yaml": { ...plugin, runtimeConfig: { platformCommand: [{ command: script }] } },
    });
    const helmCharts = [{ name: "c", releaseName: "--post-renderer=p" }];
    const { said } = await build({
      "kustomization.yaml": { helmGlobals: { configHome: home }, helmCharts },
      ...INFLATED,
    });
    expect(said).toEqual([
      expect.stringMatching(/^kustomization.yaml:1 unrendered: the release's name "--post-renderer=p" must be/),
    ]);
    expect(existsSync(`${script}.ran`)).toBe(false);
  });
});

describe("no request is made", () => {
  const dependency = (url) => chartFile("c", `dependencies: [{name: far, version: 1.0.0, repository: "${url}"}]\n`);
  const inflating = (more) => ({ "kustomization.yaml": "helmCharts: [{name: c}]\n", ...INFLATED, ...more });
  const schema = (text) => inflating({ "charts/c/values.schema.json": text });
  it.each([
    [
      "for a release named as an option",
      (url) =>
        inflating({
          "kustomization.yaml": "helmCharts: [{name: c, releaseName: --dependency-update}]\n",
          "charts/c/Chart.yaml": dependency(url),
        }),
      "unrendered: the release's name",
    ],
    [
      "for an escaped $ref",
      (url) => schema(`{"\\u0024ref": "${url}/s.json"}`),
      "unrendered: values.schema.json refers to",
    ],
    ["for a $ref below an $id", (url) => schema({ $id: `${url}/a.json`, $ref: "b.json" }), "/b.json, which is remote"],
    [
      "for a packed subchart's schema",
      async (url) =>
        inflating({ "charts/c/charts/d.tgz": await chartOf("d", "1.0.0", { "values.schema.json": { $ref: url } }) }),
      "unrendered: values.schema.json refers to",
    ],
    ["for a key that Go folds", (url) => ({ "kustomization.yaml": `reſources: ["${url}/a.yaml"]\n` }), "is remote"],
    ["for a patch", (url) => ({ "kustomization.yaml": `patches: [{PATH: "${url}/a.yaml"}]\n` }), "is remote"],
    [
      "for a built-in's file",
      (url) => ({
        "kustomization.yaml": "transformers: [t.yaml]\n",
        "t.yaml": builtin("PatchTransformer", { Path: url }),
      }),
      "is remote",
    ],
  ])("%s", async (_, files, words) => {
    const { url, requests } = await serve((_, response) => response.end("{}"));
    const { said } = await build(await files(url));
    expect(said).toEqual([expect.stringContaining(words)]);
    expect(requests).toEqual([]);
  });

  it("for a schema's dialect", async () => {
    const { url, requests } = await serve((_, response) => response.end("{}"));
    const { said } = await build(schema({ $schema: url, required: ["size"] }));
    expect([said, requests]).toEqual([[expect.stringContaining("missing property 'size'")], []]);
  });
});

describe("aliases that expand past our limit never reach a program", () => {
  const levels = [...Array(9).keys()].map((at) => `a${at + 1}: &a${at + 1} [${Array(9).fill(`*a${at}`)}]`);
  const bomb = `${configMap("bomb")}a0: &a0 x\n${levels.join("\n")}\n`;
  it.each([
    ["in a resource", { resources: ["a.yaml", "bomb.yaml"] }],
    ["in a patch", { resources: ["a.yaml"], patches: [{ patch: bomb }] }],
  ])("%s", async (_, kustomization) => {
    const { said, names } = await build({
      "kustomization.yaml": kustomization,
      "a.yaml": configMap("near"),
      "bomb.yaml": bomb,
    });
    expect([said, names]).toEqual([[expect.stringContaining("its aliases expand to more than the limit")], ["near"]]);
  });
});

it("bases that double at each level are refused", async () => {
  const levels = [...Array(30).keys()].map((at) => [
    `${at}/kustomization.yaml`,
    { bases: at < 29 ? [`../${at + 1}`, `../${at + 1}`] : [] },
  ]);
  const { said } = await build({ "kustomization.yaml": "resources: ['0']\n", ...Object.fromEntries(levels) });
  expect(said).toEqual([expect.stringContaining("reads more files than the limit of 10000")]);
});

describe("a program", () => {
  it("gets none of the user's environment", async () => {
    const bin = scratch({ helm: `#!/bin/sh\nenv > "$0.env"\nexec ${await helm()} "$@"\n` });
    chmodSync(join(bin, "helm"), 0o755);
    vi.stubEnv("PATH", bin + delimiter + process.env.PATH)
      .stubEnv("DEPLOY_TOKEN", "t0ken")
      .stubEnv("HOME", "/home/me");
    onTestFinished(() => vi.unstubAllEnvs() && usePrograms());
    expect((await install(CHART)).names).toEqual(["near"]);
    expect(readFileSync(join(bin, "helm.env"), "utf8")).not.toMatch(/t0ken|\/home\/me/);
  });

  it.each([
    ["did not finish in 1 s", "{{ range until 99999 }}{{ range until 99999 }}{{ end }}{{ end }}", { timeoutMs: 300 }],
    [
      "took more than the limit of 10 MB of memory",
      "{{ range until 99999 }}{{ range until 99999 }}{{ end }}{{ end }}",
      { memoryBytes: 1e7 },
    ],
  ])("is stopped when it %s", async (reason, template, limits) => {
    const cwd = scratch({ ...CHART, "chart/templates/b": template });
    const run = runProgram("helm", ["template", "chart"], {
      neededBy: "chart",
      cwd,
      isIsolated: true,
      env: process.env,
      ...limits,
    });
    await expect(run).rejects.toMatchObject({ reason: `helm ${reason}`, errors: "" });
  });
});

describe("an error shows no secret", () => {
  const PASSWORD = "hunter2-c0rrect<h0rse>";
  const secret = (more) => `apiVersion: v1\nkind: Secret\nmetadata: {name: s}\n${more}`;
  const generator = (fields) => ({ "kustomization.yaml": { secretGenerator: [{ name: "s", ...fields }] } });
  it.each([
    ["of a literal that is no assignment", generator({ literals: ["user=me", PASSWORD] })],
    ["of a literal beside a wrong one", generator({ literals: [`password=${PASSWORD}`, "oops"] })],
    [
      "of an env line",
      { ...generator({ envs: ["e"] }), e: Buffer.concat([Buffer.from(`A=${PASSWORD}`), Buffer.of(255)]) },
    ],
    ["of a repeated key", generator({ literals: [`a=${PASSWORD}`, `a=${PASSWORD}`] })],
    [
      "of a patch",
      { "kustomization.yaml": { patches: [{ patch: `kind: Secret\nstringData:\n  password: "${PASSWORD}"\n` }] } },
    ],
    [
      "of a replacement",
      {
        "s.yaml": secret(`stringData: {password: "${PASSWORD}"}\n`),
        "kustomization.yaml": {
          resources: ["s.yaml"],
          replacements: [
            {
              source: { kind: "Secret", fieldPath: "stringData.password", options: { delimiter: "/", index: 5 } },
              targets: [{ select: { kind: "Secret" }, fieldPaths: ["metadata.name"] }],
            },
          ],
        },
      },
    ],
  ])("%s", async (_, files) => {
    const { said } = await build(files);
    expect(said).toEqual([expect.stringContaining("kustomize: ")]);
    expect(said[0]).not.toMatch(/hunter2|h0rse|104 117 110/);
  });

  it("of a release's values", async () => {
    const files = { ...CHART, "chart/templates/b": '{{ fail (printf "bad %q %s" .Values.p (b64enc .Values.p)) }}' };
    const { said } = await install({ ...files, "release.yaml": { p: PASSWORD } }, { secrets: [PASSWORD] });
    expect(said).toEqual([expect.stringMatching(/^release.yaml:1 unrendered: .*: bad \*\*\* \*\*\*$/)]);
  });
});
