import { writeFileSync } from "node:fs";

/** Builds dist/index.html, the page that every site gets. */
export async function buildBrowser() {
  writeFileSync("dist/index.html", '<!doctype html><title>kubeschemas</title><a href="index.json">index.json</a>\n');
}
