import { createHash } from "node:crypto";
import { createReadStream, createWriteStream, mkdirSync, rmSync } from "node:fs";
import { basename, dirname } from "node:path";
import { buffer } from "node:stream/consumers";
import { pipeline } from "node:stream/promises";
import { createGunzip, createGzip } from "node:zlib";
import { extract, type Pack, pack } from "tar-stream";
import { sha256 } from "../../base/digest.js";
import { at, Failure, failureAt } from "../../base/errors.js";
import { BROWSER_CHECKER } from "../../indexes/browser-files.js";
import {
  BROWSER_PAGE,
  type CollectionSummary,
  filesOf,
  indexPath,
  isCatalog,
  parseRootIndex,
  ROOT_INDEX,
} from "../../indexes/indexes.js";
import { SEARCH_INDEX } from "../../indexes/search-index.js";
import { partialPath, replaceAtomically, writeAtomically } from "../../io/files.js";
import { browserChecker, searchFile } from "../../site/browser-files.js";
import { encodeIndex } from "../../site/layout.js";
import { emptyRootIndex, namesIn } from "../../site/root-index.js";
import { findShrunken } from "../../site/shrinkage.js";
import { noTotals } from "../apply.js";
import { mergedRoot, remembering, type Wanted, wantedUnder } from "../contents.js";
import type { Destination, Publication } from "../destination.js";
import type { PublishReport } from "../report.js";
import type { Selection } from "../selection.js";

/** Nothing of the machine, the user or the day goes in, so the same site gives the same bytes. */
const HEADER = { mode: 0o644, uid: 0, gid: 0, mtime: new Date(Date.UTC(2000, 0, 1)) };

/** A content's first path holds it, and the others are hard links to that. */
type Member = { path: string; bytes: Buffer } | { path: string; linkTo: string };

/** An archive is written whole, so none of its collections is spared a build. */
export function openArchive(path: string): Destination {
  return {
    survey: async () => ({ listed: await collectionsInArchive(path), sound: [] }),
    publish: (publication) => publishArchive(path, publication),
    close() {},
  };
}

/** Replaces the archive at `path` with one of the whole selection, and writes its checksum beside it. */
async function publishArchive(path: string, settings: Publication): Promise<PublishReport> {
  const { selection, allowShrink, dryRun } = settings;
  const [shrunken] = findShrunken(
    selection.collections,
    allowShrink ? [] : await collectionsInArchive(path),
    "it",
  ).values();
  if (shrunken) throw new Failure(path, `stays as it is: ${shrunken}`);

  const report: PublishReport = { ...noTotals(), changes: [], leftovers: 0 };
  const members = counted(membersOf(selection, report), report);
  if (dryRun) {
    for await (const _member of members);
    return report;
  }
  const partial = partialPath(path);
  at(path, () => mkdirSync(dirname(path), { recursive: true }));
  const { digest, size } = await writeArchive(partial, members).catch((error) => {
    rmSync(partial, { force: true });
    throw failureAt(path, error);
  });
  replaceAtomically(path, () => {}, partial);
  writeAtomically(`${path}.sha256`, `${digest}  ${basename(path)}\n`);
  return { ...report, size };
}

/** Empty if there is no archive of a site at `path`: whatever is there is replaced. */
async function collectionsInArchive(path: string): Promise<CollectionSummary[]> {
  let collections: CollectionSummary[] = [];
  const entries = extract();
  const findRootIndex = async (): Promise<void> => {
    for await (const entry of entries) {
      if (entry.header.name === ROOT_INDEX) ({ collections } = parseRootIndex(await buffer(entry), path));
      else entry.resume();
    }
  };
  await Promise.allSettled([pipeline(createReadStream(path), createGunzip(), entries), findRootIndex()]);
  return collections;
}

async function* membersOf(selection: Selection, report: PublishReport): AsyncGenerator<Member> {
  const readIndex = remembering((name) => selection.index(name));
  const root = await mergedRoot(emptyRootIndex(), selection.collections, selection, readIndex);
  const firstPaths = new Map<string, string>();
  const checksums: Buffer[] = [];
  const whole = (path: string, bytes: Buffer): Member => {
    checksums.push(Buffer.from(`${sha256(bytes)}  ${path}\n`));
    return { path, bytes };
  };
  for (const name of namesIn(root)) {
    const { index, contents } = (await wantedUnder(name, root, readIndex)) as Wanted;
    const files = filesOf(index);
    for (const { path, sha256: digest } of files) {
      const linkTo = firstPaths.get(digest);
      firstPaths.set(digest, linkTo ?? path);
      yield linkTo
        ? { path, linkTo }
        : { path, bytes: ((await selection.load(digest)) ?? contents?.get(path)) as Buffer };
    }
    checksums.push(Buffer.from(files.map((file) => `${file.sha256}  ${file.path}\n`).join("")));
    yield whole(indexPath(name), encodeIndex(index));
    const aliasOf = isCatalog(index) ? undefined : index.aliasOf;
    report.changes.push({ name, status: "added", aliasOf, files: files.length });
  }
  yield whole(BROWSER_PAGE, selection.page());
  yield whole(BROWSER_CHECKER, browserChecker());
  yield whole(SEARCH_INDEX, await searchFile(root, readIndex));
  yield whole(ROOT_INDEX, encodeIndex(root));
  yield { path: "SHA256SUMS", bytes: Buffer.concat(checksums) };
}

async function* counted(members: AsyncIterable<Member>, report: PublishReport): AsyncGenerator<Member> {
  for await (const member of members) {
    if ("bytes" in member) {
      report.uploaded++;
      report.uploadedBytes += member.bytes.length;
    } else report.copied++;
    yield member;
  }
}

async function writeArchive(path: string, members: AsyncIterable<Member>): Promise<{ digest: string; size: number }> {
  const tar = pack();
  const hash = createHash("sha256");
  const file = createWriteStream(path);
  async function* hashed(chunks: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
    for await (const chunk of chunks) {
      hash.update(chunk);
      yield chunk;
    }
  }
  await Promise.all([pipeline(tar, createGzip(), hashed, file), fill(tar, members)]);
  return { digest: hash.digest("hex"), size: file.bytesWritten };
}

async function fill(tar: Pack, members: AsyncIterable<Member>): Promise<void> {
  try {
    for await (const member of members) {
      const link = "linkTo" in member && { type: "link" as const, linkname: member.linkTo };
      const bytes = "bytes" in member ? member.bytes : Buffer.alloc(0);
      await new Promise<void>((resolve, reject) => {
        const done = (error?: Error | null): void => (error ? reject(error) : resolve());
        tar.entry({ ...HEADER, name: member.path, ...link }, bytes, done).on("error", reject);
      });
    }
    tar.finalize();
  } catch (error) {
    // The pipeline reports it, unless it has a fault of its own, which is then the cause.
    tar.destroy(error as Error);
  }
}
