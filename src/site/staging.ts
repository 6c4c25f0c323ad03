import { existsSync, mkdirSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { at } from "../base/errors.js";
import { readIfPresent, writeAtomically } from "../io/files.js";

const STAGING = ".staging";

/** The top-level names to move into the site, in order, and those to take out of it. */
interface Plan {
  formatVersion: 1;
  move: string[];
  remove: string[];
}

/**
 * A change to a site, made ready beside it and then moved in with a few renames. Once its plan is written the
 * change is decided: if the run dies among the renames, the next one completes them.
 */
export class Staging {
  private readonly folder: string;
  private readonly madeFolders = new Set<string>();

  constructor(private readonly site: string) {
    this.folder = join(site, STAGING);
  }

  /** Where to put the file that will be at `path` in the site. */
  pathFor(path: string): string {
    const staged = `${this.folder}/new/${path}`;
    const parent = dirname(staged);
    if (!this.madeFolders.has(parent)) {
      at(join(this.site, path), () => mkdirSync(parent, { recursive: true }));
      this.madeFolders.add(parent);
    }
    return staged;
  }

  write(path: string, bytes: Uint8Array): void {
    at(join(this.site, path), () => writeFileSync(this.pathFor(path), bytes));
  }

  commit(move: string[], remove: string[] = []): void {
    at(this.folder, () => mkdirSync(join(this.folder, "old"), { recursive: true }));
    writeAtomically(join(this.folder, "plan.json"), JSON.stringify({ formatVersion: 1, move, remove } satisfies Plan));
    settleStaging(this.site);
  }
}

/** Completes a decided change and discards an undecided one. Returns whether there was either. */
export function settleStaging(site: string): boolean {
  const folder = join(site, STAGING);
  if (!existsSync(folder)) return false;
  const planFile = join(folder, "plan.json");
  const plan = readIfPresent(planFile);
  if (plan) {
    const { move, remove } = at(planFile, () => JSON.parse(plan.toString()) as Plan);
    const retire = (name: string): void => {
      if (existsSync(join(site, name))) renameSync(join(site, name), join(folder, "old", name));
    };
    for (const name of move) {
      const staged = join(folder, "new", name);
      if (!existsSync(staged)) continue;
      at(join(site, name), () => {
        // A file is replaced in one rename; a folder has to make way first.
        if (!/^index\.(json|html)$/.test(name)) retire(name);
        renameSync(staged, join(site, name));
      });
    }
    for (const name of remove) at(join(site, name), () => retire(name));
    rmSync(planFile);
  }
  rmSync(folder, { recursive: true });
  return true;
}
