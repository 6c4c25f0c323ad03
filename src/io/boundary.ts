import { existsSync, lstatSync, realpathSync, statSync } from "node:fs";
import { basename, dirname, join, resolve, sep } from "node:path";
import { rememberedByText } from "../base/sharing.js";

/** What a refusal says after the path as it is written. */
export const OUTSIDE = "leads out of the repository";

/** What a repository's own files may name. SECURITY.md has the model. */
export class Boundary {
  /** Real paths. */
  readonly tops: readonly string[];
  /** Each build asks about the same files again. */
  private readonly realPath = rememberedByText(realPath);

  /** Around the files and folders that the user named: each one's repository, or where there is none, the folder itself. */
  constructor(named: readonly string[]) {
    this.tops = [...new Set(named.map((path) => repositoryTop(path) ?? namedFolder(path)))];
  }

  /** Whether `path` is inside once its links are followed. It need not exist. */
  holds(path: string): boolean {
    return this.topAbove(path) !== undefined;
  }

  /** The top that holds `path`. `.git` counts as outside, since a checkout keeps its token there. */
  topAbove(path: string): string | undefined {
    const real = this.realPath(path);
    return this.tops.find((top) => isBelow(real, top) && !real.slice(top.length).split(sep).some(isGitFolder));
  }
}

export const isBelow = (path: string, folder: string): boolean => path === folder || path.startsWith(join(folder, sep));

const isGitFolder = (name: string): boolean => name.toLowerCase() === ".git";

/** The real path of the nearest folder above `path` that has a `.git`. A repository's own link does not lead to another. */
export function repositoryTop(path: string): string | undefined {
  let top: string | undefined;
  for (const folder of ancestry(resolve(path))) {
    if (!existsSync(folder)) break;
    if (lstatSync(folder).isSymbolicLink()) return top ?? repositoryTop(realPath(path));
    if (existsSync(join(folder, ".git"))) top = folder;
  }
  return top;
}

/** From the root of the disk down to `path`. */
const ancestry = (path: string): string[] => (dirname(path) === path ? [path] : [...ancestry(dirname(path)), path]);

function namedFolder(path: string): string {
  const isFolder = existsSync(path) && statSync(path).isDirectory();
  return realPath(isFolder ? path : dirname(path));
}

/** Where `path` leads, as far as it exists. */
export function realPath(path: string): string {
  const absolute = resolve(path);
  if (existsSync(absolute)) return realpathSync.native(absolute);
  const parent = dirname(absolute);
  return parent === absolute ? absolute : join(realPath(parent), basename(absolute));
}
