import { familyOf, projectOf, sortTags } from "../../api/versions.js";
import { describeError } from "../../base/errors.js";
import type { Log } from "../../base/log.js";
import { compareCollections } from "../../diff/compare.js";
import { readListedFile } from "../../generate/collections.js";
import type { CollectionSummary } from "../../indexes/indexes.js";
import { readCollectionIndex, type SiteFiles } from "../../indexes/site-files.js";
import { collectionOfPath } from "../../site/layout.js";

/** A release or a project's version that was not there before the run. */
export interface NewVersion {
  name: string;
  /** The version before it. */
  follows: string;
  /** How many of the changes since then can break a manifest. */
  breaking: number;
}

/** Collections, and where their files are. */
export interface Holdings {
  files: SiteFiles;
  collections: readonly CollectionSummary[];
}

/** A night that finishes a first one, or widens a selection, brings hundreds that are no news. */
const MOST_COMPARED = 50;

/** Each version in `built` that `before` lacks, with the one that it follows. A first run has no news to tell. */
function pairNewVersions(built: readonly CollectionSummary[], before: readonly CollectionSummary[]) {
  const old = new Set(before.map(({ name }) => name));
  const knownFamilies = new Set([...old].map(familyOf));
  const byName = new Map([...before, ...built].map((summary) => [summary.name, summary]));
  const pairs = built.flatMap((to) => {
    if (old.has(to.name) || !knownFamilies.has(familyOf(to.name))) return [];
    const versions = sortTags(byName.keys(), projectOf(to.name));
    const from = byName.get(versions[versions.indexOf(to.name) - 1] ?? "");
    return from ? [{ from, to }] : [];
  });
  return pairs.slice(-MOST_COMPARED);
}

/** The count is a courtesy, so a comparison that fails is only a warning. */
export async function findNewVersions(built: Holdings, before: Holdings, log: Log): Promise<NewVersion[]> {
  const filesWith = (name: string): SiteFiles =>
    (built.collections.some((each) => each.name === name) ? built : before).files;
  const found: NewVersion[] = [];
  for (const { from, to } of pairNewVersions(built.collections, before.collections)) {
    try {
      const { changes } = await compareCollections(from, to, {
        index: (name) => readCollectionIndex(filesWith(name), name),
        file: (file) => readListedFile(filesWith(collectionOfPath(file.path)), file),
      });
      found.push({ name: to.name, follows: from.name, breaking: changes.filter(({ breaking }) => breaking).length });
    } catch (error) {
      log.warn(`${to.name} could not be compared with ${from.name}: ${describeError(error)}`);
    }
  }
  return found;
}
