import { randomUUID } from "node:crypto";
import { constants, copyFileSync, existsSync, readdirSync, rmdirSync, rmSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { setImmediate as nextTurn } from "node:timers/promises";
import { sha256 } from "../../base/digest.js";
import { at } from "../../base/errors.js";
import { readIfPresent, replaceAtomically, sizeOf } from "../../io/files.js";
import { type Listed, STATE_FOLDER, STATIC_HOST_FILES, type Store } from "./store.js";

/** A folder for a static host: plain files, with no links. */
export class Folder implements Store {
  readonly hostFiles = STATIC_HOST_FILES;

  constructor(private readonly folder: string) {}

  locate(path: string): string {
    return join(this.folder, path);
  }

  read(path: string): Promise<Buffer | undefined> {
    return this.attempt(path, readIfPresent);
  }

  list(folder: string): Promise<Listed[]> {
    return this.attempt(folder, (place) =>
      (existsSync(place) ? readdirSync(place, { recursive: true, encoding: "utf8" }) : []).flatMap((name) => {
        const stats = statSync(join(place, name), { throwIfNoEntry: false });
        return stats?.isFile() ? [{ path: `${folder}/${name.replaceAll("\\", "/")}`, modified: stats.mtimeMs }] : [];
      }),
    );
  }

  topFolders(): Promise<string[]> {
    return this.attempt("", (place) => {
      const entries = existsSync(place) ? readdirSync(place, { withFileTypes: true }) : [];
      return entries.filter((entry) => entry.isDirectory()).map(({ name }) => name);
    });
  }

  hasContent(path: string): Promise<boolean> {
    return this.attempt(path, (file) => sizeOf(file) > 0);
  }

  async digestOf(path: string): Promise<string | undefined> {
    const bytes = await this.read(path);
    return bytes && sha256(bytes);
  }

  write(path: string, bytes: Buffer): Promise<void> {
    return this.replace(path, (partial) => writeFileSync(partial, bytes));
  }

  copy(from: string, to: string): Promise<void> {
    return this.replace(to, (partial) => copyFileSync(this.locate(from), partial, constants.COPYFILE_FICLONE));
  }

  remove(path: string): Promise<void> {
    return this.attempt(path, (file) => {
      rmSync(file, { force: true });
      if (!path.startsWith(STATE_FOLDER)) this.removeEmptyFolders(dirname(path));
    });
  }

  close(): void {
    this.removeEmptyFolders(STATE_FOLDER);
  }

  /** Half-written files lie in the state folder, where the next publish clears them away. */
  private replace(path: string, make: (partial: string) => void): Promise<void> {
    const partial = this.locate(`${STATE_FOLDER}/${randomUUID()}.partial`);
    return this.attempt(path, (file) => replaceAtomically(file, make, partial));
  }

  private removeEmptyFolders(path: string): void {
    try {
      for (let folder = path; folder !== "."; folder = dirname(folder)) rmdirSync(this.locate(folder));
    } catch {
      // It holds something else.
    }
  }

  /** Gives timers a turn first, so that the lock's heartbeat goes on. */
  private async attempt<T>(path: string, work: (file: string) => T): Promise<T> {
    await nextTurn();
    return at(this.locate(path), () => work(this.locate(path)));
  }
}
