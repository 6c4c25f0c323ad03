// Starts the bundled command with the code that the build has compiled for it. V8 ignores a cache of another version.

// Commander needs this. Node's own modules load more slowly once a V8 flag is set, as that voids their code cache.
import "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { setFlagsFromString } from "node:v8";
import { Script } from "node:vm";

// A run is short. In Node 20 the optimiser delivers sooner with less to inline, which saves a tenth of the time.
if (process.versions.node.startsWith("20.")) setFlagsFromString("--max-inlined-bytecode-size-cumulative=150");

const filename = join(__dirname, "command.cjs");

// Loading a cache takes time by its size, so the generator's code is in one of its own.
const work = ["gen", "run"].includes(process.argv[2] ?? "") ? "gen" : "validate";

export const cacheFile = join(__dirname, `${work}-${process.platform}-${process.arch}.cache`);
// Node 20 reads a file of this size faster as bytes than with an encoding.
export const script = new Script(readFileSync(filename).toString(), {
  filename,
  cachedData: existsSync(cacheFile) ? readFileSync(cacheFile) : undefined,
});

script.runInThisContext()(require, filename);
