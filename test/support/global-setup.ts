// What every test file may read, and none may change. It is made once for a run.
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

/** `inject("releaseSite")` is a site with the release v1.34.3. */
export default function setUp({ provide }) {
  const site = mkdtempSync(join(tmpdir(), "kubeschemas-site-"));
  execFileSync(process.execPath, ["dist/cli.cjs", "gen", "--snapshot", "--version", "1.34.3", "--out", site], {
    stdio: "pipe",
  });
  provide("releaseSite", site);
  return () => rmSync(site, { recursive: true });
}
