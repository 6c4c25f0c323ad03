// Builds dist/: the command, the library and, with --types, the library's declarations.
import { execSync } from "node:child_process";
import { chmodSync, mkdirSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { build } from "esbuild";
import { buildBrowser } from "./build-browser.mjs";
import { converterDigest } from "./converter-digest.mjs";

/** Loaded at start-up, where one bundled file is much quicker than many. The other packages load on demand. */
const BUNDLED = [
  "@exodus/bytes",
  "commander",
  "ipaddr.js",
  "lossless-json",
  "p-retry",
  "picomatch",
  "fastest-levenshtein",
  "json-schema-traverse",
  "p-limit",
  "semver",
  "valibot",
  "yaml",
];

const { dependencies, version } = JSON.parse(readFileSync("package.json", "utf8"));

mkdirSync("dist", { recursive: true });
for (const file of readdirSync("dist")) if (file.endsWith(".js")) rmSync(`dist/${file}`);

await build({
  entryPoints: { cli: "src/cli/main.ts", index: "src/index.ts" },
  outdir: "dist",
  bundle: true,
  splitting: true,
  format: "esm",
  platform: "node",
  target: "node20",
  external: Object.keys(dependencies).filter((name) => !BUNDLED.includes(name)),
  define: { BUILD: JSON.stringify({ version, converterDigest: await converterDigest() }) },
  // Bundled CommonJS packages call require() for Node's own modules.
  banner: {
    js: 'import { createRequire as requireFor } from "node:module"; const require = requireFor(import.meta.url);',
  },
  logLevel: "warning",
});
chmodSync("dist/cli.js", 0o755);
await buildBrowser();

if (process.argv.includes("--types")) execSync("tsc -p tsconfig.types.json", { stdio: "inherit" });
