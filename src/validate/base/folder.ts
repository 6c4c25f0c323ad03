import { existsSync, mkdirSync, readdirSync, writeFileSync } from "node:fs";
import { isAbsolute, join, relative, resolve, sep } from "node:path";
import { Failure, UsageError } from "../../base/errors.js";
import type { InputOptions } from "../../inputs/options.js";
import { Boundary, isBelow, realPath, repositoryTop } from "../../io/boundary.js";
import { runGit } from "../../io/git.js";
import { isLocal, isPassedOver, mayHoldManifests } from "../../io/inputs.js";
import { ProgramFailure } from "../../io/programs.js";
import { inTemporaryFolder } from "../../io/temporary-folder.js";

/** The base's files on disk. */
export interface BaseFolder {
  /** What is read there. */
  inputs: InputOptions;
  /** A real path, which stands for the real path `head`. */
  folder: string;
  head: string;
}

/** Where a file of the base is, or was, among those that are checked. */
export const counterpart = ({ folder, head }: Pick<BaseFolder, "folder" | "head">, path: string): string =>
  join(head, relative(folder, resolve(path)));

/** Runs `work` on the folder that `base` names, or on a checkout of that revision which is then removed. */
export async function inBaseFolder<T>(
  base: string,
  inputs: InputOptions,
  work: (found: BaseFolder) => Promise<T>,
): Promise<T> {
  const paths = inputs.paths.filter(isLocal).map(realPath);
  const top = repositoryTop(paths[0] ?? ".");
  // A branch comes before a folder of its name, which `./` tells apart.
  const commit = top && !isAbsolute(base) && !base.startsWith(".") ? await findCommit(base, top) : undefined;
  if (!top || !commit) {
    if (!existsSync(base)) throw missingBase(base, top);
    return work(namedFolder(realPath(base), paths, top, inputs));
  }
  if (paths.length === 0)
    throw new UsageError("--base REV needs a file or a folder; for a pipe, save the old output and give that");
  return inTemporaryFolder(async (scratch) => work(mirror(await checkOut(commit, top, scratch), top, paths, inputs)));
}

async function findCommit(revision: string, top: string): Promise<string | undefined> {
  const args = ["-C", top, "rev-parse", "--verify", "--quiet", "--end-of-options", `${revision}^{commit}`];
  try {
    return String(await runGit(args, { neededBy: `--base ${revision}` })).trim();
  } catch (error) {
    // With --quiet, git says nothing of a revision that it lacks.
    if (existsSync(revision) || (error instanceof ProgramFailure && error.errors === "")) return undefined;
    throw error;
  }
}

function missingBase(base: string, top: string | undefined): Failure {
  if (!top) return new Failure(`--base ${base}`, "is no folder, and the inputs are in no git repository");
  const remedy = "fetch it, or deepen a shallow clone with git fetch --unshallow (fetch-depth: 0 in actions/checkout)";
  return new Failure(`--base ${base}`, `is no folder, and no commit of this clone; ${remedy}`);
}

/**
 * Through an index of its own, so that the repository is not written to. `git archive` would leave out what
 * .gitattributes says not to export.
 */
async function checkOut(commit: string, top: string, scratch: string): Promise<string> {
  const folder = join(scratch, "base");
  mkdirSync(folder);
  const env = { GIT_INDEX_FILE: join(scratch, "index"), GIT_LFS_SKIP_SMUDGE: "1" };
  const git = (...args: string[]): Promise<Buffer> =>
    runGit(["-C", top, "-c", "core.splitIndex=false", ...args], { neededBy: `--base ${commit}`, env });
  await git("read-tree", commit);
  await git(`--work-tree=${folder}`, "checkout-index", "--all");
  // This makes it a repository's top, with the same remotes.
  writeFileSync(join(folder, ".git"), `gitdir: ${await git("rev-parse", "--absolute-git-dir")}`);
  return folder;
}

/** A folder is an older checkout, an older copy of the working folder, or else one of what was named. */
function namedFolder(folder: string, paths: string[], top: string | undefined, inputs: InputOptions): BaseFolder {
  const isCheckout = existsSync(join(folder, ".git"));
  const head = isCheckout && top ? top : realPath(".");
  const firstSteps = paths
    .filter((path) => isBelow(path, head))
    .map((path) => relative(head, path).split(sep)[0] ?? "");
  if (firstSteps.some((step) => isCheckout || existsSync(join(folder, step))))
    return mirror(folder, head, paths, inputs);
  const [only] = paths;
  return reading([folder], { folder, head: only && paths.length === 1 ? only : head }, inputs, new Boundary([folder]));
}

/** The same paths in `folder` as were named in `head`. One that is new may have been moved from any that is gone. */
function mirror(folder: string, head: string, paths: string[], inputs: InputOptions): BaseFolder {
  const same = paths.filter((path) => isBelow(path, head)).map((path) => join(folder, relative(head, path)));
  const moved = same.every(existsSync) ? [] : [...goneFrom(folder, head)];
  const present = same.filter(existsSync);
  const elsewhere = moved.filter((path) => !present.some((each) => isBelow(path, each)));
  return reading([...present, ...elsewhere], { folder, head }, inputs, new CopyBoundary(folder));
}

/** A copy is a top of its own, even if it lies inside the repository: its Flux paths lead to its own files. */
class CopyBoundary extends Boundary {
  override readonly tops: readonly string[];

  constructor(folder: string) {
    super([]);
    this.tops = [folder];
  }
}

function* goneFrom(folder: string, head: string): Generator<string> {
  for (const entry of readdirSync(folder, { withFileTypes: true })) {
    const [before, after] = [join(folder, entry.name), join(head, entry.name)];
    if (isPassedOver(entry.name) || !(entry.isDirectory() || mayHoldManifests(entry.name))) continue;
    if (!existsSync(after)) yield before;
    else if (entry.isDirectory()) yield* goneFrom(before, after);
  }
}

function reading(
  paths: string[],
  sides: Omit<BaseFolder, "inputs">,
  { isExcluded }: InputOptions,
  boundary: Boundary,
): BaseFolder {
  const inputs: InputOptions = {
    paths,
    manifests: [],
    skipOtherFiles: true,
    isExcluded: (path) => isExcluded(relative("", counterpart(sides, path))),
    boundary,
  };
  return { ...sides, inputs };
}
