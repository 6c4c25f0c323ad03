import { sha256 } from "../base/digest.js";
import { Failure } from "../base/errors.js";
import type { Log } from "../base/log.js";
import { indexPath } from "../model/indexes.js";
import type { Change, Write } from "./change.js";
import type { Holdings } from "./holdings.js";
import { inParallel } from "./in-parallel.js";
import { removeRecord, type Written, writeRecord } from "./journal.js";
import type { CheckLease } from "./lease.js";
import type { Offer } from "./offer.js";
import type { Plan } from "./plan.js";
import type { Store } from "./stores/store.js";

export interface Totals {
  uploaded: number;
  uploadedBytes: number;
  copied: number;
  deleted: number;
}

export const noTotals = (): Totals => ({ uploaded: 0, uploadedBytes: 0, copied: 0, deleted: 0 });

/** Carries out a plan in the order that keeps every index true: schemas, indexes, the root index, deletions. */
export class PlanRunner {
  private readonly totals = noTotals();
  /** Whether each source of a copy holds what the plan thinks it does. */
  private readonly soundSources = new Map<string, Promise<boolean>>();

  constructor(
    private readonly store: Store,
    private readonly holdings: Holdings,
    private readonly offer: Offer,
    private readonly checkLease: CheckLease,
    private readonly log: Log,
  ) {}

  async apply({ changes, topFiles, prunes }: Plan): Promise<Totals> {
    for (const path of this.holdings.debris) if (path.endsWith(".partial")) await this.store.remove(path);
    for (const [position, change] of changes.entries()) {
      await this.writeFiles(change, prunes);
      if (change.writes.length > 0) this.log.progress(`[${position + 1}/${changes.length}] ${change.name}`);
    }
    await inParallel(changes, async ({ name, index }) => index && this.upload(indexPath(name), index));
    for (const { path, bytes } of topFiles) await this.upload(path, bytes);
    if (prunes) for (const change of changes) await this.deleteLeftovers(change);
    await inParallel(changes, (change) => this.closeRecords(change, prunes));
    return this.totals;
  }

  private async writeFiles({ name, writes, index, earlier, leftovers }: Change, prunes: boolean): Promise<void> {
    if (writes.length === 0 && !index && !(prunes && leftovers.length > 0)) return;
    const newIndex = index ? [{ path: indexPath(name), sha256: sha256(index) }] : [];
    this.checkLease();
    await writeRecord(this.store, "unfinished", name, [...earlier, ...writes, ...newIndex]);
    const firsts = writes.filter(({ from }) => from === undefined);
    await inParallel(firsts, (write) => this.uploadContent(write));
    for (const { path } of firsts) this.soundSources.set(path, Promise.resolve(true));
    await inParallel(writes, async (write) => write.from !== undefined && this.copy(write.from, write));
  }

  private async copy(from: string, write: Write): Promise<void> {
    const isSound = this.soundSources.get(from) ?? this.store.digestOf(from).then((digest) => digest === write.sha256);
    this.soundSources.set(from, isSound);
    if (!(await isSound)) return this.uploadContent(write);
    this.checkLease();
    await this.store.copy(from, write.path, write.sha256);
    this.totals.copied++;
  }

  /** An alias of a release that only the target has gets its content from there. */
  private async uploadContent({ path, sha256: digest, from }: Write): Promise<void> {
    const offered = await this.offer.load(digest);
    const bytes = offered ?? (from === undefined ? undefined : await this.store.read(from));
    if (!bytes || (!offered && sha256(bytes) !== digest))
      throw new Failure(this.store.locate(from ?? path), "is missing or damaged; publish its release with --repair");
    await this.upload(path, bytes, digest);
  }

  private async upload(path: string, bytes: Buffer, digest = sha256(bytes)): Promise<void> {
    this.checkLease();
    await this.store.write(path, bytes, digest);
    this.totals.uploaded++;
    this.totals.uploadedBytes += bytes.length;
  }

  /** The index goes first, so that it never names a missing file. */
  private async deleteLeftovers({ name, leftovers }: Change): Promise<void> {
    const ours = new Set(leftovers.map(keyOf));
    const paths = new Set(leftovers.map(({ path }) => path));
    const deleteIfOurs = async (path: string): Promise<void> => {
      if (!ours.has(keyOf({ path, sha256: (await this.store.digestOf(path)) ?? "" }))) return;
      this.checkLease();
      await this.store.remove(path);
      this.totals.deleted++;
    };
    if (paths.delete(indexPath(name))) await deleteIfOurs(indexPath(name));
    await inParallel([...paths], deleteIfOurs);
  }

  private async closeRecords({ name, leftovers }: Change, prunes: boolean): Promise<void> {
    this.checkLease();
    if (!prunes && leftovers.length > 0) await writeRecord(this.store, "leftovers", name, leftovers);
    else if (this.holdings.withLeftovers.has(name)) await removeRecord(this.store, "leftovers", name);
    await removeRecord(this.store, "unfinished", name);
  }
}

const keyOf = ({ path, sha256: digest }: Written): string => `${path} ${digest}`;
