import { createHash } from "node:crypto";
import { readFileSync, writeFileSync } from "node:fs";
import { build } from "esbuild";
import { notices } from "./notices.mjs";

async function bundle(entry, define = {}) {
  const { outputFiles, metafile } = await build({
    entryPoints: [`src/browser/${entry}`],
    bundle: true,
    minify: true,
    write: false,
    metafile: true,
    define,
    target: ["chrome123", "firefox120", "safari17.5"],
    logLevel: "warning",
  });
  const inputs = Object.keys(metafile.inputs);
  // A site serves these files apart from the package, so each carries the notices of what it bundles.
  const notice = notices(inputs).replaceAll("*/", "* /").replaceAll("\r", "");
  return { text: outputFiles[0].text.trim() + (notice && `\n/*\n${notice}*/`), inputs };
}

const sha256 = (text, encoding) => createHash("sha256").update(text).digest(encoding);

/** The page may run only its own script and style, and ask only its own host. Its worker is bound by the same. */
const policyFor = (script, style) =>
  [
    "default-src 'none'",
    "connect-src 'self'",
    "img-src data:",
    "worker-src blob:",
    "base-uri 'none'",
    `script-src 'sha256-${sha256(script, "base64")}'`,
    `style-src 'sha256-${sha256(style, "base64")}'`,
  ].join("; ");

/**
 * Builds what every site gets: dist/index.html, and dist/_checker.js, which that page loads to check a manifest.
 * Returns the files that went into them.
 */
export async function buildBrowser() {
  const [checker, style] = await Promise.all([bundle("check/worker.ts"), bundle("styles/all.css")]);
  const script = await bundle("main.ts", { CHECKER_DIGEST: JSON.stringify(sha256(checker.text, "hex").slice(0, 12)) });
  const head = `<meta http-equiv="Content-Security-Policy" content="${policyFor(script.text, style.text)}"><style>${style.text}</style>`;
  const page = readFileSync("src/browser/page.html", "utf8")
    .replace(/\r?\n\s*/g, "\n")
    .replace("<!-- policy and style -->", () => head)
    .replace("<!-- script -->", () => `<script>${script.text}</script>`);
  writeFileSync("dist/index.html", page);
  writeFileSync("dist/_checker.js", checker.text);
  return [...checker.inputs, ...script.inputs];
}
