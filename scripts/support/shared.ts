// A folder of further specs and judged cases, which is not part of the project. KUBESCHEMAS_SHARED names it.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";

const SHARED = process.env.KUBESCHEMAS_SHARED ?? "";

export const hasShared = SHARED !== "";

export const sharedPath = (path: string): string => join(SHARED, path);

/** A path in the unpacked corpus: `releases`, `served` or `crds`. */
export const corpusPath = (path: string): string =>
  join(execFileSync(sharedPath("tools/corpus"), { encoding: "utf8" }).trim(), path);

/** Starts the stand-in for GitHub on loopback. It serves for as long as its command, which waits for its input to end. */
export async function startUpstream(): Promise<{ url: string; stop(): void }> {
  const upstream = spawn(sharedPath("tools/upstream.mjs"), ["sh", "-c", 'echo "$UPSTREAM"; cat'], {
    stdio: ["pipe", "pipe", "inherit"],
  });
  return { url: String((await once(upstream.stdout, "data"))[0]).trim(), stop: () => void upstream.stdin.end() };
}
