import { readFileSync } from "node:fs";
import { minorName, newestPatches, projectsAmong } from "../api/versions.js";
import { BROWSER_CHECKER } from "../indexes/browser-files.js";
import { BROWSER_PAGE, type RootIndex } from "../indexes/indexes.js";
import { searchIndexOf } from "../indexes/search-index.js";
import { packageFile } from "../io/package-info.js";
import type { IndexReader } from "./root-index.js";

// The files that stand beside the root index for the browser.

export const browserPage = (): Buffer => readFileSync(packageFile(`dist/${BROWSER_PAGE}`));

export const browserChecker = (): Buffer => readFileSync(packageFile(`dist/${BROWSER_CHECKER}`));

/** Someone else's index.html is never replaced. */
export const isOurPage = (page: Buffer): boolean => page.length === 0 || page.includes("kubeschemas");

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
