import { resolve } from "node:path";
import { Failure } from "../../base/errors.js";
import { megabytes } from "../../base/limits.js";
import { decodeText } from "../../base/text.js";
import { isUrl, shownUrl } from "../../base/urls.js";
import { OUTSIDE } from "../../io/boundary.js";
import { runGit } from "../../io/git.js";
import { inTemporaryFolder } from "../../io/temporary-folder.js";
import { isFile } from "../repository.js";

// What Kustomize would download or clone is fetched here, so that it too is read before Kustomize gets it.

export function isRemote(location: string, folder: string): boolean {
  const looksRemote = /^([a-z][\w+.-]*:\/\/|git::|[a-z][\w-]*@|github\.com[/:])/i.test(location);
  return looksRemote && (location.includes(":") || !isFile(resolve(folder, location)));
}

/** Whether only git can fetch it. */
export const needsGit = (location: string): boolean =>
  !isUrl(location) || /\w\/\/|\.git(\/|\?|$)|\/_git\/|[?&](ref|version)=/.test(location.replace("://", ""));

export async function downloadFile(url: string): Promise<Buffer> {
  if (!isUrl(url)) throw new Failure(shownUrl(url), "is no address of a file");
  const { download } = await import("../../io/http.js");
  return (await download(url)).body;
}

export const isPage = (bytes: Uint8Array): boolean => /^\s*</.test(decodeText(bytes.subarray(0, 200)));

/** After Kustomize's api/internal/git/repospec.go. */
export function parseBase(location: string): { remote: string; ref: string; path: string } {
  const [address = "", query] = location.replace(/^git::/i, "").split("?");
  const parameters = new URLSearchParams(query);
  const whole = address.replace(/^github\.com[/:]/i, "https://github.com/");
  const [, host = "", rest = ""] = /^(\w+:\/\/[^/]*\/|[^/:]+[/:])(.*)$/.exec(whole) ?? [];
  const split = [/^(.*?_git\/[^/]+)(.*)/, /^(.*?)\/\/(.*)/, /^(.*?\.git)(\/.*|$)/, /^([^/]*\/?[^/]*)(.*)/];
  const [, repository = "", path = ""] = split.map((pattern) => pattern.exec(rest)).find(Boolean) ?? [];
  const ref = parameters.get("ref") || parameters.get("version") || "HEAD";
  return { remote: host + repository, ref, path: path.replace(/^\/+/, "") };
}

const MOST_FILES = 200_000;
const MOST_BYTES = 2_000_000_000;

/** A tree of a few objects can unfold until the disk is full. */
function checkSize(listing: Buffer, remote: string): void {
  const sizes = listing.toString("latin1").match(/(?<= )\d+(?=\t)/g) ?? [];
  if (sizes.length > MOST_FILES || sizes.reduce((sum, size) => sum + Number(size), 0) > MOST_BYTES)
    throw new Failure(remote, `is larger than the limit of ${MOST_FILES} files or ${megabytes(MOST_BYTES)}`);
}

/** Runs `work` on a checkout of a remote base. `path` is the base's own, from the checkout's top. */
export function withCheckout<T>(location: string, work: (top: string, path: string) => Promise<T>): Promise<T> {
  const { remote, ref, path } = parseBase(location);
  const neededBy = shownUrl(remote);
  if (/^file:/i.test(remote)) throw new Failure(neededBy, OUTSIDE);
  if (!/^\w[\w./+@-]*$/.test(ref)) throw new Failure(neededBy, `${JSON.stringify(ref)} is no branch, tag or commit`);
  return inTemporaryFolder(async (top) => {
    const settings = { neededBy, env: { GIT_ALLOW_PROTOCOL: "https:http:ssh:git", GIT_LFS_SKIP_SMUDGE: "1" } };
    await runGit(["init", "--quiet", "--template=", top], settings);
    await runGit(["-C", top, "fetch", "--quiet", "--depth=1", "--", remote, ref], settings);
    checkSize(await runGit(["-C", top, "ls-tree", "-r", "--long", "FETCH_HEAD"], settings), neededBy);
    await runGit(["-C", top, "checkout", "--quiet", "FETCH_HEAD"], settings);
    return work(top, path);
  });
}
