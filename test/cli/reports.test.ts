import { createRequire } from "node:module";
import { afterEach, beforeAll, describe, expect, it, vi } from "vitest";
import { addToCounts, noCounts } from "../../src/check/results.js";
import { FORMATS, loadFormat } from "../../src/cli/reports/index.js";
import { terminalReport } from "../../src/cli/reports/terminal.js";
import { oneLine } from "../../src/cli/terminal.js";
import { validateManifests } from "../../src/validate/validate.js";
import { kubeschemas, scratch } from "../support/cli.js";
import { DEPLOYMENT, exampleSite, MISSPELT, STRANGER, WIDGET_CRD, widget } from "../support/manifests.js";

let site: string;
beforeAll(async () => {
  site = await exampleSite();
});
afterEach(() => vi.unstubAllEnvs());

const validate = (args, files = {}, input = "") =>
  kubeschemas(["validate", "--site", site, "--version", "1.34", ...args], { cwd: scratch(files), input });

async function resultsOf(options) {
  const results = [];
  for await (const each of (await validateManifests({ site, version: "1.34", ...options })).results) results.push(each);
  return results;
}

async function printed(format, results, hasPassed = false) {
  const report = (await loadFormat(format))(["v1.34.3"]);
  const counts = noCounts();
  for (const result of results) addToCounts(counts, result);
  return [...results.flatMap((result) => report.add(result)), ...report.end(counts, hasPassed)].join("\n");
}

/** So many findings with no resource, each on its own line. */
const faults = (count, message = "is wrong") =>
  Array.from({ length: count }, (_, at) => ({
    type: "unrendered",
    file: "a.yaml",
    line: at + 1,
    column: 1,
    path: "",
    code: "unrendered",
    message,
  }));

describe("a Secret's value", () => {
  const secret = (rest) => `apiVersion: v1\nkind: Secret\nmetadata: {name: a}\n${rest}\n`;
  const policy = {
    apiVersion: "admissionregistration.k8s.io/v1",
    kind: "ValidatingAdmissionPolicy",
    metadata: { name: "p" },
    spec: {
      matchConstraints: {
        resourceRules: [{ apiGroups: [""], apiVersions: ["v1"], operations: ["*"], resources: ["secrets"] }],
      },
      validations: [{ expression: "false", messageExpression: "'has ' + object.data.a.substring(1) + ' in it'" }],
    },
  };
  const binding = { ...policy, kind: `${policy.kind}Binding`, spec: { policyName: "p", validationActions: ["Deny"] } };

  it.each([
    [secret("data: {a: hunter2!}"), "base64"],
    [secret("stringData: {a: *hunter2}"), "alias"],
    [secret("stringData: {a: !!hunter2 x, b: [hunter2}"), "YAML"],
    [secret("stringDatta: {a: hunter2}"), "unknown field"],
    [secret("stringData: {a: hunter2, a: hunter2}"), "twice"],
    [secret("type: kubernetes.io/dockerconfigjson\nstringData: {.dockerconfigjson: hunter2}"), "JSON"],
    [
      { apiVersion: "v1", kind: "List", items: [{ kind: "Secret", data: { a: "hunter2" } }, { kind: "Pod" }] },
      "apiVersion",
    ],
    [
      [policy, binding].map((each) => `${JSON.stringify(each)}\n---\n`).join("") + secret("data: {a: xhunter2}"),
      "denies",
    ],
  ])("is in no format: %#", async (content, told) => {
    const results = await resultsOf({ manifests: [{ content }], sourceLines: true });
    expect(JSON.stringify(results)).not.toContain("hunter2");
    for (const format of [...FORMATS, "terminal"]) expect(await printed(format, results)).toContain(told);
  });

  it("is masked in a change", async () => {
    const [base, head] = ["hunter2", "hunter3"].map((value) =>
      scratch({
        "a.yaml": secret(`immutable: true\nstringData: {a: ${value}}\nslip: x${value}`),
        "b.yaml": `{apiVersion: v1, kind: ConfigMap, metadata: {name: b}, data: {same: ${value}, inside: "stringData: ${value}"}}`,
      }),
    );
    const text = await printed("markdown", await resultsOf({ paths: [head], base }));
    expect(text).toMatch(/### Findings \(\d\).*### Changed \(2\).*`stringData.a`: `\*\*\*` → `\*\*\*`/s);
    expect(text).not.toMatch(/hunter|aHVudGVy/);
  });
});

describe("GitHub's limits", () => {
  it("ten errors are annotated, and of more, the tenth annotation tells that the rest are in the log", async () => {
    expect((await printed("github", faults(10))).match(/^::error file/gm)).toHaveLength(10);
    const text = await printed("github", faults(12, "##[error]"));
    expect(text.match(/^::error/gm)).toHaveLength(10);
    expect(text.match(/^error: a.yaml:1\d:1: not rendered: # #\[error\]$/gm)).toHaveLength(3);
    expect(text).toContain("::3 more errors are in the log");
  });

  it("SARIF keeps the gravest 25,000 results, describes its rules, and has one scheme", async () => {
    const unseen = { type: "unseen", file: "a.yaml", line: 1, column: 1, reason: "remote", message: "is remote" };
    const remote = { ...faults(1)[0], file: "https://example.com/a.yaml" };
    const [run] = JSON.parse(await printed("sarif", [unseen, remote, ...faults(25_000)])).runs;
    expect(run.results).toHaveLength(25_000);
    expect(run.results[0].locations[0].physicalLocation.artifactLocation.uri).toBe("https%3A//example.com/a.yaml");
    expect(run.tool.driver.rules[1]).toMatchObject({ fullDescription: { text: expect.any(String) }, help: {} });
    expect(run.invocations[0].toolExecutionNotifications).toMatchObject([{ level: "warning" }]);
  });

  it("Markdown fits a comment, keeps room for each section, and keeps text as text", async () => {
    const change = {
      type: "change",
      action: "added",
      file: "a`b",
      kind: "Pod",
      name: "@all\n# <img>",
      fields: [],
      warnings: [],
    };
    const text = await printed("markdown", [...faults(3000, "é".repeat(900)), change]);
    expect(Buffer.byteLength(text)).toBeLessThan(65_536);
    expect(text).toMatch(/### Findings \(3000\).*- and \d+ more/s);
    expect(text).toContain("- `Pod @all # <img>` (`` a`b ``)");
  });
});

it("what is unseen is counted in the last line with its remedy, and is no warning", async () => {
  const unseen = {
    type: "unseen",
    file: "a.yaml",
    line: 1,
    column: 1,
    kind: "HelmRelease",
    name: "a",
    reason: "remote",
    message: "its chart is not downloaded",
  };
  expect((await printed("text", [unseen], true)).split("\n")).toEqual([
    "a.yaml:1:1: HelmRelease a: unseen: its chart is not downloaded",
    "0 resources against v1.34.3: 0 valid, 0 invalid, 1 unseen (--allow-remote downloads what is remote)",
  ]);
  expect(JSON.parse(await printed("json", [unseen]))).toMatchObject({
    summary: { unseen: 1, warnings: 0 },
    unseen: [{ name: "a", reason: "remote" }],
  });
});

describe("the library", () => {
  it("checks text and objects in memory, with the CRDs among them", async () => {
    const object = { apiVersion: "example.com/v1", kind: "Widget", metadata: { name: "one" }, spec: { min: 11 } };
    const manifests = [{ name: "web.yaml", content: MISSPELT }, { content: object }, { content: WIDGET_CRD }];
    expect(await resultsOf({ manifests })).toMatchObject([
      { status: "invalid", findings: [{ file: "web.yaml", line: 8, path: "spec.replcas" }] },
      { status: "invalid", findings: [{ file: "<manifest 2>", path: "spec.min" }] },
      { kind: "CustomResourceDefinition" },
    ]);
  });
});

describe("on a terminal", () => {
  async function shown(content) {
    const report = terminalReport(["v1.34.3"]);
    const counts = noCounts();
    const results = await resultsOf({ manifests: [{ name: "a.yaml", content }], sourceLines: true });
    for (const result of results) addToCounts(counts, result);
    return [...results.flatMap((result) => report.add(result)), ...report.end(counts, false)];
  }

  it("the place is marked in its line, and a kind with no schema is told once", async () => {
    vi.stubEnv("NO_COLOR", "1");
    expect(await shown([MISSPELT, STRANGER, STRANGER.replace("one", "two")].join("---\n"))).toEqual([
      "a.yaml:8:3: error: Deployment web: spec.replcas: unknown field; did you mean `replicas`?",
      "  8 |   replcas: 2",
      "    |   ^^^^^^^",
      "",
      expect.stringMatching(/^a.yaml:\d+:1: error: no schema for example.org\/v1 Widget.* \(2 resources\)$/),
      "3 resources against v1.34.3: 0 valid, 3 invalid",
    ]);
  });

  it("there is colour, but none that a manifest brings", async () => {
    vi.stubEnv("NO_COLOR", "");
    vi.stubEnv("TERM", "xterm");
    const text = (await shown(`${DEPLOYMENT}"\\e[2J": 1 # \u202e\n`)).join("\n");
    expect(text).toContain("\x1b[31merror:\x1b[39m");
    expect(text).not.toContain("\x1b[2J");
  });

  it("a long line is cut to what is around the place", async () => {
    vi.stubEnv("NO_COLOR", "1");
    const padding = "x".repeat(10_000);
    const object = { apiVersion: "v1", kind: "ConfigMap", metadata: { name: "a" }, data: { padding }, datta: padding };
    const [, line, mark] = await shown(object);
    expect(line.length).toBeLessThan(160);
    expect(line.slice(mark.indexOf("^"), mark.length)).toBe('"datta"');
  });

  it("spaces within a line are kept", () => {
    const spaces = " ".repeat(200_000);
    expect(oneLine(`a${spaces}b \n c`)).toBe(`a${spaces}b c`);
  });
});

describe("SARIF", () => {
  // The schema is of draft 4, which the Ajv of its own package reads.
  const require = createRequire(createRequire(import.meta.url).resolve("@microsoft/jest-sarif"));
  const ajv = new (require("ajv"))({ schemaId: "id", meta: false, allErrors: true, logger: false });
  ajv.addMetaSchema(require("ajv/lib/refs/json-schema-draft-04.json"));
  const isValid = ajv.compile(require("@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json"));

  it("follows the published schema, with findings, warnings and errors", async () => {
    const files = { "my apps/a.yaml": DEPLOYMENT, "my apps/b.yaml": MISSPELT };
    const { status, stdout } = await validate([".", "-", "absent", "--format", "sarif"], files, STRANGER);
    const log = JSON.parse(stdout);
    expect(isValid(log) || isValid.errors).toBe(true);
    expect(isValid({ ...log, version: "2" })).toBe(false);
    const at = (uri, startLine) => [{ physicalLocation: { artifactLocation: { uri }, region: { startLine } } }];
    expect(log.runs[0].results).toMatchObject([
      { ruleId: "unknown-field", level: "error", locations: at("my%20apps/b.yaml", 8) },
      { ruleId: "duplicate-resource", level: "warning", relatedLocations: at("my%20apps/a.yaml", 1) },
      { ruleId: "no-schema", locations: at("%3Cstdin%3E", 2) },
    ]);
    expect(log.runs[0].invocations).toMatchObject([{ executionSuccessful: false }]);
    expect(status).toBe(1);
  });
});

describe("Helm's output on a pipe", () => {
  const output = `---\n# Source: shop/templates/a.yaml\n${widget("{}")}---\n# Source: shop/templates/web.yaml\n${MISSPELT}`;

  it.each([false, true])("is named by its template in every format, with gitops %s", async (gitops) => {
    const results = await resultsOf({ manifests: [{ name: "stdin", content: output }], gitops });
    for (const format of FORMATS) {
      const text = await printed(format, results);
      expect(text).toContain("shop/templates/web.yaml");
      expect(text).not.toContain("stdin");
    }
  });

  it("is named by its file once it is saved", async () => {
    expect((await validate(["all.yaml", "--with", "widgets"], { "all.yaml": output })).stdout).toMatch(
      /^all.yaml:17:3/,
    );
  });
});
