import { readdirSync, statSync } from "node:fs";
import { join, posix } from "node:path";
import { at } from "../../base/errors.js";
import { compareText } from "../../base/text.js";
import { type Boundary, isBelow, OUTSIDE, realPath } from "../../io/boundary.js";
import { readLocalDocument } from "../../io/local-file.js";
import { goPatterns, patternFault } from "../../schema/go-patterns.js";
import type { Allowance } from "../allowance.js";
import { isFile, readText } from "../repository.js";

const MOST_RULES = 200;

export interface FolderContent {
  files: Map<string, Uint8Array>;
  /** The links that were not followed, by their absolute paths. */
  refused: { path: string; reason: string }[];
}

/** The files of a chart's folder, as far as they are inside the boundary. `shown` is how a message names it. */
export function readChartFolder(top: string, shown: string, boundary: Boundary, allowance: Allowance): FolderContent {
  const content: FolderContent = { files: new Map(), refused: [] };
  const rules = join(top, ".helmignore");
  const isIgnored = ignoredBy(isFile(rules) && boundary.holds(rules) ? readText(rules) : "");

  /** `above` are the real paths of the folders on the way. */
  function walk(within: string, above: readonly string[]): void {
    const entries = at(shown, () => readdirSync(join(top, within), { withFileTypes: true }));
    for (const entry of entries.sort((a, b) => compareText(a.name, b.name))) {
      const name = posix.join(within, entry.name);
      const path = join(top, name);
      const isLink = entry.isSymbolicLink();
      const target = isLink ? targetOf(path) : entry;
      if (entry.name.toLowerCase() === ".git" || isIgnored(name, target?.isDirectory() ?? false)) continue;
      const real = isLink ? realPath(path) : join(above.at(-1) as string, entry.name);
      const isLoop = isLink && above.some((folder) => isBelow(folder, real));
      if (isLink && !boundary.holds(path)) content.refused.push({ path, reason: `is a link that ${OUTSIDE}` });
      else if (isLoop) content.refused.push({ path, reason: "is a link to a folder that holds it" });
      else if (target?.isDirectory()) {
        allowance.spend(shown, 0);
        walk(name, [...above, real]);
      } else if (target?.isFile()) {
        const { bytes } = readLocalDocument(path);
        allowance.spend(shown, bytes.length);
        content.files.set(name, bytes);
      }
    }
  }
  walk("", [realPath(top)]);
  return content;
}

function targetOf(link: string): ReturnType<typeof statSync> | undefined {
  try {
    return statSync(link);
  } catch {
    return undefined;
  }
}

/** After Helm's pkg/ignore, where a pattern with ! leaves out all that it does not match. */
function ignoredBy(text: string): (path: string, isFolder: boolean) => boolean {
  const lines = text.split("\n").map((line) => line.trim());
  const rules = [...lines.filter((line) => /^!?\/?[^#/]/.test(line)), "templates/.?*"]
    .slice(-MOST_RULES)
    .map((line) => {
      const pattern = line.replace(/^!|\/$/g, "");
      const matches = goGlob(pattern.replace(/^\//, ""));
      const isByName = !pattern.includes("/");
      return (path: string, isFolder: boolean): boolean => {
        const isMatch = (isFolder || !line.endsWith("/")) && matches(isByName ? posix.basename(path) : path);
        return isMatch !== line.startsWith("!");
      };
    });
  return (path, isFolder) => rules.some((rule) => rule(path, isFolder));
}

const WILDCARDS: Record<string, string> = { "*": "[^/]*", "?": "[^/]" };

/** Go's filepath.Match, in RE2: with backtracking, a pattern of many stars would never end. */
function goGlob(glob: string): (path: string) => boolean {
  const translated = glob.replace(/\[[^\]]+\]|\\?[^\w/]/g, (token) =>
    token.length > 2 ? token : (WILDCARDS[token] ?? `\\Q${token.at(-1)}\\E`),
  );
  const pattern = `^${translated}$`;
  return glob.length > 1000 || patternFault(pattern) ? () => false : goPatterns(pattern).test;
}
