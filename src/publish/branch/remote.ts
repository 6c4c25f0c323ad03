import { existsSync } from "node:fs";
import { resolve } from "node:path";
import querystring from "node:querystring";
import { Failure } from "../../base/errors.js";
import { isUrl, shownUrl } from "../../base/urls.js";
import { type GitConfig, runGit } from "../../io/git.js";
import { MissingProgram } from "../../io/programs.js";

/** A repository to push to. */
export interface Remote {
  /** A URL without its password or token, or an absolute path. */
  address: string;
  /** What git needs to be let in. It holds secrets, so it goes only into git's environment. */
  config: GitConfig;
}

/** By git's own rule, a colon before any slash makes a URL. */
const GIT_URL = /^[^/]*:/;

/** A checkout in CI keeps its token in these, and a person's repository may have its own key or author. */
const OWN_SETTINGS = "^(http|credential)\\.|^core\\.sshcommand$|^user\\.(name|email)$";

/** `text` is a URL, or else a remote of the repository that holds `folder`, or else a path from `folder`. */
export async function findRemote(text: string, folder: string): Promise<Remote> {
  const named = GIT_URL.test(text) ? undefined : await lookUpRemote(text, folder);
  const remote = named ?? { address: GIT_URL.test(text) ? text : resolve(folder, text), config: [] };
  if (isUrl(remote.address)) return withAuthorization(remote);
  if (GIT_URL.test(remote.address) || existsSync(remote.address)) return remote;
  throw new Failure(remote.address, `is no repository, and ${resolve(folder)} has no remote "${shownUrl(text)}"`);
}

async function lookUpRemote(name: string, folder: string): Promise<Remote | undefined> {
  const ask = (...args: string[]): Promise<string> => answerOrNothing(["-C", folder, ...args], name);
  const url = (await ask("remote", "get-url", "--push", "--", name)).trim();
  if (url === "") return undefined;
  const top = (await ask("rev-parse", "--show-toplevel")).trim();
  const settings = await ask("config", "--local", "--includes", "--null", "--get-regexp", OWN_SETTINGS);
  const config = [...settings.matchAll(/([^\0\n]+)(?:\n([^\0]*))?\0/g)].map(
    ([, key = "", value = "true"]) => [key, value] as const,
  );
  return { address: GIT_URL.test(url) ? url : resolve(folder, top, url), config };
}

/**
 * Git hands a URL to its helper as an argument, which other users can read, and may store a password that worked.
 * It does neither with a header.
 */
async function withAuthorization(remote: Remote): Promise<Remote> {
  if (!URL.canParse(remote.address))
    throw new Failure(
      shownUrl(remote.address),
      "is no valid URL; in a password, write / as %2F, ? as %3F and # as %23",
    );
  const url = new URL(remote.address);
  const address = url.origin + url.pathname;
  const credentials = url.username || url.password ? await ownCredentials(url, remote) : gitHubCredentials(url, remote);
  if (credentials === undefined) return { ...remote, address };
  const header = `Authorization: Basic ${Buffer.from(credentials).toString("base64")}`;
  // An empty value drops the headers before it, such as a checkout's token for another repository.
  const key = `http.${address}.extraHeader`;
  return { address, config: [...remote.config, [key, ""], [key, header]] };
}

/** A name without a password is a user whose password git keeps, or else a token. */
async function ownCredentials(url: URL, { config }: Remote): Promise<string> {
  const user = querystring.unescape(url.username);
  if (url.password) return `${user}:${querystring.unescape(url.password)}`;
  const kept = await answerOrNothing(["credential", "fill"], shownUrl(url.href), config, `url=${url.href}\n`);
  return `${user}:${/^password=(.*)$/m.exec(kept)?.[1] ?? ""}`;
}

/** GITHUB_TOKEN goes only to the server that gave it, and yields to a checkout's own token. */
function gitHubCredentials(url: URL, { config }: Remote): string | undefined {
  const { GITHUB_TOKEN: token, GITHUB_SERVER_URL: server } = process.env;
  const hasOwnHeader = config.some(([key]) => key.endsWith(".extraheader"));
  return token && url.origin === (server || "https://github.com") && !hasOwnHeader
    ? `x-access-token:${token}`
    : undefined;
}

/** Git fails where it has nothing to tell. */
async function answerOrNothing(args: string[], neededBy: string, config?: GitConfig, input?: string): Promise<string> {
  try {
    return (await runGit(args, { neededBy, config, input })).toString();
  } catch (error) {
    if (error instanceof MissingProgram) throw error;
    return "";
  }
}

/** Where GitHub serves the files of a branch. Undefined for a repository elsewhere. */
export function rawUrl({ address }: Remote, branch: string): string | undefined {
  const repository = /^(?:https:\/\/|(?:ssh:\/\/)?git@)github\.com[:/]([\w-]+\/[\w.-]+?)(?:\.git)?\/?$/.exec(
    address,
  )?.[1];
  return repository && `https://raw.githubusercontent.com/${repository}/${branch}`;
}
