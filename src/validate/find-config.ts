import { existsSync } from "node:fs";
import { dirname, join, relative, resolve } from "node:path";
import { Boundary } from "../io/boundary.js";
import { linkFailure } from "../io/links.js";

const CONFIG_FILES = [".kubeschemas.yaml", ".kubeschemas.yml"];

/** The configuration of the working folder, or else that of the only path. */
export function findConfig(paths: readonly string[]): string | undefined {
  const [only] = paths;
  return configAbove(".") ?? (only && paths.length === 1 && existsSync(only) ? configAbove(only) : undefined);
}

/** The search ends at the top of a git repository. */
function configAbove(start: string): string | undefined {
  for (let folder = resolve(start); ; folder = dirname(folder)) {
    const file = CONFIG_FILES.map((name) => join(folder, name)).find(existsSync);
    if (file && !new Boundary([folder]).holds(file)) throw linkFailure(relative("", file));
    if (file) return relative("", file);
    if (existsSync(join(folder, ".git")) || folder === dirname(folder)) return undefined;
  }
}
