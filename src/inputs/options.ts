import type { Boundary } from "../io/boundary.js";

/** A manifest that is in no file. */
export interface InMemory {
  /** What a finding gives as its `file`. */
  name?: string;
  /** YAML or JSON text, or one object. */
  content: string | object;
}

/** What to read. `validate/options.ts` resolves these. */
export interface InputOptions {
  /** Files, folders, URLs and "-". */
  paths: readonly string[];
  manifests: readonly InMemory[];
  /** Whether a file or a folder is left out. */
  isExcluded(path: string): boolean;
  /** Skips what is no manifest in named files too, and not only in folders. */
  skipOtherFiles: boolean;
  /** What links, and the files themselves, may lead to. */
  boundary: Boundary;
}
