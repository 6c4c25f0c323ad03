// Builds dist/: the command, the library and, with --types, the library's declarations.
import { execSync } from "node:child_process";
import { chmodSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { relative, sep } from "node:path";
import { build } from "esbuild";
import { buildBrowser } from "./build-browser.mjs";
import { writeCodeCache } from "./code-cache.mjs";
import { converterDigest } from "./converter-digest.mjs";
import { notices } from "./notices.mjs";

/** JSON.parse reads a large table several times faster than the JavaScript parser reads it as a literal. */
const parsedJson = (expressionFor) => ({
  name: "parsed JSON",
  setup: ({ onLoad }) =>
    onLoad({ filter: /src[\\/].*\.json$/ }, ({ path }) => {
      const text = JSON.stringify(JSON.parse(readFileSync(path, "utf8")));
      return { contents: `export default JSON.parse(${expressionFor(text, path)});`, loader: "js" };
    }),
});

/** Every start reads all of the command's bundle, so a table stays a file beside it, for the runs that use it. */
function fromFile(text, path) {
  const name = relative("src", path).replaceAll(sep, "-");
  writeFileSync(`dist/${name}`, text);
  return `require("node:fs").readFileSync(new URL("${name}", import.meta.url)).toString()`;
}

const { dependencies, version } = JSON.parse(readFileSync("package.json", "utf8"));

mkdirSync("dist", { recursive: true });
for (const file of readdirSync("dist")) if (/\.(c?js|cache|json)$/.test(file)) rmSync(`dist/${file}`);

const common = {
  bundle: true,
  platform: "node",
  target: "node20",
  // A development dependency that the source imports is bundled, since one file loads much faster than many. The
  // others are large and load on demand, but for valibot, which users install for the library's declarations.
  external: Object.keys(dependencies).filter((name) => name !== "valibot"),
  metafile: true,
  logLevel: "warning",
};
const BUILD = JSON.stringify({ version, converterDigest: await converterDigest() });

const library = await build({
  ...common,
  entryPoints: ["src/index.ts"],
  outdir: "dist",
  splitting: true,
  plugins: [parsedJson((text) => JSON.stringify(text))],
  format: "esm",
  define: { BUILD },
  // Bundled CommonJS packages call require() for Node's own modules.
  banner: {
    js: 'import { createRequire as requireFor } from "node:module"; const require = requireFor(import.meta.url);',
  },
});

// Node starts one CommonJS file sooner than dozens of modules. What a command does not import is never run.
const command = await build({
  ...common,
  entryPoints: ["src/cli/main.ts"],
  outfile: "dist/command.cjs",
  format: "cjs",
  // CEL is hundreds of files, and most CRDs need it.
  external: common.external.filter((name) => !/^(@bufbuild|re2js)/.test(name)),
  supported: { "dynamic-import": false },
  plugins: [parsedJson(fromFile)],
  minifyWhitespace: true,
  define: { BUILD, "import.meta.url": "fileUrl" },
  banner: { js: '(function (require, file) { "use strict"; const fileUrl = require("node:url").pathToFileURL(file);' },
  footer: { js: "})" },
});
await build({
  ...common,
  entryPoints: ["src/cli/start.ts"],
  outfile: "dist/cli.cjs",
  format: "cjs",
  banner: { js: "#!/usr/bin/env node" },
});
chmodSync("dist/cli.cjs", 0o755);

const browserInputs = await buildBrowser();
const inputs = [library, command].flatMap(({ metafile }) => Object.keys(metafile.inputs));
writeFileSync("dist/THIRD-PARTY-NOTICES.txt", notices([...inputs, ...browserInputs]));
writeCodeCache();

if (process.argv.includes("--types")) execSync("tsc -p tsconfig.types.json", { stdio: "inherit" });
