// What a repository can make `validate` read, ask for or pass over, without Helm and Kustomize.
import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, inject, it } from "vitest";
import { withConfig } from "../../src/validate/config.js";
import { kubeschemas, scratch } from "../support/cli.js";
import { serve } from "../support/http.js";
import { DEPLOYMENT, MISSPELT, STRANGER } from "../support/manifests.js";

const site = inject("releaseSite");

/** A repository beside a folder `private`, with `links` by their places in it. */
function repository(files, links = {}) {
  const inside = Object.entries({ ".git/config.yaml": "hunter2", ...files }).map(([path, text]) => [
    `repo/${path}`,
    text,
  ]);
  const outside = { "private/a.yaml": MISSPELT.replace("replcas", "hunter2"), "private/index.json": "hunter2" };
  const folder = join(scratch({ ...outside, ...Object.fromEntries(inside) }), "repo");
  for (const [link, target] of Object.entries(links)) symlinkSync(target, join(folder, link));
  return folder;
}

it("a link out of the repository is named and not read, and one within it is followed", async () => {
  const links = {
    "k8s/in.yaml": "../web.yaml",
    "k8s/folder": "../../private",
    "k8s/git.yaml": "../.git/config.yaml",
    "named.yaml": "../private/a.yaml",
  };
  const cwd = repository({ "web.yaml": DEPLOYMENT, "k8s/notes.txt": "" }, links);
  const { status, stdout, stderr } = await kubeschemas(
    ["validate", "k8s", "named.yaml", "--site", site, "--format", "github"],
    { cwd },
  );
  const refused = ["k8s/folder", "k8s/git.yaml", "named.yaml"];
  expect(stderr).toBe(refused.map((link) => `error: ${link}: is a link that leads out of the repository\n`).join(""));
  expect(stdout).toMatch(/^::error file=k8s\/folder,.*1 valid, 0 invalid, 3 inputs unreadable\n$/s);
  expect(status).toBe(1);
});

it.each([
  [{ ".kubeschemas.yaml": "../private/a.yaml" }, "", ".kubeschemas.yaml"],
  [{ output: "../private" }, "", "output"],
  [{ "own/index.json": "../../private/index.json" }, "site: own", "own/index.json"],
  [{ "own/widget.json": "../../private/index.json" }, "schemaLocations: ['own/{{.Kind}}.json']", "own/widget.json"],
])("the link %j is refused", async (links, config, link) => {
  const files = {
    "a.yaml": STRANGER,
    "own/.keep": "",
    ...(config && { ".kubeschemas.yaml": `formatVersion: 1\n${config}` }),
  };
  const where = config.startsWith("schema") ? ["--site", site] : ["--source", scratch()];
  const { status, stderr } = await kubeschemas(["validate", "a.yaml", ...where], { cwd: repository(files, links) });
  expect(stderr).toMatch(new RegExp(`^error: ${link}: is a link that leads out of the repository.*\n$`));
  expect(status).toBe(1);
});

it.each([
  ["paths: [../private]", "../private leads out"],
  ["paths: [link]", "link leads out"],
  ["site: /etc", "/etc leads out"],
  ["source: .git", ".git leads out"],
  ["schemaLocations: ['..{{.StrictSuffix}}/private/index.json']", "leads out"],
  ["site: http://127.0.0.1:1/", "is remote; --allow-remote"],
  ["source: http://127.0.0.1:1/", "is remote; --allow-remote"],
  ["schemaLocations: [http://127.0.0.1:1/]", "is remote; --allow-remote"],
])("a configuration with %s is refused at its line", (line, reason) => {
  const folder = repository({ ".kubeschemas.yaml": `formatVersion: 1\n${line}\n` }, { link: "../private" });
  expect(() => withConfig({}, join(folder, ".kubeschemas.yaml"))).toThrow(new RegExp(`yaml:2: .*${reason}`));
});

it("a URL among the configuration's paths is asked for only with --allow-remote", async () => {
  const { url, requests } = await serve((_, response) => response.end(DEPLOYMENT));
  const cwd = repository({ ".kubeschemas.yaml": `formatVersion: 1\npaths: ["${url}/a.yaml"]\n` });
  expect(await kubeschemas(["validate", "--site", site], { cwd })).toMatchObject({ status: 1, stdout: "" });
  expect(requests).toEqual([]);
  expect(await kubeschemas(["validate", "--site", site, "--allow-remote"], { cwd })).toMatchObject({ status: 0 });
});

it("the configuration cannot excuse checking nothing", async () => {
  const cwd = repository({
    ".kubeschemas.yaml": "formatVersion: 1\nskipOtherFiles: true\nexclude: ['**']\n",
    "a.yaml": MISSPELT,
  });
  expect(await kubeschemas(["validate", ".", "--site", site], { cwd })).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("nothing was checked"),
  });
});
