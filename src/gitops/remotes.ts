import { existsSync } from "node:fs";
import { join } from "node:path";
import { Failure } from "../base/errors.js";
import { decodeText } from "../base/text.js";
import { runGit } from "../io/git.js";

/** A repository's URL without all that its HTTPS and SSH forms differ in. */
export interface Address {
  host: string;
  path: string;
}

/** Undefined for a local path, which says nothing of where a repository is published. */
export function parseAddress(url: string): Address | undefined {
  const [, host, path] =
    /^[a-z][\w+.-]*:\/\/(?:[^/]*@)?([^/:]+)(?::\d+)?[/:](.*)$/i.exec(url.trim()) ??
    /^(?:[^/@]+@)?([\w.-]{2,}):(?!\/\/)(.*)$/.exec(url.trim()) ??
    /^([\w-]+(?:\.[\w-]+)+)\/(.*)$/.exec(url.trim()) ??
    [];
  if (host === undefined || path === undefined) return undefined;
  // Azure DevOps has `v3/` over SSH and `_git/` over HTTPS. Bitbucket Server has `scm/` over HTTPS.
  const steps = path
    .toLowerCase()
    .split("/")
    .filter((step, index) => step !== "" && step !== "_git" && !(index === 0 && /^(v3|scm)$/.test(step)));
  return { host: host.toLowerCase().replace(/^(ssh|altssh|www)\./, ""), path: steps.join("/").replace(/\.git$/, "") };
}

/** A remote's host may be an alias in ssh_config, such as `work` or `github.com-work`. */
export function isSameRepository(remote: Address, address: Address): boolean {
  const isAlias = !remote.host.includes(".") || remote.host.startsWith(`${address.host}-`);
  return remote.path === address.path && (remote.host === address.host || isAlias);
}

/** None where there is no repository, or git cannot read it. */
export async function readRemotes(top: string): Promise<Address[]> {
  const folder = join(top, ".git");
  if (!existsSync(folder)) return [];
  try {
    const printed = decodeText(await runGit([`--git-dir=${folder}`, "remote", "--verbose"], { neededBy: top }));
    return printed.split("\n").flatMap((line) => parseAddress(line.split(/\s/)[1] ?? "") ?? []);
  } catch (error) {
    if (error instanceof Failure) return [];
    throw error;
  }
}
