import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { isAbsolute, join } from "node:path";
import { at, Failure } from "../../base/errors.js";
import { shownUrl } from "../../base/urls.js";
import { BARE_FETCH, type GitConfig, type GitInput, runGit } from "../../io/git.js";
import { GitObjects } from "../../io/git-objects.js";
import { ProgramFailure } from "../../io/programs.js";
import { Busy, retry } from "../../io/retry.js";
import type { Remote } from "./remote.js";

const REMOTE = "kubeschemas-target";
const FETCHED = "refs/heads/fetched";
export const IMPORTED = "refs/heads/imported";

const PUSH = ["push", "--quiet", "--no-verify", "--no-thin", "--no-follow-tags", "--recurse-submodules=no"];
/** Git's words for a fault that a second try may not meet. */
const PASSING = /(error:|HTTP) (429|5\d\d)|timed out|reset by|early EOF|Empty reply|unexpected disconnect/;
const TIMEOUT_MS = 3_600_000;
const AUTHOR = "kubeschemas <kubeschemas@localhost>";

/** A repository on this machine sends every file unless it is told otherwise. */
const FILTERING_UPLOAD_PACK = "git -c uploadpack.allowFilter=true -c uploadpack.allowAnySHA1InWant=true upload-pack";

/** A temporary bare repository with the branch's newest commit and its folders. It has only the files that were asked for. */
export class Clone {
  /** Fit to show. */
  readonly where: string;
  readonly objects: GitObjects;
  private readonly ref: string;

  private constructor(
    private readonly folder: string,
    readonly remote: Remote,
    readonly branch: string,
  ) {
    this.where = shownUrl(remote.address);
    this.ref = `refs/heads/${branch}`;
    this.objects = new GitObjects(folder, this.where);
  }

  static async open(remote: Remote, branch: string): Promise<Clone> {
    const folder = at(tmpdir(), () => mkdtempSync(join(tmpdir(), "kubeschemas-")));
    const clone = new Clone(folder, remote, branch);
    await clone.git(["init", "--quiet", "--bare", "--template=", "--object-format=sha1"]).catch((error) => {
      clone.close();
      throw error;
    });
    return clone;
  }

  close(): void {
    this.objects.close();
    rmSync(this.folder, { recursive: true, force: true });
  }

  /** The commit that the branch is at now. Undefined if there is no such branch. */
  async remoteTip(): Promise<string | undefined> {
    const refs = (await this.askRemote(["ls-remote", "--heads", REMOTE, this.ref])).split("\n");
    return refs.map((line) => line.split("\t")).find(([, ref]) => ref === this.ref)?.[0];
  }

  /** Fetches the branch's newest commit, without its files or its history. */
  async fetchTip(): Promise<string> {
    await this.askRemote([...BARE_FETCH, "--depth=1", REMOTE, `+${this.ref}:${FETCHED}`]);
    return this.resolve(FETCHED);
  }

  /** Fetches those of `blobs` that are not here, in one request. */
  async fetchBlobs(blobs: readonly string[]): Promise<void> {
    const answers = await this.git(["cat-file", "--batch-check", "--buffer"], `${[...new Set(blobs)].join("\n")}\n`);
    const missing = answers.match(/^\w+(?= missing$)/gm);
    if (!missing) return;
    const args = ["-c", "fetch.negotiationAlgorithm=noop", ...BARE_FETCH, "--stdin", REMOTE];
    await this.askRemote(args, `${missing.join("\n")}\n`);
  }

  /** Runs a stream of `git fast-import` that commits to IMPORTED, and gives the commit. */
  async import(stream: AsyncIterable<string | Buffer>): Promise<string> {
    let fault: Failure | undefined;
    async function* watched(): AsyncGenerator<string | Buffer> {
      try {
        for await (const chunk of stream) yield chunk;
      } catch (error) {
        // Git then misses the stream's last line and fails, but cannot say why.
        if (error instanceof Failure) fault = error;
      }
    }
    const args = ["-c", "fastimport.unpackLimit=0", "fast-import", "--quiet", "--force", "--done"];
    await this.git(args, watched()).catch((error) => Promise.reject(fault ?? error));
    return this.resolve(IMPORTED);
  }

  /** Never forces, so the remote refuses a commit that does not follow its branch. */
  async push(commit: string): Promise<void> {
    // The sparse walk takes a file that stands at a new path for one that the remote lacks.
    await this.askRemote(["-c", "pack.useSparse=false", ...PUSH, REMOTE, `${commit}:${this.ref}`]);
  }

  resolve(revision: string): Promise<string> {
    return this.git(["rev-parse", "--verify", revision]);
  }

  /** The name, address and time, as a commit has them. A runner has no name of its own. */
  committer(): Promise<string> {
    const args = ["-c", "user.useConfigOnly=true", "var", "GIT_COMMITTER_IDENT"];
    return this.git(args, undefined, this.remote.config).catch(
      () => `${AUTHOR} ${Math.floor(Date.now() / 1000)} +0000`,
    );
  }

  private askRemote(args: string[], input?: string): Promise<string> {
    return retry(this.where, () =>
      this.git(args, input, this.remoteConfig()).catch((error) => {
        throw error instanceof ProgramFailure && PASSING.test(error.errors) ? new Busy(error.reason) : error;
      }),
    );
  }

  /** Only fetch and push know of the remote, so no other command fetches what it misses, one file at a time. */
  private remoteConfig(): GitConfig {
    const { address, config } = this.remote;
    const isLocal = isAbsolute(address) || address.startsWith("file://");
    const settings = {
      url: address,
      promisor: "true",
      partialCloneFilter: "blob:none",
      ...(isLocal && { uploadPack: FILTERING_UPLOAD_PACK }),
    };
    return [...config, ...Object.entries(settings).map(([key, value]) => [`remote.${REMOTE}.${key}`, value] as const)];
  }

  private async git(args: string[], input?: GitInput, config?: GitConfig): Promise<string> {
    const settings = { neededBy: this.where, input, config, timeoutMs: TIMEOUT_MS };
    return (await runGit([`--git-dir=${this.folder}`, ...args], settings)).toString().trim();
  }
}
