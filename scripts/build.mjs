// Builds dist/: the command, the library and, with --types, the library's declarations.
import { execSync } from "node:child_process";
import { chmodSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { build } from "esbuild";
import { buildBrowser } from "./build-browser.mjs";
import { converterDigest } from "./converter-digest.mjs";
import { notices } from "./notices.mjs";

/** JSON.parse reads a large table several times faster than the JavaScript parser reads it as a literal. */
const parsedJson = {
  name: "parsed JSON",
  setup: ({ onLoad }) =>
    onLoad({ filter: /src[\\/].*\.json$/ }, ({ path }) => {
      const text = JSON.stringify(JSON.parse(readFileSync(path, "utf8")));
      return { contents: `export default JSON.parse(${JSON.stringify(text)});`, loader: "js" };
    }),
};

const { dependencies, version } = JSON.parse(readFileSync("package.json", "utf8"));

mkdirSync("dist", { recursive: true });
for (const file of readdirSync("dist")) if (file.endsWith(".js")) rmSync(`dist/${file}`);

const { metafile } = await build({
  entryPoints: { cli: "src/cli/main.ts", index: "src/index.ts" },
  outdir: "dist",
  bundle: true,
  splitting: true,
  format: "esm",
  platform: "node",
  target: "node20",
  // A development dependency that the source imports is bundled, since one file loads much faster than many. The
  // others are large and load on demand, but for valibot, which users install for the library's declarations.
  external: Object.keys(dependencies).filter((name) => name !== "valibot"),
  metafile: true,
  plugins: [parsedJson],
  define: { BUILD: JSON.stringify({ version, converterDigest: await converterDigest() }) },
  // Bundled CommonJS packages call require() for Node's own modules.
  banner: {
    js: 'import { createRequire as requireFor } from "node:module"; const require = requireFor(import.meta.url);',
  },
  logLevel: "warning",
});
chmodSync("dist/cli.js", 0o755);
const browserInputs = await buildBrowser();
writeFileSync("dist/THIRD-PARTY-NOTICES.txt", notices([...Object.keys(metafile.inputs), ...browserInputs]));

if (process.argv.includes("--types")) execSync("tsc -p tsconfig.types.json", { stdio: "inherit" });
