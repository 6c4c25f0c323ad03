// The folder of real specs and judged cases that some checks use. It is not part of the project.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { packageFile } from "../../src/io/package-info.js";

const SHARED = resolve(process.env.KUBESCHEMAS_SHARED ?? packageFile("../shared"));

export const hasShared = existsSync(join(SHARED, "tools", "corpus"));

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
