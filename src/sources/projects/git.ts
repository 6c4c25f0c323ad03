import { shownUrl } from "../../base/urls.js";
import { BARE_FETCH, type GitConfig, runGit } from "../../io/git.js";
import { ProgramFailure } from "../../io/programs.js";
import { Busy, retry } from "../../io/retry.js";
import { inTemporaryFolder } from "../../io/temporary-folder.js";
import { githubAuthorization } from "../github.js";
import { Throttled } from "../throttled.js";

/** The files of a repository at one tag. Only their names have been fetched. */
export interface GitTree {
  commit: string;
  paths: string[];
  /** Fetches files, all in one request. Links are followed, and those that lead to no file are left out. */
  read(paths: readonly string[]): Promise<Map<string, Buffer>>;
}

/** GitHub throttles anonymous git with a request for a user name, or with a "remote error". */
const THROTTLED = /(error:|HTTP) 429|remote error: (?!upload-pack)|could not read Username/;
const PASSING = /(error:|HTTP) 5\d\d|timed out|reset by|early EOF/;
const ATTEMPTS = 4;
/** A program's output stands in memory twice while it is joined, and a family's files come to 100 MB. */
const FILES_AT_ONCE = 200;

type RefNamespace = "tags" | "heads";

/** The object that each tag or each branch names. */
export async function listRefs(remote: string, namespace: RefNamespace): Promise<Map<string, string>> {
  const listing = await askRemote(remote, ["ls-remote", `--${namespace}`, "--refs", "--", remote]);
  const refs = new Map<string, string>();
  for (const line of linesOf(listing)) {
    const [object, name] = line.split(`\trefs/${namespace}/`);
    if (object && name) refs.set(name, object);
  }
  return refs;
}

/** Runs `work` on the tag's tree. No history is fetched, and nothing is checked out. */
export function withTree<T>(
  remote: string,
  tag: string,
  work: (tree: GitTree) => Promise<T>,
  namespace: RefNamespace = "tags",
): Promise<T> {
  return inTemporaryFolder(async (folder) => {
    const repository = `--git-dir=${folder}`;
    const git = (args: string[], input?: string): Promise<Buffer> =>
      runGit([repository, ...args], { neededBy: shownUrl(remote), input });

    await git(["init", "--quiet", "--bare", "--template="]);
    await git(["remote", "add", "--", "origin", remote]);
    await askRemote(remote, [repository, ...BARE_FETCH, "--depth=1", "origin", `refs/${namespace}/${tag}`]);
    const commit = (await git(["rev-parse", "FETCH_HEAD^{commit}"])).toString().trim();
    const blobs = blobsIn(await git(["ls-tree", "-r", "-z", commit]));

    async function read(paths: readonly string[]): Promise<Map<string, Buffer>> {
      // A server that knows no filter has sent every file already.
      const objects = new Set(linesOf(await git(["rev-list", "--objects", "--missing=print", commit])));
      const missing = paths.map((path) => blobs.get(path)).filter((blob) => objects.has(`?${blob}`));
      if (missing.length > 0) {
        const args = [repository, "-c", "fetch.negotiationAlgorithm=noop", ...BARE_FETCH, "--stdin", "origin"];
        await askRemote(remote, args, `${missing.join("\n")}\n`);
      }
      const files = new Map<string, Buffer>();
      for (let start = 0; start < paths.length; start += FILES_AT_ONCE) {
        const some = paths.slice(start, start + FILES_AT_ONCE);
        const names = some.map((path) => `${commit}:${path}\n`).join("");
        const output = await git(["cat-file", "--batch", "--follow-symlinks"], names);
        for (const [path, bytes] of filesIn(output, some)) files.set(path, bytes);
      }
      return files;
    }
    return work({ commit, paths: [...blobs.keys()], read });
  });
}

/** The first try has only the user's own credentials, so that an expired GITHUB_TOKEN breaks nothing. */
async function askRemote(remote: string, args: string[], input?: string): Promise<Buffer> {
  const url = shownUrl(remote);
  async function ask(attempt: number): Promise<Buffer> {
    const config = attempt > 1 ? tokenConfig(remote) : undefined;
    try {
      return await runGit(args, { neededBy: url, config, input });
    } catch (error) {
      const reason = error instanceof ProgramFailure ? error.reason : "";
      const isThrottled = url.startsWith("https://github.com/") && THROTTLED.test(reason);
      if (isThrottled && attempt === ATTEMPTS)
        throw new Throttled(
          url,
          `${reason}; it is private or gone, or GitHub throttles: GITHUB_TOKEN raises the limit`,
        );
      throw isThrottled || PASSING.test(reason) ? new Busy(reason) : error;
    }
  }
  return retry(url, ask, { attempts: ATTEMPTS });
}

function tokenConfig(remote: string): GitConfig {
  const authorization = URL.canParse(remote) ? githubAuthorization(remote, process.env.GITHUB_TOKEN) : undefined;
  return authorization ? [["http.https://github.com/.extraHeader", `Authorization: ${authorization}`]] : [];
}

const linesOf = (output: Buffer): string[] => output.toString().split(/\r?\n/);

/** Object names by path. `cat-file` takes a path a line, so one with a line break is left out. */
function blobsIn(listing: Buffer): Map<string, string> {
  const blobs = new Map<string, string>();
  for (const entry of listing.toString().split("\0")) {
    const [, blob, path] = /^\d+ blob (\w+)\t(.+)$/.exec(entry) ?? [];
    if (blob && path) blobs.set(path, blob);
  }
  return blobs;
}

/** Reads `cat-file --batch`: for each path a line that ends in a size, then that many bytes and a line break. */
function filesIn(output: Buffer, paths: readonly string[]): Map<string, Buffer> {
  const files = new Map<string, Buffer>();
  let offset = 0;
  for (const path of paths) {
    const start = output.indexOf("\n", offset) + 1;
    const header = output.toString("utf8", offset, start - 1);
    const size = / (\d+)$/.exec(header)?.[1];
    if (header.endsWith(` blob ${size}`)) files.set(path, output.subarray(start, start + Number(size)));
    offset = size === undefined ? start : start + Number(size) + 1;
  }
  return files;
}
