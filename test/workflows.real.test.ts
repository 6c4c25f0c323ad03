import { cpSync, existsSync, readdirSync, readFileSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { actionlint } from "../scripts/support/programs.js";
import { packageFile } from "../src/io/package-info.js";
import { hostedBranch } from "./support/branches.js";
import { readJson, run, scratch } from "./support/cli.js";
import { gitRepository } from "./support/projects.js";
import { smallSpec } from "./support/small-sites.js";

const WORKFLOWS = packageFile(".github/workflows");

test("actionlint passes every workflow", async () => {
  const files = readdirSync(WORKFLOWS).map((name) => join(WORKFLOWS, name));
  expect(await run(await actionlint(), files)).toEqual({ status: 0, stdout: "", stderr: "" });
});

const workflow = parse(readFileSync(join(WORKFLOWS, "nightly.yml"), "utf8"));
const { steps } = workflow.jobs.publish;

/** Runs the nightly job's two scripts on a new runner. `deployed` stands in for the cache. */
async function night(documents, deployed, inputs = {}) {
  const openapi = ["one", "two"].map((name) => ({ name, from: `${name}.json` }));
  const cwd = scratch({
    ...documents,
    "pipeline/pipeline.yaml": { formatVersion: 1, openapi, targets: [{ to: "../_site" }] },
  });
  if (deployed) cpSync(deployed, join(cwd, "_site"), { recursive: true });
  return runJob(cwd, inputs);
}

async function runJob(cwd, inputs) {
  symlinkSync(packageFile("dist"), join(cwd, "dist"));
  const env = { RUNNER_TEMP: scratch(), GITHUB_OUTPUT: join(cwd, "outputs"), VERSION: "", KUBECONFIG_CONTENT: "" };
  const script = (id, more = {}) =>
    run("bash", ["-ec", steps.find((step) => step.id === id).run], { cwd, env: { ...env, ...more } });
  const OUTCOME = (await script("run", inputs)).status === 0 ? "success" : "failure";
  expect(await script("pages", { OUTCOME })).toMatchObject({ status: 0 });
  return { outcome: OUTCOME, deploys: existsSync(env.GITHUB_OUTPUT), site: join(cwd, "_site") };
}

test("Pages is deployed when it changed, unless that would lose what failed", async () => {
  const both = { "pipeline/one.json": smallSpec(), "pipeline/two.json": smallSpec() };
  const onlyOne = { "pipeline/one.json": smallSpec(["Gadget"]) };
  const first = await night(both);
  expect(first).toMatchObject({ outcome: "success", deploys: true });
  expect(await night(both, first.site)).toMatchObject({ outcome: "success", deploys: false });
  expect(await night(onlyOne)).toMatchObject({ outcome: "failure", deploys: false });

  const partial = await night(onlyOne, first.site);
  expect(partial).toMatchObject({ outcome: "failure", deploys: true });
  expect(readJson(partial.site, "index.json").collections.map(({ name }) => name)).toEqual(["one", "two"]);
});

test("a night that repairs a file deploys it, though no index changed", async () => {
  const both = { "pipeline/one.json": smallSpec(), "pipeline/two.json": smallSpec() };
  const { site } = await night(both);
  rmSync(join(site, "one/all.json"));
  const repaired = await night(both, site, { REPAIR: "true" });
  expect(repaired).toMatchObject({ outcome: "success", deploys: true });
  expect(existsSync(join(repaired.site, "one/all.json"))).toBe(true);
});

test("the shipped file needs no set-up: the job's token pushes the branch, and Pages gets the browser alone", async () => {
  const { host, names } = await hostedBranch();
  host.intercept = ({ headers }, response) =>
    headers.authorization !== `Basic ${btoa("x-access-token:of-the-job")}` && !!response.writeHead(403).end();
  const fork = gitRepository();
  const shipped = parse(readFileSync(packageFile("pipeline/pipeline.yaml"), "utf8"));
  // Its sources are on the internet, so a document takes their place.
  const sources = { releases: undefined, projects: undefined, openapi: [{ name: "one", from: "one.json" }] };
  const targets = shipped.targets.map((target) => ({ ...target, servedAt: "https://raw.example.com/schemas" }));
  fork.tag("v1", {
    "pipeline/pipeline.yaml": { ...shipped, ...sources, targets },
    "pipeline/one.json": smallSpec(),
    // From the cache of a time when Pages held a window.
    "_site/index.json": "{}",
  });
  fork.git("remote", "add", "origin", host.url);

  const job = await runJob(fork.folder, { GITHUB_TOKEN: "of-the-job", GITHUB_SERVER_URL: new URL(host.url).origin });
  expect([job.outcome, job.deploys, names()]).toEqual(["success", true, ["one"]]);
  expect(readdirSync(job.site)).toEqual(["_checker.js", "index.html"]);
});

test("each job may do only what it needs", () => {
  expect(workflow.permissions).toEqual({});
  expect(Object.values(workflow.jobs).map(({ permissions }) => permissions)).toEqual([
    { contents: "write", "id-token": "write" },
    { pages: "read" },
    { pages: "write", "id-token": "write" },
  ]);
});
