import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";

const root = mkdtempSync(join(tmpdir(), "kubeschemas-"));

export const removeScratch = (): void => rmSync(root, { recursive: true, force: true });
process.once("exit", removeScratch);

/** A new folder that lasts as long as the process. An object among `files` is written as JSON. */
export function scratch(files: Record<string, unknown> = {}): string {
  const folder = mkdtempSync(join(root, "s-"));
  for (const [path, content] of Object.entries(files)) {
    const isRaw = typeof content === "string" || content instanceof Uint8Array;
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), isRaw ? content : JSON.stringify(content));
  }
  return folder;
}
