import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, it, onTestFinished } from "vitest";
import { serveSite } from "../../src/commands/serve/server.js";
import { kubeschemas, scratch } from "../support/cli.js";
import {
  DEPLOYMENT,
  exampleSite,
  MISSPELT,
  STRANGER,
  siteOf,
  WIDGET_CRD,
  WIDGET_CRD_FILE,
  widget,
} from "../support/manifests.js";

let site: string;
beforeAll(async () => {
  site = await exampleSite();
});

const validate = (args, files = {}, input = "") =>
  kubeschemas(["validate", "--site", site, ...args], { cwd: scratch(files), input });

const FINDING = "8:3: Deployment web: spec.replcas: unknown field; did you mean `replicas`?";

describe("inputs", () => {
  it("are files and standard input, against a site at a URL", async () => {
    const served = await serveSite({ site });
    onTestFinished(served.close);
    const args = ["good.yaml", "-", "--version", "1.34", "--site", served.url];
    expect(await validate(args, { "good.yaml": DEPLOYMENT }, MISSPELT)).toEqual({
      status: 1,
      stdout: `<stdin>:${FINDING}\n2 resources against v1.34.3: 1 valid, 1 invalid\n`,
      stderr: "",
    });
  });

  const repository = {
    "app/web.yaml": DEPLOYMENT,
    "app/kustomization.yaml": "resources: [web.yaml]\n",
    "chart/Chart.yaml": "apiVersion: v2\nname: web\n",
    "chart/values.yaml": "kind: Deployment\nmetadata: {}\n",
    "chart/templates/web.yaml": DEPLOYMENT.replace("2", "{{ .Values.replicas }}"),
    "ci/workflow.yml": "on: push\njobs: {}\n",
    "skaffold.yaml": "apiVersion: skaffold/v4\nkind: Config\n",
    "tsconfig.json": "{ // a comment\n  a: [}",
  };

  it("in a folder may be other YAML, which is skipped and counted", async () => {
    expect(await validate(["."], repository)).toMatchObject({
      status: 0,
      stdout: "2 resources against v1.34.3: 2 valid, 0 invalid, 6 other files skipped\n",
    });
  });

  it("that are named must be manifests, except for a hook", async () => {
    expect(await validate(["ci/workflow.yml", "chart/templates/web.yaml"], repository)).toMatchObject({
      status: 1,
      stdout: expect.stringMatching(
        /workflow.yml:1:1: is not a Kubernetes manifest.*\n.*web.yaml:\d+:\d+: is a template/,
      ),
    });
    expect((await validate(["--skip-other-files", ...Object.keys(repository)], repository)).status).toBe(0);
  });

  it("in a folder are not skipped for being broken, but can be excluded", async () => {
    const files = {
      "a.yaml": DEPLOYMENT.replace("kind: Deployment\n", ""),
      "b.yaml": `${DEPLOYMENT} x: [`,
      "c.yaml": `${DEPLOYMENT}---\nstrategy: {}\n`,
      "base/patches/c.yaml": MISSPELT,
      "d.patch.yaml": MISSPELT,
    };
    const { stdout } = await validate([".", "--json", "--exclude", "patches", "--exclude", "*.patch.yaml"], files);
    expect(JSON.parse(stdout).findings).toMatchObject([
      { file: "a.yaml", path: "kind", code: "missing-field" },
      { file: "b.yaml", code: "syntax" },
      { file: "c.yaml", line: 32, code: "not-a-manifest" },
    ]);
  });

  it.each([
    [["absent.yaml", "a.yaml"], 1, "absent.yaml: no such file or directory"],
    [["-"], 1, "<stdin>: holds no manifests"],
    [["a.yaml", "--with", "flux"], 1, 'no collection "flux"; it has widgets'],
    [["a.yaml", "--version", "widgts"], 2, "did you mean widgets?"],
    [["a.yaml", "--version", "1.33..1.34"], 1, "no release matches 1.33; the nearest are v1.34.3"],
    [["a.yaml", "--version", "1.36..1.34"], 2, "runs backwards"],
    [["a.yaml", "--version", "1.34.."], 2, "is no span"],
    [["a.yaml", "--version", ">=1.30"], 2, "is a range"],
    [["a.yaml", "--site", "nowhere"], 1, "nowhere/index.json: is missing"],
  ])("%j gives one line and status %i", async (args, status, reason) => {
    const result = await validate(args, { "a.yaml": DEPLOYMENT });
    expect(result.status).toBe(status);
    expect(result.stderr.trimEnd().split("\n")).toEqual([expect.stringContaining(reason)]);
  });
});

describe("a run", () => {
  const chart = { "Chart.yaml": "apiVersion: v2\nname: web\n", "templates/web.yaml": "kind: {{ .Values.kind }}\n" };
  const forKustomize = {
    "component.yaml": "apiVersion: kustomize.config.k8s.io/v1alpha1\nkind: Component\n",
    "labels.yaml": "apiVersion: builtin\nkind: LabelTransformer\nmetadata: {name: a}\n",
  };

  it("that checks nothing fails, and says what to do", async () => {
    const { status, stdout, stderr } = await validate([".", "--json"], chart);
    expect(stderr).toMatch(/^error: \.: holds no manifests.*add --gitops\n$/);
    expect(JSON.parse(stdout)).toMatchObject({ valid: false, errors: [expect.stringContaining("--gitops")] });
    expect(status).toBe(1);
    expect((await validate(["Chart.yaml", "--skip-other-files"], chart)).status).toBe(0);
  });

  it("checks kustomizations as Kustomize reads them, and skips its plugins' files even when they are named", async () => {
    const files = {
      ...forKustomize,
      "kustomization.yaml": "resources: []\nresources: [a.yaml]\n---\nunread: true\n",
      "a/kustomization.yaml": "resources: []\nnamspace: a\n",
    };
    const { stdout, stderr } = await validate(Object.keys(files), files);
    expect(stderr).toBe("warning: only kustomizations were checked; --gitops checks what they build\n");
    expect(stdout.split("\n")).toEqual([
      "a/kustomization.yaml:2:1: Kustomization: namspace: unknown field; did you mean `namespace`?",
      "3 resources against v1.34.3: 2 valid, 1 invalid, 1 other file skipped",
      "",
    ]);
  });

  it("reports a document that kubectl would drop", async () => {
    const { stdout } = await validate([".", "--json"], { "a.yaml": `${DEPLOYMENT}...\n${MISSPELT}` });
    expect(JSON.parse(stdout).findings).toMatchObject([{ code: "syntax", line: 32 }]);
  });

  it("warns of one identity twice in a folder, and fails on that only if asked", async () => {
    const files = { "prod/a.yaml": DEPLOYMENT, "prod/b.yaml": DEPLOYMENT, "staging/a.yaml": DEPLOYMENT };
    const { status, stdout } = await validate([".", "--json"], files);
    expect(JSON.parse(stdout).warnings).toMatchObject([{ file: "prod/b.yaml", code: "duplicate-resource" }]);
    expect(status).toBe(0);
    expect((await validate([".", "--fail-on-warnings"], files)).status).toBe(1);
  });

  it.each([".", "prod"])("still knows the resources of the folder %s after a subfolder", async (folder) => {
    const files = Object.fromEntries(["a", "m/a", "z"].map((name) => [`${folder}/${name}.yaml`, DEPLOYMENT]));
    const { stdout } = await validate([".", "--json"], files);
    expect(JSON.parse(stdout).warnings).toMatchObject([{ file: join(folder, "z.yaml"), code: "duplicate-resource" }]);
  });

  it("checks each file once in a folder that is too large to keep", async () => {
    const padded = `${MISSPELT}# ${"x".repeat(4_000_000)}\n`;
    const files = { "a/a.yaml": padded, "b/a.yaml": padded, "c/a.yaml": MISSPELT };
    const { stdout } = await validate([".", "--json"], files);
    expect(JSON.parse(stdout).findings.map(({ file }) => file)).toEqual(Object.keys(files));
  });

  it("checks a resource against an XRD among the inputs", async () => {
    const schema = { openAPIV3Schema: { properties: { spec: { type: "object", required: ["size"] } } } };
    const xrd = {
      apiVersion: "apiextensions.crossplane.io/v2",
      kind: "CompositeResourceDefinition",
      metadata: { name: "kettles.example.com" },
      spec: {
        group: "example.com",
        names: { kind: "Kettle", plural: "kettles" },
        versions: [{ name: "v1", served: true, referenceable: true, schema }],
      },
    };
    const kettle = { apiVersion: "example.com/v1", kind: "Kettle", metadata: { name: "a" }, spec: {} };
    const args = [".", "--json", "--waive", xrd.kind];
    const { stdout } = await validate(args, { "kettle.json": kettle, "xrd.json": xrd });
    expect(JSON.parse(stdout).findings).toMatchObject([{ path: "spec.size", code: "missing-field" }]);
  });
});

describe("custom resources", () => {
  it("use a CRD that comes after them, even on standard input", async () => {
    const { stdout } = await validate(["-"], {}, `${widget("{min: 11}")}---\n${WIDGET_CRD}`);
    expect(stdout).toMatch(/^<stdin>:5:8: Widget one: spec.min: min must not exceed max\n2 resources.*1 valid/);
  });

  it("use a CRD among the inputs before the site's", async () => {
    const files = { "a.yaml": widget("{colour: blue}"), "z.yaml": WIDGET_CRD.replace("green", "blue") };
    expect((await validate([".", "--with", "widgets"], files)).status).toBe(0);
  });

  it("need no release, unless a built-in kind is among them", async () => {
    const args = ["-", "--with", "widgets", "--site", await siteOf(["--crd", WIDGET_CRD_FILE, "--name", "widgets"])];
    const { stdout } = await validate(args, {}, `${widget("{}")}---\n${DEPLOYMENT}`);
    expect(stdout).toMatch(/Deployment needs a release.*\n2 resources: 1 valid, 1 invalid/);
  });

  it("are not passed when their CRD is unusable", async () => {
    const files = { "a.yaml": widget("{}"), "z.yaml": WIDGET_CRD.replace("type: integer", "type: int") };
    expect((await validate(["."], files)).stdout).toMatch(
      /^a.yaml:2:1: Widget one: kind: its CRD is unusable: z.yaml:/,
    );
  });

  it.each([
    [[], 1, "0 valid, 1 invalid"],
    [["--waive", "Gadget"], 1, "0 valid, 1 invalid"],
    [["--waive", "Widget"], 0, "0 invalid, 1 waived"],
    [["--waive", "example.org"], 0, "0 invalid, 1 waived"],
    [["--ignore-missing-schemas"], 0, "0 invalid, 1 waived"],
  ])("with %j end in status %i", async (args, status, counts) => {
    expect(await validate(["-", ...args], {}, STRANGER)).toMatchObject({
      status,
      stdout: expect.stringContaining(counts),
    });
  });

  it("are all that --ignore-missing-schemas waives", async () => {
    const input = ["apps/v1beta1", "app/v1", "networking.k8s.io/v1"].map((each) => DEPLOYMENT.replace("apps/v1", each));
    expect((await validate(["-", "--ignore-missing-schemas"], {}, input.join("---\n"))).stdout).toContain("3 invalid");
  });
});

describe("output", () => {
  const odd = `${DEPLOYMENT.replace("name: web", "name: odd")}"<a>&\\n::error::%\\x9b": 1\n`;
  const files = { "a,b.yaml": MISSPELT, "odd.yaml": odd, "w.yaml": widget("{note: hi}") };
  const cwd = scratch(files);
  const report = async (format) => readFileSync(join(cwd, ".reports", format), "utf8");
  beforeAll(async () => {
    const reports = ["text", "json", "junit", "github"].flatMap((format) => [
      "--report",
      `${format}=.reports/${format}`,
    ]);
    const { stdout } = await kubeschemas(["validate", ".", "--site", site, "--with", "widgets", ...reports], { cwd });
    expect(stdout).toBe(await report("text"));
  });

  it("as text tells an unchecked rule apart", async () => {
    const lines = (await report("text")).trimEnd().split("\n");
    expect(lines.slice(2)).toEqual([
      "w.yaml:5:8: Widget one: spec.note: the rule `self.isPolite()` is unchecked: it does not compile: there is no function `isPolite()`; did you mean `split`?",
      "3 resources against v1.34.3: 1 valid, 2 invalid, 1 unchecked",
    ]);
  });

  it("as JSON has each finding's parts", async () => {
    expect(JSON.parse(await report("json"))).toMatchObject({
      formatVersion: 1,
      valid: false,
      releases: ["v1.34.3"],
      summary: { resources: 3, valid: 1, invalid: 2, unchecked: 1 },
      findings: [
        {
          file: "a,b.yaml",
          line: 8,
          column: 3,
          kind: "Deployment",
          name: "web",
          path: "spec.replcas",
          code: "unknown-field",
        },
        { path: '["<a>&\\n::error::%\x9b"]' },
      ],
      unchecked: [{ file: "w.yaml", path: "spec.note" }],
    });
  });

  it("as JUnit has a case for each resource, and escapes their text", async () => {
    const xml = await report("junit");
    expect(xml).toContain('<testsuite name="v1.34.3" tests="3" failures="2" errors="0" skipped="0">');
    expect(xml).toContain(`type="unknown-field">a,b.yaml:${FINDING}</failure>`);
    expect(xml).toContain("&#60;a&#62;&#38;");
  });

  it("for GitHub has one command for each finding", async () => {
    expect((await report("github")).split("\n").filter((line) => line.startsWith("::"))).toEqual([
      `::error file=a%2Cb.yaml,line=8,col=3,title=kubeschemas unknown-field::${FINDING.slice(5)}`,
      expect.stringMatching(/^::error file=odd.yaml,line=31,.*%25/),
      expect.stringMatching(/^::notice file=w.yaml,line=5,col=8,/),
    ]);
  });
});

describe("across releases", () => {
  const string = { type: "string" };
  const timer = (version, fields) => ({
    [`io.k8s.api.batch.${version}.Timer`]: {
      type: "object",
      properties: { apiVersion: string, kind: string, ...Object.fromEntries(fields.map((name) => [name, string])) },
      "x-kubernetes-group-version-kind": [{ group: "batch", version, kind: "Timer" }],
    },
  });
  const RELEASES = {
    "v1.21.0": timer("v1beta1", ["old"]),
    "v1.21.4": timer("v1beta1", ["old"]),
    "v1.22.1": { ...timer("v1beta1", []), ...timer("v1", []) },
    "v1.23.2": timer("v1", ["young"]),
    "v1.24.0": timer("v1", ["young"]),
  };
  const source = scratch(
    Object.fromEntries(
      Object.entries(RELEASES).map(([tag, definitions]) => [
        `${tag}/api/openapi-spec/swagger.json`,
        { swagger: "2.0", paths: {}, definitions },
      ]),
    ),
  );
  const manifest = (version, more = "") => `apiVersion: batch/${version}\nkind: Timer\n${more}`;
  const files = {
    "a.yaml": manifest("v1beta1"),
    "b.yaml": manifest("v1beta1", "old: x"),
    "c.yaml": manifest("v1", "young: x"),
  };
  const inFolder = (cwd, ...args) => kubeschemas([...args, "--source", source], { cwd });

  it("a span says which step first breaks which resource, and leaves no folder behind", async () => {
    const cwd = scratch(files);
    const { status, stdout } = await inFolder(cwd, "validate", ".", "--version", "1.21.0..1.24");
    expect(status).toBe(1);
    expect(stdout.split("\n")).toEqual([
      "a.yaml:1:1: Timer: breaks at 1.23: apiVersion: batch/v1beta1 Timer was removed in 1.23: use batch/v1",
      "b.yaml:1:1: Timer: breaks at 1.23: apiVersion: batch/v1beta1 Timer was removed in 1.23: use batch/v1",
      "b.yaml:3:1: Timer: in 1.22: old: this field was removed in 1.22",
      "c.yaml:1:1: Timer: in 1.21: apiVersion: batch/v1 Timer is not served by 1.21, but is by 1.22: use batch/v1beta1",
      "c.yaml:3:1: Timer: in 1.22: young: unknown field until 1.23, which adds it",
      "v1.21.0  already rejects Timer (c.yaml:1)",
      "v1.22.1  breaks Timer (b.yaml:1)",
      "v1.23.2  breaks Timer (a.yaml:1)",
      "v1.24.0  breaks nothing new",
      "3 resources against v1.21.0 to v1.24.0: 0 valid, 3 invalid",
      "",
    ]);
    expect(readdirSync(cwd)).toEqual(Object.keys(files));
  });

  it("a default site grows by what it lacks, and dates a removal as closely as it can", async () => {
    const cwd = scratch({ "a.yaml": manifest("v1beta1") });
    const sentence = async (version) =>
      JSON.parse((await inFolder(cwd, "validate", ".", "--json", "--version", version)).stdout);
    await inFolder(cwd, "gen", "--version", "1.24");
    expect(await sentence("1.24")).toMatchObject({
      summary: { resources: 1, skipped: 0 },
      findings: [{ message: "batch/v1beta1 Timer is not served by 1.24: use batch/v1" }],
    });
    expect((await sentence("1.21")).valid).toBe(true);
    expect(existsSync(join(cwd, "output/v1.21.4"))).toBe(true);
    expect((await sentence("1.24")).findings).toMatchObject([
      { message: "batch/v1beta1 Timer was removed after 1.21, in 1.24 at the latest: use batch/v1" },
    ]);
    expect((await sentence("1.21..1.23")).breaks).toMatchObject([{ release: "v1.23.2", file: "a.yaml" }]);
  });

  it("a default site is generated again where it is outdated or damaged, and used as it is offline", async () => {
    const cwd = scratch({ "a.yaml": manifest("v1", "young: 1") });
    await inFolder(cwd, "gen", "--version", "1.24", "--catalog");
    const edit = (path, change) =>
      writeFileSync(join(cwd, "output", path), change(readFileSync(join(cwd, "output", path), "utf8")));
    const outdate = () => edit("index.json", (text) => text.replace(/"recipe": ?"/, "$&old"));
    const faults = [
      outdate,
      () => edit("v1.24.0-strict/batch-v1/timer.json", (text) => text.replaceAll('"string"', '"number"')),
      () => edit("v1.24.0/index.json", (text) => text.slice(0, 50)),
      () => edit("index.json", (text) => text.slice(0, 50)),
    ];
    for (const fault of faults) {
      fault();
      expect(await inFolder(cwd, "validate", ".", "--version", "1.24")).toMatchObject({
        stdout: expect.stringContaining("young: must be a string"),
        stderr: expect.stringMatching(/^generating v?1.24/),
      });
      if (fault === outdate) expect(existsSync(join(cwd, "output/v1.24.0-catalog"))).toBe(true);
    }
    outdate();
    expect(await kubeschemas(["validate", ".", "--version", "1.24", "--source", scratch()], { cwd })).toMatchObject({
      stdout: expect.stringContaining("young: must be a string"),
      stderr: expect.stringContaining("v1.24.0 is outdated or damaged, and cannot be generated again"),
    });
  });

  it("a release that the source lacks is an error", async () => {
    expect(await inFolder(scratch(files), "validate", ".", "--version", "1.30")).toMatchObject({
      status: 1,
      stdout: "",
      stderr: expect.stringContaining("no release matches 1.30"),
    });
  });
});
