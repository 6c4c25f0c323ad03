import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { actionlint } from "../scripts/support/programs.js";
import { packageFile } from "../src/io/package-info.js";
import { readJson, run, scratch } from "./support/cli.js";
import { DEPLOYMENT, exampleSite, MISSPELT } from "./support/manifests.js";
import { gitRepository } from "./support/projects.js";

const ACTION = readFileSync(packageFile("action.yml"), "utf8");

test("actionlint passes the manual's workflow, and knows the action's inputs", async () => {
  const [, example] = /```yaml\n(on: .*?)```/s.exec(readFileSync(packageFile("docs/ci.md"), "utf8"));
  const workflow = example.replace("<owner>/kubeschemas@<revision>", "./action");
  const lint = async (text) => {
    const cwd = scratch({ ".git/HEAD": "", "action/action.yml": ACTION, ".github/workflows/check.yml": text });
    return run(await actionlint(), [], { cwd });
  };
  expect(await lint(workflow)).toEqual({ status: 0, stdout: "", stderr: "" });
  expect((await lint(workflow.replace("version:", "release:"))).stdout).toContain('input "release" is not defined');
});

async function step(cwd, inputs) {
  const ARGS = `--site ${await exampleSite()}\n${inputs.ARGS ?? ""}`;
  const env = { VERSION: "1.34", GITOPS: "true", GITHUB_ACTION_PATH: packageFile(""), ...inputs, ARGS };
  return run("bash", ["-eo", "pipefail", "-c", parse(ACTION).runs.steps.at(-1).run], { cwd, env });
}

test("the action's script annotates, or writes SARIF, and fails on a finding", async () => {
  const cwd = scratch({ "my apps/web.yaml": MISSPELT, "my apps/old $HOME.yaml": "kind: [\napiVersion: v1" });
  const inputs = { PATHS: "my apps\n", ARGS: "--exclude 'old $HOME.*'" };
  expect(await step(cwd, inputs)).toMatchObject({
    status: 1,
    stdout: expect.stringMatching(/^::error file=my apps\/web.yaml,line=8/),
  });
  expect(await step(cwd, { ...inputs, SARIF_FILE: "new/out.sarif" })).toMatchObject({
    status: 1,
    stdout: expect.stringMatching(/^::stop-commands::(.+)\nmy apps\/web.yaml:8:3: .*::\1::\n$/s),
  });
  expect(readJson(join(cwd, "new/out.sarif")).runs[0].results).toHaveLength(1);
});

test("it fetches the base into a shallow clone, takes the configuration's paths, and writes the job's summary", async () => {
  const origin = gitRepository();
  const files = { ".kubeschemas.yaml": "formatVersion: 1\npaths: [k8s]\n", "other.yaml": MISSPELT };
  const BASE = origin.tag("base", { ...files, "k8s/web.yaml": DEPLOYMENT });
  origin.tag("head", { ...files, "k8s/web.yaml": DEPLOYMENT.replaceAll("app: web", "app: shop") });
  const cwd = scratch();
  origin.git("clone", "--quiet", "--depth=1", origin.url, cwd);
  const GITHUB_STEP_SUMMARY = join(scratch(), "summary");
  expect(await step(cwd, { PATHS: "", BASE, ALLOW_REMOTE: "true", GITHUB_STEP_SUMMARY })).toMatchObject({
    status: 1,
    stdout: expect.stringMatching(/^::error file=k8s\/web.yaml,.*immutable-field::.*\n1 resource/),
  });
  expect(readFileSync(GITHUB_STEP_SUMMARY, "utf8")).toMatch(/### Findings \(1\).*### Changed \(1\)/s);
});
