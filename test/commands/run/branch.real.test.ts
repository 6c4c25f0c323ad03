import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { answerAsGitHub } from "../../../scripts/support/github.js";
import { runPipeline } from "../../../src/commands/run/run.js";
import { hostedBranch } from "../../support/branches.js";
import { CLI, scratch, start } from "../../support/cli.js";
import { serve } from "../../support/http.js";
import { gitRepository } from "../../support/projects.js";
import { smallSpec } from "../../support/small-sites.js";

test("a first night that is cut off keeps its progress, and a project that fails holds nothing back", async () => {
  const { host, names, commits, problems } = await hostedBranch();
  const tags = Array.from({ length: 28 }, (_, patch) => `v1.33.${patch}`);
  const github = answerAsGitHub(
    () => tags,
    () => JSON.stringify(smallSpec()),
  );
  let cutOff: (() => void) | undefined;
  const { url, requests } = await serve((request, response) =>
    cutOff && request.url.startsWith("/v1.33.0/") ? cutOff() : github(request, response),
  );
  const fork = gitRepository();
  fork.git("remote", "add", "origin", host.url);
  const pipeline = {
    formatVersion: 1,
    releases: "*",
    projects: [{ name: "gone", git: join(fork.folder, "gone"), path: "crds" }],
    targets: [{ to: "origin", branch: "schemas", servedAt: "https://raw.example.com/schemas", browser: "_pages" }],
  };
  writeFileSync(join(fork.folder, "pipeline.yaml"), JSON.stringify(pipeline));
  const summary = join(scratch(), "summary.md");
  const night = () =>
    start(process.execPath, [CLI, "run", join(fork.folder, "pipeline.yaml"), "--source", url], {
      env: { TMPDIR: scratch(), GITHUB_STEP_SUMMARY: summary },
    });

  const first = night();
  cutOff = () => first.child.kill("SIGKILL");
  await first.done;
  expect([names(), await problems()]).toEqual([tags.slice(3), []]);

  cutOff = undefined;
  requests.length = 0;
  expect(await night().done).toMatchObject({ status: 1, stderr: expect.stringContaining("error: gone@latest") });
  expect(requests.filter(({ method }) => method === "GET")).toHaveLength(3);
  expect([names(), commits().length, await problems()]).toEqual([tags, 2, []]);
  expect(readFileSync(summary, "utf8")).toMatch(/Failures\n\n- `gone@latest.*raw\.example\.com\/schemas/s);
  expect(["index.html", "index.json"].map((file) => existsSync(join(fork.folder, "_pages", file)))).toEqual([
    true,
    false,
  ]);

  expect((await night().done).stdout).toContain(`origin schemas: up to date; at commit ${commits()[1]}`);
  expect(commits()).toHaveLength(2);
});

test("a branch gets a cluster only if it asks", async () => {
  const { host } = await hostedBranch();
  const root = scratch({ "one.json": smallSpec() });
  async function outcomesWith(settings) {
    const sources = {
      openapi: [{ name: "one", from: "one.json" }],
      clusters: [{ name: "prod", kubeconfig: "absent" }],
    };
    const targets = [{ to: host.url, branch: "schemas", ...settings }];
    writeFileSync(join(root, "pipeline.yaml"), JSON.stringify({ formatVersion: 1, ...sources, targets }));
    const { outcomes } = await runPipeline({ file: join(root, "pipeline.yaml"), out: scratch(), dryRun: true });
    return outcomes.map(({ name }) => name);
  }
  expect(await outcomesWith({})).toEqual(["one"]);
  expect(await outcomesWith({ clusters: true })).toEqual(["one", "prod"]);
  expect(await outcomesWith({ select: "prod" })).toEqual(["prod"]);
});
