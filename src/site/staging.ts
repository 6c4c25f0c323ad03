import { existsSync, mkdirSync, readdirSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import * as v from "valibot";
import { at } from "../base/errors.js";
import { DamagedFile, parseStateFile } from "../indexes/indexes.js";
import { readIfPresent, writeAtomically } from "../io/files.js";

const STAGING = ".staging";

const TopLevelNames = v.array(v.pipe(v.string(), v.regex(/^\w[\w.@-]*$/)));
/** The names to move into the site, in order, and those to take out of it. */
const PlanSchema = v.object({ formatVersion: v.literal(1), move: TopLevelNames, remove: TopLevelNames });
type Plan = v.InferOutput<typeof PlanSchema>;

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
    writeAtomically(join(this.folder, "plan.json"), JSON.stringify({ formatVersion: 1, move, remove } satisfies Plan));
    settleStaging(this.site);
  }
}

/** Completes a decided change and discards an undecided one. Returns whether there was either. */
export function settleStaging(site: string, repair = false): boolean {
  const folder = join(site, STAGING);
  if (!existsSync(folder)) return false;
  const plan = readPlan(folder, repair);
  if (plan) carryOut(plan, site);
  rmSync(join(folder, "plan.json"), { force: true });
  rmSync(folder, { recursive: true });
  return true;
}

function readPlan(folder: string, repair: boolean): Plan | undefined {
  const file = join(folder, "plan.json");
  const bytes = readIfPresent(file);
  if (!bytes) return undefined;
  try {
    const plan = parseStateFile(bytes, file);
    if (v.is(PlanSchema, plan)) return plan;
    throw new DamagedFile(file, "is no plan");
  } catch (error) {
    if (!(repair && error instanceof DamagedFile)) throw error;
    // A plan is written last, so all that it would have moved is ready.
    const staged = join(folder, "new");
    return { formatVersion: 1, move: existsSync(staged) ? readdirSync(staged) : [], remove: [] };
  }
}

function carryOut({ move, remove }: Plan, site: string): void {
  const retired = join(site, STAGING, "old");
  at(retired, () => mkdirSync(retired, { recursive: true }));
  const retire = (name: string): void => {
    if (existsSync(join(site, name))) renameSync(join(site, name), join(retired, name));
  };
  for (const name of move) {
    const staged = join(site, STAGING, "new", name);
    if (!existsSync(staged)) continue;
    at(join(site, name), () => {
      // A file is replaced in one rename; a folder has to make way first.
      if (statSync(staged).isDirectory()) retire(name);
      renameSync(staged, join(site, name));
    });
  }
  for (const name of remove) at(join(site, name), () => retire(name));
}
