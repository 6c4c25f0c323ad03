import { createHash } from "node:crypto";
import { readFileSync, writeFileSync } from "node:fs";
import { build } from "esbuild";

async function bundle(entry) {
  const { outputFiles } = await build({
    entryPoints: [`src/browser/${entry}`],
    bundle: true,
    minify: true,
    write: false,
    target: ["chrome123", "firefox120", "safari17.5"],
    logLevel: "warning",
  });
  return outputFiles[0].text.trim();
}

const hashOf = (text) => `'sha256-${createHash("sha256").update(text).digest("base64")}'`;

/** Builds dist/index.html, the page that every site gets: one file, which may run only its own script. */
export async function buildBrowser() {
  const [script, style] = await Promise.all([bundle("main.ts"), bundle("styles/all.css")]);
  const policy = `default-src 'none'; connect-src 'self'; img-src data:; base-uri 'none'; script-src ${hashOf(script)}; style-src ${hashOf(style)}`;
  const head = `<meta http-equiv="Content-Security-Policy" content="${policy}"><style>${style}</style>`;
  const page = readFileSync("src/browser/page.html", "utf8")
    .replace(/\r?\n\s*/g, "\n")
    .replace("<!-- policy and style -->", () => head)
    .replace("<!-- script -->", () => `<script>${script}</script>`);
  writeFileSync("dist/index.html", page);
  writeFileSync("dist/_checker.js", "");
}
