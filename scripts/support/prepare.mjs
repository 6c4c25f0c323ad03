// npm's "prepare": builds the package. Plain JavaScript, since it may run before anything is installed.
import { execSync } from "node:child_process";
import { existsSync } from "node:fs";

// `npm install --global git+…`, which is how pre-commit installs the hook, runs this in a clone with no packages.
if (!existsSync("node_modules/esbuild"))
  execSync("npm ci --global=false --include=dev --ignore-scripts", { stdio: "inherit" });
await import("../build.mjs");
