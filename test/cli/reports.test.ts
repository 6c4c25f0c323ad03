import { createRequire } from "node:module";
import { afterEach, beforeAll, describe, expect, it, vi } from "vitest";
import { addToCounts, noCounts } from "../../src/check/results.js";
import { terminalReport } from "../../src/cli/reports/terminal.js";
import { oneLine } from "../../src/cli/terminal.js";
import { validateManifests } from "../../src/index.js";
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

  it.each([["text"], ["json"], ["junit"], ["github"], ["sarif"], ["text", "--gitops"]])(
    "is named by its template, as %s %s",
    async (...format) => {
      const { stdout } = await validate(["-", "--with", "widgets", "--format", ...format], {}, output);
      expect(stdout).toContain("shop/templates/web.yaml");
      expect(stdout).not.toContain("stdin");
    },
  );

  it("is named by its file once it is saved", async () => {
    expect((await validate(["all.yaml", "--with", "widgets"], { "all.yaml": output })).stdout).toMatch(
      /^all.yaml:17:3/,
    );
  });
});
