import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import pLimit from "p-limit";
import { projectOf } from "../api/versions.js";
import { sha256 } from "../base/digest.js";
import { describeError, reasonOf } from "../base/errors.js";
import { isUrl } from "../base/urls.js";
import {
  CATALOG,
  type FolderIndex,
  filesOf,
  indexPath,
  isCatalog,
  parseCatalogIndex,
  ROOT_INDEX,
  type RootIndex,
} from "../indexes/indexes.js";
import { requireSelection } from "../indexes/require-selection.js";
import { readCollectionIndex, readRequired, readRootIndex, type SiteFiles } from "../indexes/site-files.js";
import { isAbsent } from "../io/files.js";
import { openLiveSite } from "./read.js";
import { namesIn, summariesByName } from "./root-index.js";

export interface Verification {
  collections: number;
  files: number;
  /** One line for each fault, naming its file. */
  problems: string[];
}

/** Digests by inode, so that content behind many links is read once. */
export type DigestCache = Map<string, string>;

interface Content {
  size: number;
  sha256: string;
}

const DOWNLOADS_AT_ONCE = 8;

/** Checks every file that the indexes of a folder or a URL name, or only those of the names and ranges in `only`. */
export async function verifySite(location: string, only?: Iterable<string>): Promise<Verification> {
  const site = openLiveSite(location);
  const root = await readRootIndex(site);
  const names = only ? chosenNames(root, [...only], site.locate(ROOT_INDEX)) : namesIn(root);
  const result: Verification = { collections: names.filter((name) => name !== CATALOG).length, files: 0, problems: [] };
  const [digests, faultOfIndex] = [new Map(), indexChecker(root)];

  for (const name of names) {
    const index = await readIndex(site, name).catch((error) => void result.problems.push(describeError(error)));
    if (!index) continue;
    const fault = faultOfIndex(name, index);
    if (fault) result.problems.push(`${site.locate(indexPath(name))}: ${fault}`);
    result.files += filesOf(index).length;
    const damaged = isUrl(location) ? await damagedDownloads(site, index) : damagedFiles(location, index, digests);
    result.problems = result.problems.concat(damaged);
  }
  return result;
}

/** A project's name stands for all its versions, as in every selection, and also for its alias. */
function chosenNames(root: RootIndex, selection: readonly string[], origin: string): string[] {
  const names = namesIn(root);
  const chosen = requireSelection(selection, names, origin);
  return names.filter((name) => chosen.has(name) || selection.includes(projectOf(name) ?? name));
}

async function readIndex(site: SiteFiles, name: string): Promise<FolderIndex> {
  if (name !== CATALOG) return readCollectionIndex(site, name);
  return parseCatalogIndex(await readRequired(site, indexPath(CATALOG)), site.locate(indexPath(CATALOG)));
}

function indexChecker(root: RootIndex): (name: string, index: FolderIndex) => string | undefined {
  const summaries = summariesByName(root);
  return (name, index) => {
    if (name === CATALOG && isCatalog(index))
      return index.basis === root.catalog?.basis ? undefined : "is not the catalog that the root index names";
    const summary = summaries.get(name);
    if (index.name === name && index.contentDigest === summary?.contentDigest) return undefined;
    return `does not hold what the root index says of ${summary?.name ?? root.aliases[name]}`;
  };
}

function faultOf(found: Content | undefined, listed: Content): string | undefined {
  if (!found) return "is missing";
  if (found.size !== listed.size) return `has ${found.size} bytes, where the index says ${listed.size}`;
  return found.sha256 === listed.sha256 ? undefined : "its SHA-256 is not the one in the index";
}

export function damagedFiles(folder: string, index: FolderIndex, digests: DigestCache = new Map()): string[] {
  const problems: string[] = [];
  for (const file of filesOf(index)) {
    const path = join(folder, file.path);
    try {
      const { ino, size, mtimeMs } = statSync(path);
      const inode = ino ? `${ino} ${size} ${mtimeMs}` : path;
      if (!digests.has(inode)) digests.set(inode, sha256(readFileSync(path)));
      const fault = faultOf({ size, sha256: digests.get(inode) as string }, file);
      if (fault) problems.push(`${path}: ${fault}`);
    } catch (error) {
      problems.push(`${path}: ${isAbsent(error) ? "is missing" : reasonOf(error)}`);
    }
  }
  return problems;
}

/** A host that stops answering ends the check, since that says nothing of its files. */
async function damagedDownloads(site: SiteFiles, index: FolderIndex): Promise<string[]> {
  const limit = pLimit(DOWNLOADS_AT_ONCE);
  const problems = await limit
    .map(filesOf(index), async (file) => {
      const bytes = await site.read(file.path);
      const fault = faultOf(bytes && { size: bytes.length, sha256: sha256(bytes) }, file);
      return fault ? [`${site.locate(file.path)}: ${fault}`] : [];
    })
    .finally(limit.clearQueue);
  return problems.flat();
}
