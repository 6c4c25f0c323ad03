// Runs the recipes of the docs, as they are written there, in the real programs. Each asks only a local site.
import { execFileSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from "vitest";
import { condaProgram, hasFluxSchema, kubeconform, pythonProgram } from "../../scripts/support/programs.js";
import { realReleases } from "../../scripts/support/real-releases.js";
import { serveSite } from "../../src/commands/serve/server.js";
import { readLocalDocument } from "../../src/io/local-file.js";
import { packageFile } from "../../src/io/package-info.js";
import { validateManifests } from "../../src/validate/validate.js";
import { readDocuments } from "../../src/yaml/documents.js";
import { run, scratch } from "../support/cli.js";
import { startEditor } from "../support/language-server.js";
import { DEPLOYMENT, MISSPELT, siteOf, WIDGET_CRD_FILE, widget } from "../support/manifests.js";

let site: Awaited<ReturnType<typeof serveSite>>;
beforeAll(async () => {
  site = await serveSite({
    site: await siteOf(
      ["--snapshot", "--version", "1.34.3", "--catalog"],
      ["--crd", WIDGET_CRD_FILE, "--name", "widgets"],
    ),
  });
});
afterAll(() => site?.close());

/** The first block of code under a heading. */
function recipe(heading, page = "consumers") {
  const section = readFileSync(packageFile(`docs/${page}.md`), "utf8").split(`## ${heading}\n`)[1];
  return /```\w+\n(.*?)```/s.exec(section)[1].replaceAll("http://127.0.0.1:8080", site.url);
}

const pathWith = (folder) => `${folder}${delimiter}${process.env.PATH}`;

it("kubeconform checks built-in kinds and custom resources", async () => {
  const env = { PATH: pathWith(dirname(await kubeconform())) };
  const check = (files) => run("sh", ["-c", recipe("kubeconform")], { env, cwd: scratch(files) });
  expect(await check({ "k8s/a.yaml": DEPLOYMENT, "k8s/b.yaml": widget("{}") })).toMatchObject({
    status: 0,
    stdout: "",
  });
  const { status, stdout } = await check({ "k8s/a.yaml": MISSPELT, "k8s/b.yaml": widget("{color: red}") });
  expect(status).toBe(1);
  expect(stdout).toContain("'replcas' not allowed");
  expect(stdout).toContain("'color' not allowed");
});

it("VS Code's settings work in the server that its extension runs", async () => {
  const editor = await startEditor(site.url, JSON.parse(recipe("VS Code"))["yaml.schemas"]);
  onTestFinished(() => void editor.stop());
  const diagnostics = await editor.diagnostics(`${MISSPELT}---\n${widget("{color: red}")}`);
  expect(diagnostics).toEqual([expect.stringContaining("replcas"), expect.stringContaining("color")]);
});

it("the editor's CRD store finds custom resources in the catalog", async () => {
  const settings = JSON.parse(recipe("One setting for every CRD"));
  const editor = await startEditor(site.url, settings["yaml.schemas"], settings["yaml.kubernetesCRDStore.url"]);
  onTestFinished(() => void editor.stop());
  expect(await editor.diagnostics(widget("{color: red}"))).toEqual([expect.stringContaining("color")]);
});

/** The samples that the site's release accepts. flux-schema wants a name even on a review, so those are left out. */
async function validSamples() {
  const folder = packageFile("scripts/agreement/samples");
  const documents = readdirSync(folder).flatMap((file) => readDocuments(readLocalDocument(join(folder, file))));
  const manifests = documents.map(({ value }) => ({ name: JSON.stringify(value), content: JSON.stringify(value) }));
  const valid = [];
  for await (const result of (await validateManifests({ site: site.url, manifests })).results)
    if (result.type === "resource" && result.status === "valid" && result.name) valid.push(result.file);
  return valid;
}

it.skipIf(!hasFluxSchema())("flux-schema reads the catalogs", async () => {
  const check = (cwd) => run("sh", ["-c", recipe("flux-schema")], { cwd });
  const samples = await validSamples();
  expect(samples.length).toBeGreaterThan(70);
  const valid = scratch({ "k8s/samples.yaml": samples.join("\n---\n"), "k8s/widget.yaml": widget("{}") });
  const accepted = await check(valid);
  expect(accepted.status, accepted.stdout).toBe(0);
  const { status, stdout } = await check(scratch({ "k8s/a.yaml": MISSPELT, "k8s/b.yaml": widget("{color: red}") }));
  expect(status).toBe(1);
  expect(stdout).toContain("replcas");
  expect(stdout).toContain("color");
});

it("a real release has hover text", async () => {
  const full = await serveSite({ site: await siteOf(["--version", "1.33", "--source", await realReleases("1.33.4")]) });
  const editor = await startEditor(full.url, { [`${full.url}/v1.33-strict/all.json`]: "*.yaml" });
  onTestFinished(() => Promise.all([editor.stop(), full.close()]));
  expect(await editor.hover(DEPLOYMENT.replace("replicas", "repl‸icas"))).toContain("Number of desired pods");
  expect(await editor.hover(DEPLOYMENT.replace("resources", "res‸ources"))).toContain("Compute Resources");
  expect(await editor.diagnostics(MISSPELT)).toHaveLength(1);
});

it("Neovim shows one diagnostic for a misspelt field", async () => {
  const report = `
    vim.wait(120000, function() return #vim.diagnostic.get(0) > 0 end)
    for _, each in ipairs(vim.diagnostic.get(0)) do io.stdout:write(each.lnum + 1, ": ", each.message, "\\n") end`;
  const cwd = scratch({ "init.lua": recipe("Neovim"), "report.lua": report, "k8s/web.yaml": MISSPELT });
  const env = { PATH: pathWith(packageFile("node_modules/.bin")), XDG_STATE_HOME: cwd, XDG_DATA_HOME: cwd };
  const args = ["--headless", "-n", "-u", "init.lua", "k8s/web.yaml", "-c", "luafile report.lua", "-c", "qa!"];
  const { stdout } = await run(await condaProgram("nvim", "nvim"), args, { cwd, env });
  expect(stdout).toBe("8: Property replcas is not allowed.\n");
});

it("Helm checks a chart's values", async () => {
  const helm = await condaProgram("kubernetes-helm", "helm");
  const chart = scratch({
    "Chart.yaml": "apiVersion: v2\nname: web\nversion: 1.0.0\n",
    "values.schema.json": recipe("Helm"),
  });
  const render = (value) =>
    run(helm, ["template", chart, "--set", value], { env: { KUBECONFIG: join(chart, "none") } });
  expect(await render("resources.limits.memory=1Gi")).toMatchObject({ status: 0 });
  expect(await render("resources.limit.memory=1Gi")).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("'limit' not allowed"),
  });
  expect(await render("resources.limits.memory=1GB")).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("/resources/limits/memory"),
  });
});

it("Ajv checks a Deployment", async () => {
  const main = `import { parse } from "yaml"; import { errorsOf } from "./recipe.mjs";
    console.log(JSON.stringify(process.argv.slice(2).map((text) => errorsOf(parse(text)))));`;
  const cwd = scratch({ "recipe.mjs": recipe("Ajv"), "main.mjs": main });
  symlinkSync(packageFile("node_modules"), join(cwd, "node_modules"));
  const { stdout } = await run(process.execPath, ["main.mjs", DEPLOYMENT, MISSPELT], { cwd });
  expect(JSON.parse(stdout)).toMatchObject([[], [{ params: { additionalProperty: "replcas" } }]]);
});

describe("consumers that are not run", () => {
  it.each([
    ["kubeval", "v1.34.3-standalone-strict/deployment-apps-v1.json"],
    ["kubeval", "v1.34.3-standalone-strict/service-v1.json"],
  ])("%s would find %s", async (_, path) => {
    expect((await fetch(`${site.url}/${path}`)).status).toBe(200);
  });
});

it.skipIf(!existsSync(packageFile(".git")))(
  "pre-commit installs the hook from the last commit, and runs it",
  async () => {
    const git = (cwd, ...args) => execFileSync("git", args, { cwd, encoding: "utf8" }).trim();
    const config = recipe("pre-commit", "ci")
      .replace("<repository>", packageFile(""))
      .replace("<revision>", git(packageFile(""), "rev-parse", "HEAD"))
      .replace("args: [", `language_version: system\n        args: [--site, "${site.url}", `);
    const cwd = scratch({
      ".pre-commit-config.yaml": config,
      "web.yaml": MISSPELT,
      "w.yaml": widget("{}"),
      "values.yaml": "a: 1",
    });
    git(cwd, "init", "-q");
    git(cwd, "add", ".");
    const { status, stdout } = await run(await pythonProgram("pre-commit==4.7.0", "pre-commit"), ["run"], { cwd });
    expect(stdout).toContain("web.yaml:8:3: Deployment web: spec.replcas");
    expect(stdout).toContain("1 valid, 1 invalid, 2 other files skipped");
    expect(status).toBe(1);
  },
);
