// A folder of further specs and judged cases, which is not part of the project. KUBESCHEMAS_SHARED names it.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";

const SHARED = process.env.KUBESCHEMAS_SHARED ?? "";

export const hasShared = SHARED !== "";

export const sharedPath = (path: string): string => join(SHARED, path);

function unpacked(...args: string[]): string {
  return execFileSync(sharedPath("tools/corpus"), args, { encoding: "utf8" }).trim();
}

/** A path in the unpacked corpus: `releases`, `served` or `crds`. */
export const corpusPath = (path: string): string => join(unpacked(), path);

/** The specs of 1.0 to 1.4 and of 1.37, as a folder for `gen --source`. */
export const furtherReleases = (): string => join(unpacked("more"), "releases");

/** Starts the stand-in for GitHub on loopback. It serves for as long as its command, which waits for its input to end. */
export async function startUpstream(): Promise<{ url: string; stop(): void }> {
  const upstream = spawn(sharedPath("tools/upstream.mjs"), ["sh", "-c", 'echo "$UPSTREAM"; cat'], {
    stdio: ["pipe", "pipe", "inherit"],
  });
  return { url: String((await once(upstream.stdout, "data"))[0]).trim(), stop: () => void upstream.stdin.end() };
}
