// Makes a checkout runnable: installs the packages if they are missing or outdated, then builds.
// Plain JavaScript, since it runs before anything is installed.
import { execSync } from "node:child_process";
import { statSync } from "node:fs";

const modified = (path) => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;

if (modified("node_modules/.package-lock.json") < modified("package-lock.json")) {
  // Standard output belongs to the command that follows.
  execSync("npm ci --include=dev", { stdio: ["ignore", process.stderr, process.stderr] });
} else {
  await import("./build.mjs");
}
