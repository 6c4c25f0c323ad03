import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { at } from "../base/errors.js";

/** Runs `work` in a new folder, which is removed afterwards. Its path has no links, as programs will print it. */
export async function inTemporaryFolder<T>(work: (folder: string) => Promise<T>): Promise<T> {
  const folder = at(tmpdir(), () => mkdtempSync(join(realpathSync(tmpdir()), "kubeschemas-")));
  try {
    return await work(folder);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
