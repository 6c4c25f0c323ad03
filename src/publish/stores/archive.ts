import { createHash } from "node:crypto";
import { createWriteStream, mkdirSync, renameSync, rmSync } from "node:fs";
import { basename, dirname } from "node:path";
import { pipeline } from "node:stream/promises";
import { createGzip } from "node:zlib";
import { type Pack, pack } from "tar-stream";
import { sha256 } from "../../base/digest.js";
import { at, failureAt } from "../../base/errors.js";
import { writeAtomically } from "../../io/files.js";
import { BROWSER_PAGE, type CollectionIndex, filesOf, indexPath, ROOT_INDEX } from "../../model/indexes.js";
import { encodeIndex } from "../../site/layout.js";
import { emptyRootIndex, withLifecycle } from "../../site/root-index.js";
import { noTotals } from "../apply.js";
import type { Offer } from "../offer.js";
import { contentsOf, mergedRoot, wantedIndex } from "../plan.js";
import type { PublishReport } from "../report.js";

/** Nothing of the machine, the user or the day goes in, so the same site gives the same bytes. */
const HEADER = { mode: 0o644, uid: 0, gid: 0, mtime: new Date(Date.UTC(2000, 0, 1)) };

/** A content's first path holds it, and the others are hard links to that. */
type Member = { path: string; bytes: Buffer } | { path: string; linkTo: string };

/** Replaces the archive at `path` with one of the whole offer, and writes its checksum beside it. */
export async function publishArchive(path: string, offer: Offer, dryRun: boolean): Promise<PublishReport> {
  const report: PublishReport = { ...noTotals(), changes: [], leftovers: 0 };
  const members = counted(membersOf(offer, report), report);
  if (dryRun) {
    for await (const _member of members);
    return report;
  }
  const partial = `${path}.${process.pid}.partial`;
  at(path, () => mkdirSync(dirname(path), { recursive: true }));
  try {
    const { digest, size } = await writeArchive(partial, members);
    renameSync(partial, path);
    writeAtomically(`${path}.sha256`, `${digest}  ${basename(path)}\n`);
    return { ...report, size };
  } catch (error) {
    rmSync(partial, { force: true });
    throw failureAt(path, error);
  }
}

async function* membersOf(offer: Offer, report: PublishReport): AsyncGenerator<Member> {
  const indexOf = (name: string): Promise<CollectionIndex> => offer.index(name);
  const root = await withLifecycle(await mergedRoot(emptyRootIndex(), offer), indexOf);
  const firstPaths = new Map<string, string>();
  const checksums: Buffer[] = [];
  const whole = (path: string, bytes: Buffer): Member => {
    checksums.push(Buffer.from(`${sha256(bytes)}  ${path}\n`));
    return { path, bytes };
  };
  for (const name of contentsOf(root).keys()) {
    const index = (await wantedIndex(root, name, indexOf)) as CollectionIndex;
    const files = filesOf(index);
    for (const { path, sha256: digest } of files) {
      const linkTo = firstPaths.get(digest);
      firstPaths.set(digest, linkTo ?? path);
      yield linkTo ? { path, linkTo } : { path, bytes: (await offer.load(digest)) as Buffer };
    }
    checksums.push(Buffer.from(files.map((file) => `${file.sha256}  ${file.path}\n`).join("")));
    yield whole(indexPath(name), encodeIndex(index));
    report.changes.push({ name, status: "added", aliasOf: index.aliasOf, files: files.length });
  }
  yield whole(BROWSER_PAGE, await offer.page());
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
