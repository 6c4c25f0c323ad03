// Starts the bundled command with the code that the build has compiled for it. V8 ignores a cache of another version.
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { Script } from "node:vm";

const filename = join(__dirname, "command.cjs");

export const cacheFile = join(__dirname, `command-${process.platform}-${process.arch}.cache`);
export const script = new Script(readFileSync(filename, "utf8"), {
  filename,
  cachedData: existsSync(cacheFile) ? readFileSync(cacheFile) : undefined,
});

script.runInThisContext()(require, filename);
