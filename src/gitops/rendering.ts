import { cpSync, existsSync, mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { availableParallelism, tmpdir } from "node:os";
import { basename, dirname, join, parse } from "node:path";
import pLimit from "p-limit";
import type { Item } from "../inputs/manifest.js";
import type { Repository, Traced } from "./repository.js";

/** What every build and rendering of a run shares. */
export interface RenderSettings {
  repository: Repository;
  allowRemote: boolean;
  allowPlugins: boolean;
  /** What a chart sees as `.Capabilities`. */
  kubeVersion: string | undefined;
  apiVersions: readonly string[];
  onRender(path: string): void;
}

/** What came of a kustomization or a chart. */
export interface Rendered {
  documents: Traced[];
  /** Resources that had to be taken without the patches that may complete them. */
  partial: Traced[];
  problems: Item[];
  /** The files and folders that it accounts for. */
  used: string[];
  hasFailed?: boolean;
}

const limit = pLimit(availableParallelism());

/** Runs `work` when a core is free. Programs run on copies in its folder, so none can write to the repository. */
export function inScratchFolder<T>(work: (folder: string) => Promise<T>): Promise<T> {
  return limit(async () => {
    const folder = mkdtempSync(join(realpathSync(tmpdir()), "kubeschemas-"));
    try {
      return await work(folder);
    } finally {
      rmSync(folder, { recursive: true, force: true });
    }
  });
}

export const NEEDS_REMOTE = "is remote; --allow-remote fetches it";

/** Where a file's copy goes. The whole path is kept, so that one file still finds another by `../`. */
export const copyPathOf = (scratch: string, path: string): string => join(scratch, path.slice(parse(path).root.length));

export function writeCopy(path: string, content: string | Uint8Array): void {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, content);
}

export function copyFolder(from: string, to: string): void {
  cpSync(from, to, {
    recursive: true,
    dereference: true,
    filter: (path) => basename(path) !== ".git" && existsSync(path),
  });
}
