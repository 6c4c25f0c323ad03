import { join } from "node:path";
import { toJsonSchema } from "@valibot/to-json-schema";
import { beforeAll, describe, expect, it } from "vitest";
import { packageFile } from "../../src/io/package-info.js";
import { withConfig } from "../../src/validate/config.js";
import { CONFIG } from "../../src/validate/config-schema.js";
import { kubeschemas, readJson, scratch } from "../support/cli.js";
import { exampleSite, MISSPELT, STRANGER, widget } from "../support/manifests.js";

let site: string;
beforeAll(async () => {
  site = await exampleSite();
});

function validate(config, args = [], folder = ".") {
  const files = {
    ".kubeschemas.yaml": config,
    "k8s/web.yaml": MISSPELT,
    "k8s/widget.yaml": widget("{}"),
    "other.yaml": STRANGER,
  };
  return kubeschemas(["validate", "--site", site, ...args], { cwd: join(scratch(files), folder) });
}

const HEAD = 'formatVersion: 1\nversion: "1.34"\npaths: [k8s]\nwith: [widgets]\n';

it("kubeschemas.schema.json is what the command checks; `npm run generated` writes it", () => {
  expect(readJson(packageFile("kubeschemas.schema.json"))).toMatchObject(toJsonSchema(CONFIG));
});

describe(".kubeschemas.yaml", () => {
  it("holds the options, from whichever folder the command runs", async () => {
    expect(await validate(`${HEAD}strict: false\n`, [], "k8s")).toEqual({
      status: 0,
      stdout: "2 resources against v1.34.3: 2 valid, 0 invalid\n",
      stderr: "",
    });
  });

  it("gives way to flags", async () => {
    expect((await validate(HEAD, ["--exclude", "web.yaml"])).status).toBe(0);
    expect((await validate(HEAD, ["--version", "1.2"])).stderr).toContain("no release matches 1.2");
    expect((await validate(HEAD, ["k8s/web.yaml", "--no-config"])).stdout).toContain("1 resource against");
  });

  it("holds how resources are applied and admitted, unless a flag says", () => {
    const text = "formatVersion: 1\napply: server\ngates: all\nadmission: false\nfailOnUnseen: true\n";
    const file = join(scratch({ "a.yaml": text }), "a.yaml");
    expect(withConfig({ apply: "client" }, file)).toMatchObject({
      apply: "client",
      gates: "all",
      admission: false,
      failOnUnseen: true,
    });
  });

  it("pins a project", async () => {
    const { stderr } = await validate(`${HEAD}projects: {absent: "1.20"}\n`);
    expect(stderr).toMatch(/^error: .*absent/);
  });

  it("ignores by each key, and counts that", async () => {
    const entries = [
      "file: k8s/*.yaml",
      "kind: Deployment",
      "name: web",
      "field: spec",
      'field: "*.replcas"',
      "{code: unknown-field, kind: apps/v1/Deployment, reason: known}",
    ];
    const { status, stdout, stderr } = await validate(`${HEAD}ignore:\n- ${entries.join("\n- ")}\n`, ["--json"], "k8s");
    // An entry that did not match would be named.
    expect(stderr).toBe("");
    expect(JSON.parse(stdout)).toMatchObject({
      summary: { valid: 2, ignored: 1 },
      findings: [],
      ignored: [{ path: "spec.replcas" }],
    });
    expect(status).toBe(0);
  });

  it("names each entry that matches nothing", async () => {
    const { status, stderr } = await validate(
      `${HEAD}ignore:\n- field: spec.repl\n- {kind: Deployment, code: syntax}\n`,
    );
    expect(stderr.trimEnd().split("\n")).toEqual([
      "warning: .kubeschemas.yaml:6: this entry of ignore matches nothing",
      "warning: .kubeschemas.yaml:7: this entry of ignore matches nothing",
    ]);
    expect(status).toBe(1);
  });

  it("does not make a resource valid by ignoring that it has no schema", async () => {
    const { stdout } = await validate("formatVersion: 1\nignore: [{code: no-schema}]\n", ["other.yaml"]);
    expect(stdout).toContain("0 valid, 0 invalid, 1 waived, 1 finding ignored");
  });

  it.each([
    ["", ": is empty"],
    ["gitops: true\n", ':1: add "formatVersion: 1"'],
    ["formatVersion: 2\nnew: 1\n", ":1: has format version 2"],
    ["formatVersion: 1\nversion: 1.30\n", ":2: version is the number 1.3; put it in quotes"],
    ["formatVersion: 1\napply: both\n", ":2: apply must be server or client"],
    ["formatVersion: 1\nexlude: [a]\n", ':2: unknown key "exlude"; did you mean "exclude"?'],
    ["formatVersion: 1\nallowPlugins: true\n", ':2: unknown key "allowPlugins"'],
    ["formatVersion: 1\nwaive: Widget\n", ":2: waive must be a list"],
    ["formatVersion: 1\nignore:\n- reason: all\n", ":3: this entry would ignore everything"],
  ])("%j is refused in one line", (config, reason) => {
    const read = () => withConfig({}, join(scratch({ ".kubeschemas.yaml": config }), ".kubeschemas.yaml"));
    expect(read).toThrow(`.kubeschemas.yaml${reason}`);
    expect(read).toThrow(/^.*$/);
  });

  it("with a mistake ends the command with 1", async () => {
    expect(await validate("", ["k8s"])).toMatchObject({
      status: 1,
      stderr: expect.stringMatching(/^error: .*is empty.*\n$/),
    });
  });
});
