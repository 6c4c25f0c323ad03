import { fileURLToPath } from "node:url";

interface BuildInfo {
  version: string;
  /** Changes with the code that decides a site's bytes, so that such a change rebuilds the site. */
  converterDigest: string;
}

/** Filled in by scripts/build.mjs; absent when the sources run unbuilt. */
declare const BUILD: BuildInfo | undefined;

export const buildInfo: BuildInfo = typeof BUILD === "undefined" ? { version: "0.0.0", converterDigest: "" } : BUILD;

/** The start of the recipe of every collection that this build makes. */
export const RECIPE_MARK = buildInfo.converterDigest.slice(0, 8);

/** False for a collection that another version of kubeschemas made, whose rules may be other than ours. */
export const isOfThisBuild = ({ recipe = "" }: { recipe?: string | undefined }): boolean =>
  recipe.startsWith(RECIPE_MARK);

/** A file shipped with the package. This module is one level below its root in dist/, and two in src/. */
export function packageFile(path: string): string {
  const root = typeof BUILD === "undefined" ? "../.." : "..";
  return fileURLToPath(new URL(`${root}/${path}`, import.meta.url));
}
