import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { onTestFinished } from "vitest";
import { bareRepository, startGitHost } from "../../scripts/support/git-host.js";
import { verifySite } from "../../src/site/verify.js";
import { scratch } from "./cli.js";

export const BRANCH = "schemas";

/** A bare repository behind smart HTTP until the test ends, and ways to look at its branch. */
export async function hostedBranch() {
  const { folder, git } = bareRepository();
  const host = await startGitHost(folder);
  onTestFinished(host.stop);

  const commits = () => git("rev-list", "--reverse", `--branches=${BRANCH}*`).split("\n").filter(Boolean);
  const names = (commit = BRANCH) =>
    JSON.parse(git("show", `${commit}:index.json`)).collections.map(({ name }) => name);
  function files(commit = BRANCH) {
    const copy = scratch();
    const archive = join(scratch(), "site.tar");
    git("archive", "--output", archive, commit);
    execFileSync("tar", ["-xf", archive, "-C", copy]);
    return copy;
  }
  const problems = async (commit = BRANCH) => (await verifySite(files(commit))).problems;

  /** Commits as a person would: each path gets its text, or with null is deleted. */
  function edit(changes, branch = BRANCH) {
    const lines = Object.entries(changes).map(([path, text]) =>
      text === null ? `D ${path}` : `M 100644 inline ${path}\ndata ${text.length}\n${text}`,
    );
    const parent = git("branch", "--list", branch) && `from refs/heads/${branch}^0\n`;
    const input = `commit refs/heads/${branch}\ncommitter A <a@example.com> 0 +0000\ndata 0\n${parent}${lines.join("\n")}\n`;
    execFileSync("git", ["--git-dir", folder, "fast-import", "--quiet"], { input });
  }
  return { folder, git, host, target: { target: host.url, branch: BRANCH }, commits, names, files, problems, edit };
}

export const isPush = ({ method, url }) => method === "POST" && url.endsWith("/git-receive-pack");
