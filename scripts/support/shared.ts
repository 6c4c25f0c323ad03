// The folder of real specs and judged cases that some checks use. It is not part of the project.
import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { packageFile } from "../../src/package-info.js";

const SHARED = resolve(process.env.KUBESCHEMAS_SHARED ?? packageFile("../shared"));

export const hasShared = existsSync(join(SHARED, "tools", "corpus"));

export const sharedPath = (path: string): string => join(SHARED, path);

/** A path in the unpacked corpus: `releases`, `served` or `crds`. */
export const corpusPath = (path: string): string =>
  join(execFileSync(sharedPath("tools/corpus"), { encoding: "utf8" }).trim(), path);
