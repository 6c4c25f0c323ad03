import { cpSync, existsSync, readdirSync, readFileSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { actionlint } from "../scripts/support/programs.js";
import { corpusPath, hasShared } from "../scripts/support/shared.js";
import { packageFile } from "../src/io/package-info.js";
import { kubeschemas, readJson, run, scratch } from "./support/cli.js";
import { smallSpec } from "./support/small-sites.js";

const WORKFLOWS = packageFile(".github/workflows");

test("actionlint passes every workflow", async () => {
  const files = readdirSync(WORKFLOWS).map((name) => join(WORKFLOWS, name));
  expect(await run(await actionlint(), files)).toEqual({ status: 0, stdout: "", stderr: "" });
});

const { steps } = parse(readFileSync(join(WORKFLOWS, "nightly.yml"), "utf8")).jobs.publish;

/** Runs the nightly job's two scripts on a new runner. `deployed` stands in for the cache. */
async function night(documents, deployed, inputs = {}) {
  const openapi = ["one", "two"].map((name) => ({ name, from: `${name}.json` }));
  const cwd = scratch({
    ...documents,
    "pipeline/pipeline.yaml": { formatVersion: 1, openapi, targets: [{ to: "../_site" }] },
  });
  symlinkSync(packageFile("dist"), join(cwd, "dist"));
  if (deployed) cpSync(deployed, join(cwd, "_site"), { recursive: true });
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

/** Of the 750 MB that the shipped pipeline may take, what is left beside its projects, which need their repositories. */
const RELEASES_BUDGET = "550MB";

test.skipIf(!hasShared)("the shipped window of releases leaves room for the projects when it is fullest", async () => {
  const shipped = parse(readFileSync(packageFile("pipeline/pipeline.yaml"), "utf8"));
  const targets = [{ ...shipped.targets[0], budget: RELEASES_BUDGET }];
  const cwd = scratch({ "pipeline/pipeline.yaml": { ...shipped, projects: undefined, targets } });
  // A minor comes every four months and a patch every month, now and then two. All get the largest spec.
  const tags = Object.entries({ 33: 16, 34: 15, 35: 11, 36: 6 }).flatMap(([minor, patches]) =>
    Array.from({ length: patches }, (_, patch) => `v1.${minor}.${patch}`),
  );
  const [source, largest] = [scratch(), corpusPath("releases/v1.36.0")];
  for (const tag of [...tags, "master"]) symlinkSync(largest, join(source, tag));
  const result = await kubeschemas(["run", "--source", source, "--dry-run"], { cwd });
  expect(result, result.stderr).toMatchObject({ status: 0, stdout: expect.stringContaining("9 built") });
});
