import { createHash } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { join, relative } from "node:path";
import { build } from "esbuild";

/** What `gen` reaches and that decides no byte. */
const NEUTRAL = [
  // The ways in and out.
  /^src\/(io\/|sources\/|site\/(?!layout|root-index))/,
  // Which collections another command needs.
  /^src\/(generate\/(added|collections|listed-projects|steps)|indexes\/find-collection)\.ts$/,
  // What only words a finding. Each release records a digest of its own of where the named checks stand.
  /^src\/(check\/|cel\/|facts\/.*\.checks\.ts$)/,
  // The same digest covers what servers showed.
  /^src\/facts\/.*\.json$/,
];

function withoutNeutralCode(root) {
  const stub = { contents: "module.exports = {}", loader: "js" };
  const isNeutral = (path) => NEUTRAL.some((pattern) => pattern.test(relative(root, path).replaceAll("\\", "/")));
  return {
    name: "without neutral code",
    setup: ({ onLoad }) => onLoad({ filter: /\.(ts|json)$/ }, ({ path }) => (isNeutral(path) ? stub : undefined)),
  };
}

/**
 * A digest of the code that decides a site's bytes: all else that `gen` imports, its packages too. It is taken of a
 * minified bundle, so a comment or a type changes nothing.
 */
export async function converterDigest(root = process.cwd()) {
  const commands = readdirSync(join(root, "src/generate"), { recursive: true }).filter((name) => /\.ts$/.test(name));
  const entries = [...commands.sort().map((name) => `./generate/${name}`), "./site/root-index.ts"];
  const contents = entries.map((path, position) => `export * as m${position} from ${JSON.stringify(path)};`).join("");
  const { outputFiles } = await build({
    absWorkingDir: root,
    stdin: { contents, resolveDir: join(root, "src") },
    write: false,
    bundle: true,
    minify: true,
    legalComments: "none",
    format: "esm",
    platform: "node",
    plugins: [withoutNeutralCode(root)],
    logLevel: "error",
  });
  // A new named check makes a site outdated for `validate`, which does not work out each release's own digest.
  const { rules } = JSON.parse(readFileSync(join(root, "src/facts/verified.json"), "utf8"));
  return createHash("sha256").update(outputFiles[0].contents).update(Object.keys(rules).join()).digest("hex");
}
