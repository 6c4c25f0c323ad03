/** A manifest that is in no file. */
export interface InMemory {
  /** What a finding gives as its `file`. */
  name?: string;
  /** YAML or JSON text, or one object. */
  content: string | object;
}

export interface InputOptions {
  /** Files, folders, URLs and "-". */
  paths?: readonly string[];
  manifests?: readonly InMemory[];
  /** Globs for the files and folders to leave out. */
  exclude?: readonly string[];
  /** The folder that a glob may also be written from, besides the working one. */
  root?: string;
  /** Skips what is no manifest in named files too, and not only in folders. */
  skipOtherFiles?: boolean;
  /** The site's folder, which holds no inputs. */
  site: string;
}
