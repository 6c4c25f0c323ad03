import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { sha256 } from "../base/digest.js";
import { describeError, reasonOf } from "../base/errors.js";
import { CATALOG, type FolderIndex, filesOf, indexPath, parseCatalogIndex } from "../indexes/indexes.js";
import { readCollectionIndex, readRequired, readRootIndex } from "../indexes/site-files.js";
import { isAbsent } from "../io/files.js";
import { openSite } from "./read.js";

export interface Verification {
  collections: number;
  files: number;
  /** One line for each fault, naming its file. */
  problems: string[];
}

/** Digests by inode, so that content behind many links is read once. */
export type DigestCache = Map<string, string>;

/** Checks every file that a site's indexes name, or only those of the collections and aliases in `only`. */
export async function verifySite(folder: string, only?: ReadonlySet<string>): Promise<Verification> {
  const site = openSite(folder);
  const root = await readRootIndex(site);
  const contents = new Map(root.collections.map(({ name, contentDigest }) => [name, contentDigest]));
  const names = [...contents.keys(), ...Object.keys(root.aliases)].filter((name) => only?.has(name) ?? true);
  const result: Verification = { collections: names.length, files: 0, problems: [] };
  const digests: DigestCache = new Map();

  for (const name of names) {
    try {
      const index = await readCollectionIndex(site, name);
      const target = contents.has(name) ? name : (root.aliases[name] ?? name);
      if (index.name !== name || index.contentDigest !== contents.get(target)) {
        result.problems.push(`${site.locate(indexPath(name))}: does not hold what the root index says of ${target}`);
      }
      result.files += filesOf(index).length;
      for (const problem of damagedFiles(folder, index, digests)) result.problems.push(problem);
    } catch (error) {
      result.problems.push(describeError(error));
    }
  }
  if (root.catalog && (only?.has(CATALOG) ?? true)) await verifyCatalog(folder, root.catalog.basis, result, digests);
  return result;
}

async function verifyCatalog(folder: string, basis: string, result: Verification, digests: DigestCache): Promise<void> {
  const origin = join(folder, indexPath(CATALOG));
  try {
    const index = parseCatalogIndex(await readRequired(openSite(folder), indexPath(CATALOG)), origin);
    if (index.basis !== basis) result.problems.push(`${origin}: is not the catalog that the root index names`);
    result.files += filesOf(index).length;
    for (const problem of damagedFiles(folder, index, digests)) result.problems.push(problem);
  } catch (error) {
    result.problems.push(describeError(error));
  }
}

export function damagedFiles(folder: string, index: FolderIndex, digests: DigestCache = new Map()): string[] {
  const problems: string[] = [];
  for (const file of filesOf(index)) {
    const path = join(folder, file.path);
    try {
      const { ino, size, mtimeMs } = statSync(path);
      const inode = ino ? `${ino} ${size} ${mtimeMs}` : path;
      if (!digests.has(inode)) digests.set(inode, sha256(readFileSync(path)));
      if (size !== file.size) problems.push(`${path}: has ${size} bytes, where the index says ${file.size}`);
      else if (digests.get(inode) !== file.sha256) problems.push(`${path}: its SHA-256 is not the one in the index`);
    } catch (error) {
      problems.push(`${path}: ${isAbsent(error) ? "is missing" : reasonOf(error)}`);
    }
  }
  return problems;
}
