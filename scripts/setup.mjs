// Makes a checkout runnable: installs the packages and builds, each only if outdated. With --types it also builds the
// library's declarations. Plain JavaScript, since it runs before anything is installed.
import { execSync } from "node:child_process";
import { existsSync, readdirSync, statSync } from "node:fs";

const modified = (path) => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;
const below = (folder) => [folder, ...readdirSync(folder, { recursive: true }).map((path) => `${folder}/${path}`)];

// As "prepare", this may be part of an install, which must not start another unless it brought no packages:
// `npm install --global git+…`, which is how pre-commit installs the hook, brings none.
const isPreparing = process.env.npm_lifecycle_event === "prepare";
const isOutdated = modified("node_modules/.package-lock.json") < modified("package-lock.json");
if (!existsSync("node_modules/esbuild") || (isOutdated && !isPreparing)) {
  // Standard output belongs to the command that follows.
  execSync("npm ci --global=false --include=dev --ignore-scripts", {
    stdio: ["ignore", process.stderr, process.stderr],
  });
}

const built = modified(process.argv.includes("--types") ? "dist/types/index.d.ts" : "dist/index.html");
const inputs = [...below("src"), ...below("scripts"), "package.json", "package-lock.json"];
if (inputs.some((path) => modified(path) >= built)) await import("./build.mjs");
