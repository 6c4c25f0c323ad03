import { megabytes } from "../../base/limits.js";
import { type CollectionSummary, filesOf } from "../../indexes/indexes.js";
import { findShrunken } from "../../site/shrinkage.js";
import type { Publication, Survey } from "../destination.js";

/** What a branch takes. */
export interface BranchBudget {
  /** Of the distinct files in one push, before git compresses them tenfold and more. GitHub refuses a push of 2 GB. */
  pushBytes: number;
  /** A plan is held in memory. */
  pushPaths: number;
  /** GitHub refuses the whole push for one larger file. */
  fileBytes: number;
}

export const BRANCH_BUDGET: BranchBudget = { pushBytes: 1e9, pushPaths: 100_000, fileBytes: 100 * 2 ** 20 };

/**
 * Cuts a publication into several that each fit one push. The newest versions go first, so that no alias moves twice.
 * Only the last one deletes, so nothing goes before all that replaces it is there.
 */
export async function stepsOf(whole: Publication, survey: Survey, budget: BranchBudget): Promise<Publication[]> {
  const { selection, keep } = whole;
  const { batches, tooLarge } = await batchesOf(dueCollections(whole, survey), whole, budget);
  const early = whole.dryRun ? [] : batches.slice(0, -1);
  const done = new Set(early.flat());
  const step = (isIn: (name: string) => boolean): Publication => ({ ...whole, selection: selection.only(isIn) });
  return [
    ...early.map((batch) => ({ ...step((name) => batch.includes(name)), keep: undefined, prune: false })),
    {
      ...step((name) => !done.has(name)),
      keep: keep && ((published) => [...keep(published), ...done]),
      heldBack: tooLarge,
    },
  ];
}

/** A shrunken one is left to the last step, which holds it back and spares the versions beside it. */
function dueCollections({ selection, repair, allowShrink }: Publication, survey: Survey): CollectionSummary[] {
  const current = new Set(survey.sound.filter((each) => !repair && selection.matches(each)).map(({ name }) => name));
  const due = selection.collections.filter(({ name }) => !current.has(name));
  const shrunken = findShrunken(allowShrink ? [] : due, survey.listed, "");
  const newestFirst = due.filter(({ name }) => !shrunken.has(name)).reverse();
  // No plan can be made beside a collection that has lost its index, so those come before all others.
  const lost = new Set(survey.listed.filter((each) => !survey.sound.includes(each)).map(({ name }) => name));
  return newestFirst.sort((a, b) => Number(lost.has(b.name)) - Number(lost.has(a.name)));
}

async function batchesOf(due: readonly CollectionSummary[], { selection }: Publication, budget: BranchBudget) {
  const batches: string[][] = [];
  const tooLarge = new Map<string, string>();
  let batch = newBatch();
  for (const { name } of due) {
    const files = filesOf(await selection.index(name));
    const large = files.find(({ size }) => size > budget.fileBytes);
    if (large) {
      const limit = `a branch takes no file over ${megabytes(budget.fileBytes)}`;
      tooLarge.set(name, `${name}: is held back, since ${large.path} has ${megabytes(large.size)} and ${limit}`);
      continue;
    }
    if (batch.bytes >= budget.pushBytes || batch.paths >= budget.pushPaths) batch = newBatch();
    if (batch.names.length === 0) batches.push(batch.names);
    batch.names.push(name);
    batch.paths += files.length;
    for (const { sha256, size } of files) {
      if (!batch.digests.has(sha256)) batch.bytes += size;
      batch.digests.add(sha256);
    }
  }
  return { batches, tooLarge };
}

const newBatch = () => ({ names: [] as string[], digests: new Set<string>(), bytes: 0, paths: 0 });
