import { sha256 } from "../base/digest.js";
import type { Log } from "../base/log.js";
import { indexPath } from "../indexes/indexes.js";
import { type Change, missingSource, type Write } from "./change.js";
import { isAsWritten, removeRecord, writeRecord } from "./journal.js";
import type { CheckLease } from "./lease.js";
import type { Plan } from "./plan.js";
import type { Selection } from "./selection.js";
import { inParallel, type Store } from "./stores/store.js";
import type { TargetState } from "./target-state.js";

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
    private readonly state: TargetState,
    private readonly selection: Selection,
    private readonly checkLease: CheckLease,
    private readonly log: Log,
  ) {}

  async apply({ changes, topFiles, deletes }: Plan): Promise<Totals> {
    for (const path of this.state.temporaryFiles) if (path.endsWith(".partial")) await this.store.remove(path);
    for (const [position, change] of changes.entries()) {
      await this.writeFiles(change, deletes);
      if (change.writes.length > 0) this.log.progress(`[${position + 1}/${changes.length}] ${change.name}`);
    }
    await inParallel(changes, async ({ name, index }) => {
      if (index) await this.upload(indexPath(name), index);
    });
    for (const { path, bytes } of topFiles) await this.upload(path, bytes);
    if (deletes) for (const change of changes) await this.deleteLeftovers(change);
    await inParallel(changes, (change) => this.closeRecords(change, deletes));
    return this.totals;
  }

  private async writeFiles({ name, writes, index, earlier, leftovers }: Change, deletes: boolean): Promise<void> {
    const willDelete = deletes && leftovers.length > 0;
    if (writes.length === 0 && !index && !willDelete) return;
    const newIndex = index ? [{ path: indexPath(name), sha256: sha256(index) }] : [];
    this.checkLease();
    await writeRecord(this.store, "unfinished", name, [...earlier, ...writes, ...newIndex]);
    const firsts = writes.filter(({ from }) => from === undefined);
    await inParallel(firsts, (write) => this.uploadContent(write));
    for (const { path } of firsts) this.soundSources.set(path, Promise.resolve(true));
    await inParallel(writes, async (write) => {
      if (write.from !== undefined) await this.copy(write.from, write);
    });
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
  private async uploadContent({ path, sha256: digest, from, bytes }: Write): Promise<void> {
    const local = bytes ?? (await this.selection.load(digest));
    if (local) return this.upload(path, local, digest);
    const published = from === undefined ? undefined : await this.store.read(from);
    if (published && sha256(published) === digest) return this.upload(path, published, digest);
    throw missingSource(this.store.locate(from ?? path));
  }

  private async upload(path: string, bytes: Buffer, digest = sha256(bytes)): Promise<void> {
    this.checkLease();
    await this.store.write(path, bytes, digest);
    this.totals.uploaded++;
    this.totals.uploadedBytes += bytes.length;
  }

  /** The index goes first, so that it never names a missing file. */
  private async deleteLeftovers({ name, leftovers }: Change): Promise<void> {
    const isOurs = isAsWritten(leftovers);
    const paths = new Set(leftovers.map(({ path }) => path));
    const deleteIfOurs = async (path: string): Promise<void> => {
      if (!isOurs(path, await this.store.digestOf(path))) return;
      this.checkLease();
      await this.store.remove(path);
      this.totals.deleted++;
    };
    if (paths.delete(indexPath(name))) await deleteIfOurs(indexPath(name));
    await inParallel([...paths], deleteIfOurs);
  }

  private async closeRecords({ name, leftovers }: Change, deletes: boolean): Promise<void> {
    this.checkLease();
    if (!deletes && leftovers.length > 0) await writeRecord(this.store, "leftovers", name, leftovers);
    else if (this.state.withLeftovers.has(name)) await removeRecord(this.store, "leftovers", name);
    await removeRecord(this.store, "unfinished", name);
  }
}
