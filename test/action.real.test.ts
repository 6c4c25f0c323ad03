import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { actionlint } from "../scripts/support/programs.js";
import { packageFile } from "../src/io/package-info.js";
import { readJson, run, scratch } from "./support/cli.js";
import { exampleSite, MISSPELT } from "./support/manifests.js";

const ACTION = readFileSync(packageFile("action.yml"), "utf8");

test("actionlint passes the manual's workflow, and knows the action's inputs", async () => {
  const [, example] = /```yaml\n(on: .*?)```/s.exec(readFileSync(packageFile("docs/gitops.md"), "utf8"));
  const workflow = example.replace("<owner>/kubeschemas@<revision>", "./action");
  const lint = async (text) => {
    const cwd = scratch({ ".git/HEAD": "", "action/action.yml": ACTION, ".github/workflows/check.yml": text });
    return run(await actionlint(), [], { cwd });
  };
  expect(await lint(workflow)).toEqual({ status: 0, stdout: "", stderr: "" });
  expect((await lint(workflow.replace("version:", "release:"))).stdout).toContain('input "release" is not defined');
});

test("the action's script annotates, or writes SARIF, and fails on a finding", async () => {
  const cwd = scratch({ "my apps/web.yaml": MISSPELT, "my apps/old.yaml": "kind: [" });
  const ARGS = `--site ${await exampleSite()}\n--exclude old.*`;
  const inputs = { PATHS: "my apps\n", VERSION: "1.34", GITOPS: "true", ARGS, GITHUB_ACTION_PATH: packageFile("") };
  const script = parse(ACTION).runs.steps.at(-1).run;
  const step = (SARIF_FILE) => run("bash", ["-eo", "pipefail", "-c", script], { cwd, env: { ...inputs, SARIF_FILE } });
  expect(await step("")).toMatchObject({
    status: 1,
    stdout: expect.stringMatching(/^::error file=my apps\/web.yaml,line=8/),
  });
  expect(await step("out.sarif")).toMatchObject({ status: 1, stdout: "" });
  expect(readJson(join(cwd, "out.sarif")).runs[0].results).toHaveLength(1);
});
