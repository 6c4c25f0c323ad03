// Runs the built command on a few small inputs, and keeps the code that V8 compiled for them. That spares each later
// start a third of its time.
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const SELF = fileURLToPath(import.meta.url);
const FIXTURES = "test/fixtures/validate";

/** Each run starts from the cache that its command has so far, and adds to it. */
export function writeCodeCache() {
  const site = mkdtempSync(join(tmpdir(), "kubeschemas-build-"));
  const run = (...args) => execFileSync(process.execPath, [SELF, ...args], { stdio: "pipe" });
  try {
    run("gen", "--snapshot", "--version", "latest", "--out", site);
    run("gen", "--crd", `${FIXTURES}/widget-crd.yaml`, "--name", "widgets", "--out", site);
    run("validate", `${FIXTURES}/deployment.yaml`, `${FIXTURES}/application.yaml`, "--site", site);
  } finally {
    rmSync(site, { recursive: true });
  }
}

if (process.argv[1] === SELF) {
  const { script, cacheFile } = createRequire(SELF)("../dist/cli.cjs");
  process.on("exit", () => writeFileSync(cacheFile, script.createCachedData()));
}
