import { randomBytes } from "node:crypto";
import { chmodSync, existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { silentLog } from "../../src/base/log.js";
import { removeCollections } from "../../src/commands/remove.js";
import { rawUrl } from "../../src/publish/branch/remote.js";
import { BRANCH_BUDGET } from "../../src/publish/branch/steps.js";
import { publishSite } from "../../src/publish/publish.js";
import { Selection } from "../../src/publish/selection.js";
import { openBranch } from "../../src/publish/stores/branch.js";
import { BRANCH, hostedBranch, isPush } from "../support/branches.js";
import { CLI, kubeschemas, readJson, run, scratch, start } from "../support/cli.js";
import { gitRepository } from "../support/projects.js";
import { digestsIn, siteOf, smallSpec } from "../support/small-sites.js";

/** Text that git cannot compress, so that the traffic shows whether a schema travelled. */
const NOISE = randomBytes(150_000).toString("base64");
const OLD = { "v1.32.0": smallSpec(["Widget", "Gadget"]), "v1.32.1": smallSpec(["Widget", "Gadget"], "Reworded.") };
const NEW = { "v1.33.0": smallSpec() };
const [older, newer, both] = await Promise.all([OLD, NEW, { ...OLD, ...NEW }].map(siteOf));

const publishArgs = (site, target) => ["publish", target, "--branch", BRANCH, "--site", site];

test("a branch gets the files that a folder gets, one commit for each change and none for a quiet publish", async () => {
  const { target, git, commits, files } = await hostedBranch();
  const folder = scratch();
  const dry = await publishSite({ site: older, ...target, dryRun: true });
  expect([dry.changes.length, commits()]).toEqual([4, []]);
  for (const site of [older, newer, both]) {
    const { commit, ...report } = await publishSite({ site, ...target });
    expect(await publishSite({ site, target: folder })).toMatchObject({ changes: report.changes });
    expect(commit).toBe(commits().at(-1));
  }
  expect(digestsIn(files())).toEqual(digestsIn(folder));
  expect(git("log", "--format=%s", BRANCH).split("\n")).toEqual(["Add v1.33.0", "Add v1.32.0, v1.32.1"]);
  expect(git("log", "-1", "--format=%b", BRANCH)).toContain("Update:\n- latest (= v1.33.0)");
  expect(new Set(git("ls-tree", "-r", "--format=%(objectmode)", BRANCH).split("\n"))).toEqual(new Set(["100644"]));
});

test("no schema is fetched, and none that the branch has is sent again", async () => {
  const { target, host, problems } = await hostedBranch();
  const spec = smallSpec(["Widget"], NOISE);
  await publishSite({ site: await siteOf({ "v1.33.0": spec }), ...target });
  await publishSite({ site: await siteOf({ "v1.33.1": spec }), ...target });
  const { pushes, fetched } = host.traffic;
  const browser = ["index.html", "_checker.js"].reduce((sum, file) => sum + readFileSync(join(both, file)).length, 0);
  expect(pushes[1]).toBeLessThan(10_000);
  expect(fetched).toBeLessThan(Math.min(pushes[0] - 140_000, browser));
  expect(await problems()).toEqual([]);
});

test("a server that knows neither filters nor the newer protocol takes an addition", async () => {
  const { target, host, git, names } = await hostedBranch();
  git("config", "uploadpack.allowFilter", "false");
  host.intercept = ({ headers }) => void delete headers["git-protocol"];
  for (const site of [older, newer]) await publishSite({ site, ...target });
  expect(names()).toEqual(["v1.32.0", "v1.32.1", "v1.33.0"]);
});

test("remove moves an alias back, prune spares a file that someone changed, and repair mends", async () => {
  const { target, edit, files, names, problems, commits } = await hostedBranch();
  await publishSite({ site: both, ...target });
  edit({ "v1.32.0/all.json": "theirs", "README.md": "Ours." });
  await removeCollections({ names: ["1.33", "1.32.0"], site: scratch(), from: target.target, branch: BRANCH });
  expect([names(), await problems()]).toEqual([["v1.32.1"], []]);
  expect(Object.keys(digestsIn(files())).filter((path) => /^(v1\.33|v1\.32\.0|READ)/.test(path))).toEqual([
    "README.md",
    "v1.32.0/all.json",
  ]);

  edit({ "index.json": "{", "v1.32.1/index.json": null, "latest/all.json": "damaged" });
  await expect(publishSite({ site: older, ...target })).rejects.toThrow("schemas:index.json: is not valid JSON");
  await publishSite({ site: older, ...target, repair: true });
  const mended = commits();
  await publishSite({ site: older, ...target, repair: true });
  expect([await problems(), commits()]).toEqual([[], mended]);
});

async function publishWithin(budget, { host }, site, settings = {}) {
  const target = { type: "branch", remote: host.url, branch: BRANCH, folder: "." };
  const branch = await openBranch(target, { ...BRANCH_BUDGET, ...budget });
  onTestFinished(() => branch.close());
  const selection = new Selection(site, readJson(site, "index.json").collections, () => true);
  return branch.publish({ selection, log: silentLog, ...settings });
}

test("a large publish takes several pushes, each a whole site, and deletes only in the last", async () => {
  const branch = await hostedBranch();
  await publishSite({ site: await siteOf({ "v1.20.0": smallSpec() }), ...branch.target });
  await publishWithin({ pushBytes: 1 }, branch, both, { keep: () => [], prune: true });
  expect(branch.commits().map((commit) => branch.names(commit).join(" "))).toEqual([
    "v1.20.0",
    "v1.20.0 v1.33.0",
    "v1.20.0 v1.32.1 v1.33.0",
    "v1.32.0 v1.32.1 v1.33.0",
  ]);
  for (const commit of branch.commits()) expect(await branch.problems(commit)).toEqual([]);
});

test("a collection with a file that the host would refuse holds no other back", async () => {
  const branch = await hostedBranch();
  const site = await siteOf({ "v1.32.0": smallSpec(), "v1.33.0": smallSpec(["Widget"], NOISE) });
  const { heldBack } = await publishWithin({ fileBytes: 100_000 }, branch, site);
  expect([heldBack, branch.names()]).toEqual([[expect.stringMatching(/^v1.33.0: is held back/)], ["v1.32.0"]]);
});

test.each([
  ["source code", { "main.go": "package main" }],
  ["another program's index", { "index.json": "{}" }],
])("a branch with %s is refused, even in a repair", async (_what, content) => {
  const { host, edit, git } = await hostedBranch();
  edit(content, "main");
  const tip = git("rev-parse", "main");
  const publishing = publishSite({ site: both, target: host.url, branch: "main", repair: true, prune: true });
  await expect(publishing).rejects.toThrow("main: holds something other than a site");
  expect(git("rev-parse", "main")).toBe(tip);
});

test("of two publishers that planned on one commit, the second plans again", async () => {
  const { target, host, names, commits, problems } = await hostedBranch();
  const waiting = [];
  host.intercept = async (request) => {
    if (!isPush(request) || waiting.length === 2) return;
    await new Promise((resolve) => waiting.push(resolve) === 2 && waiting.map((release) => release()));
  };
  await Promise.all([older, newer].map((site) => publishSite({ site, ...target })));
  expect([names(), commits().length, await problems()]).toEqual([["v1.32.0", "v1.32.1", "v1.33.0"], 2, []]);
});

test("a push that is refused, or finds the disk full, says so and changes nothing", async () => {
  const { target, folder, commits, names } = await hostedBranch();
  await publishSite({ site: older, ...target });
  const before = commits();
  const site = await siteOf({ "v1.33.0": smallSpec(["Widget"], randomBytes(900_000).toString("base64")) });

  const TMPDIR = scratch();
  const limited = ["-c", 'ulimit -f 800; exec "$@"', "-", process.execPath, CLI];
  const full = await run("bash", [...limited, ...publishArgs(site, target.target)], { env: { TMPDIR } });
  expect(full).toMatchObject({ status: 1, stderr: expect.stringMatching(/^error: http.*git: .*\n$/) });
  expect(readdirSync(TMPDIR)).toEqual([]);

  const hook = join(folder, "hooks/pre-receive");
  mkdirSync(join(folder, "hooks"));
  writeFileSync(hook, "#!/bin/sh\necho protected branch\nexit 1\n", { mode: 0o755 });
  await expect(publishSite({ site: newer, ...target })).rejects.toThrow(/schemas\.git: git: remote: protected branch/);
  expect(commits()).toEqual(before);

  chmodSync(hook, 0o644);
  await publishSite({ site: newer, ...target });
  expect(names()).toContain("v1.33.0");
});

test("a push whose answer is lost makes one commit", async () => {
  const { target, host, commits } = await hostedBranch();
  host.intercept = (request, response) => {
    if (isPush(request)) response.end = () => response.destroy();
  };
  expect((await publishSite({ site: newer, ...target })).commit).toBe(commits().join());
});

test("killed at any of its requests, a publish leaves a whole site, and the next one finishes", async () => {
  const { target, host, commits, names, problems } = await hostedBranch();
  await publishSite({ site: older, ...target });
  let kills = 0;
  for (let status = null; status === null; kills++) {
    const { child, done } = start(process.execPath, [CLI, ...publishArgs(newer, host.url)], {
      env: { TMPDIR: scratch() },
    });
    let posts = 0;
    host.intercept = async (request, response) => {
      if (request.method !== "POST" || posts++ !== kills) return false;
      child.kill("SIGKILL");
      // The push is let through, as one whose last byte had left.
      if (!isPush(request)) response.writeHead(410).end();
      return !isPush(request);
    };
    ({ status } = await done);
  }
  expect(kills).toBeGreaterThan(5);
  expect([names().length, commits().length, await problems()]).toEqual([3, 2, []]);
});

test("a remote is found by its name, and its token reaches no message, argument or file", async () => {
  const { host, names, git } = await hostedBranch();
  const TOKEN = "t0ken-for-the-test";
  const authorization = `Basic ${btoa(`me:${TOKEN}`)}`;
  host.intercept = ({ headers }, response) =>
    headers.authorization !== authorization && !!response.writeHead(401, { "www-authenticate": "Basic" }).end();
  const own = gitRepository();
  own.tag("v1", { "a.txt": "committed" });
  own.git("remote", "add", "origin", host.url.replace("//", `//me:${TOKEN}@`));
  for (const [key, value] of Object.entries({ name: "Ada", email: "ada@example.com" }))
    own.git("config", `user.${key}`, value);
  writeFileSync(join(own.folder, "a.txt"), "staged");
  own.git("add", "a.txt");
  const before = digestsIn(own.folder);

  // The trace has the arguments of every program that git starts, and this helper stores each password that it sees.
  const HOME = scratch({ ".gitconfig": "[credential]\nhelper = store\n" });
  const env = { HOME, GIT_TRACE: join(HOME, "trace") };
  const good = await kubeschemas(publishArgs(newer, "origin"), { cwd: own.folder, env });
  const bad = await kubeschemas(publishArgs(older, host.url.replace("//", `//${TOKEN}@`)), { env });
  expect([good.status, bad.status, names()], good.stderr).toEqual([0, 1, ["v1.33.0"]]);
  expect(readFileSync(env.GIT_TRACE, "utf8")).toContain("remote-http");
  expect(JSON.stringify([good, bad, readFileSync(env.GIT_TRACE, "utf8")])).not.toMatch(/t0ken|Basic /);
  expect(existsSync(join(HOME, ".git-credentials"))).toBe(false);
  expect(digestsIn(own.folder)).toEqual(before);
  expect(git("log", "--format=%an", BRANCH)).toBe("Ada");
});

test.each([
  [{ target: "nowhere", branch: BRANCH }, /is no repository, and .* has no remote "nowhere"/],
  [{ target: "--upload-pack=x", branch: BRANCH }, /is no git repository/],
  [{ target: "s3://bucket", branch: BRANCH }, /a branch goes with a git repository/],
  [{ target: "git@example.com:a/b.git" }, /give a git repository a branch/],
  [{ target: "nowhere", branch: BRANCH, budget: "1GB" }, /a budget goes with a folder/],
  ...["", "a b", "a..b", "+a", "a:b", "HEAD", "a.lock"].map((branch) => [
    { target: "x", branch },
    /no name for a branch/,
  ]),
])("%j is refused", async (options, message) => {
  await expect(publishSite({ site: both, ...options })).rejects.toThrow(message);
});

test.each([
  ["https://github.com/me/my.fork", "https://raw.githubusercontent.com/me/my.fork/schemas"],
  ["git@github.com:me/fork.git", "https://raw.githubusercontent.com/me/fork/schemas"],
  ["https://github.com.example.com/me/fork", undefined],
])("the files of %s are served at %s", (address, url) => {
  expect(rawUrl({ address }, BRANCH)).toBe(url);
});
