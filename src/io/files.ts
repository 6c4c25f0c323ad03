import { existsSync, mkdirSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { at, errorCode, failureAt } from "../base/errors.js";

export function isAbsent(error: unknown): boolean {
  return errorCode(error) === "ENOENT" || errorCode(error) === "ENOTDIR";
}

/** The file's bytes, or undefined if there is no such file. */
export function readIfPresent(path: string): Buffer | undefined {
  try {
    return readFileSync(path);
  } catch (error) {
    if (isAbsent(error)) return undefined;
    throw failureAt(path, error);
  }
}

/** Zero if there is no such file. */
export function sizeOf(path: string): number {
  try {
    return statSync(path).size;
  } catch (error) {
    if (isAbsent(error)) return 0;
    throw failureAt(path, error);
  }
}

/** Replaces a file in one step, so that no reader and no later run meets half of it. */
export function writeAtomically(path: string, bytes: Uint8Array | string): void {
  replaceAtomically(path, (partial) => writeFileSync(partial, bytes));
}

export const partialPath = (path: string): string => `${path}.${process.pid}.partial`;

/** `make` writes or completes the file `partial`, which then takes the place of `path`, or is removed on a failure. */
export function replaceAtomically(path: string, make: (partial: string) => void, partial = partialPath(path)): void {
  at(path, () => {
    for (const folder of new Set([dirname(partial), dirname(path)]))
      if (!existsSync(folder)) mkdirSync(folder, { recursive: true });
    try {
      make(partial);
      renameSync(partial, path);
    } catch (error) {
      rmSync(partial, { force: true });
      throw error;
    }
  });
}
