import { readFileSync } from "node:fs";
import { join } from "node:path";
import { minorName, newestPatches, projectsAmong } from "../api/versions.js";
import { Failure } from "../base/errors.js";
import { BROWSER_CHECKER } from "../indexes/browser-files.js";
import { BROWSER_PAGE, ROOT_INDEX, type RootIndex } from "../indexes/indexes.js";
import { searchIndexOf } from "../indexes/search-index.js";
import { readIfPresent, writeAtomically } from "../io/files.js";
import { packageFile } from "../io/package-info.js";
import type { IndexReader } from "./root-index.js";

// The files that stand beside the root index for the browser.

export const browserPage = (): Buffer => readFileSync(packageFile(`dist/${BROWSER_PAGE}`));

export const browserChecker = (): Buffer => readFileSync(packageFile(`dist/${BROWSER_CHECKER}`));

/** Someone else's index.html is never replaced. */
export const isOurPage = (page: Buffer): boolean => page.length === 0 || page.includes("kubeschemas");

/** Writes a browser that reads the site at `url`, for a host such as a git branch, which serves a page as plain text. */
export function writeBrowserAlone(folder: string, url: string): void {
  const present = readIfPresent(join(folder, BROWSER_PAGE));
  if (readIfPresent(join(folder, ROOT_INDEX)) || (present && !isOurPage(present)))
    throw new Failure(folder, "holds a site or someone else's page; give the browser a folder of its own");
  const { origin, pathname } = new URL(url);
  // A parsed path holds no quote and no angle bracket.
  const base = origin + pathname.replace(/\/*$/, "/").replaceAll("&", "&amp;");
  const page = browserPage()
    .toString()
    .replace("connect-src 'self'", (policy) => `${policy} ${origin}`)
    .replace("<title>", (title) => `<meta name="kubeschemas-site" content="${base}">${title}`);
  writeAtomically(join(folder, BROWSER_CHECKER), browserChecker());
  writeAtomically(join(folder, BROWSER_PAGE), page);
}

/** Covers each minor's newest patch, and the collections that have no versions. */
export async function searchFile({ collections }: RootIndex, readIndex: IndexReader): Promise<Buffer> {
  const names = collections.map(({ name }) => name);
  const newest = new Set([undefined, ...projectsAmong(names)].flatMap((project) => newestPatches(names, project)));
  const indexes = [];
  for (const { name, type } of collections) {
    const hasVersions = type === "release" || type === "project";
    // Under its minor's alias, so that most new patches leave the file as it is.
    if (!hasVersions || newest.has(name)) indexes.push({ ...(await readIndex(name)), name: minorName(name) });
  }
  return Buffer.from(`${JSON.stringify(searchIndexOf(indexes))}\n`);
}
