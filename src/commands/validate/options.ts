import type { SiteSettings } from "./steps.js";

/** A manifest that is in no file. */
export interface InMemory {
  /** What a finding gives as its `file`. */
  name?: string;
  /** YAML or JSON text, or one object. */
  content: string | object;
}

/** Findings to leave out. Each member that is given must match. */
export interface IgnoreRule {
  /** A glob, as for `exclude`. */
  file?: string;
  /** A kind or a group, as for `waive`. */
  kind?: string;
  name?: string;
  /** A field with all that is within it, such as `spec.containers[*].image`. */
  field?: string;
  code?: string;
  reason?: string;
  /** Where the rule is written, to name it if it matches nothing. */
  origin?: string;
}

export interface ValidateOptions extends SiteSettings {
  /** Files, folders, URLs and "-". */
  paths?: readonly string[];
  manifests?: readonly InMemory[];
  /** Templates of further places that have schemas, as kubeconform takes them. */
  schemaLocations?: readonly string[];
  /** False lets unknown fields and repeated keys through. */
  strict?: boolean;
  /** Kinds or groups that may have no schema. */
  waive?: readonly string[];
  /** Waives every kind that a CRD may define. */
  ignoreMissingSchemas?: boolean;
  /** Globs for the files and folders to leave out. */
  exclude?: readonly string[];
  ignore?: readonly IgnoreRule[];
  /** The folder that a glob may also be written from, besides the working one. */
  root?: string;
  /** Skips what is no manifest in named files too, and not only in folders. */
  skipOtherFiles?: boolean;
  /** Checks what Kustomize, Helm and Flux make of the files. */
  gitops?: boolean;
  /** With `gitops`, values for `${NAME}`. They take precedence over those of the repository. */
  variables?: Readonly<Record<string, string>>;
  /** With `gitops`, lets Kustomize and Helm download bases and charts. */
  allowRemote?: boolean;
  /** With `gitops`, lets Kustomize run plugins, which may be any program. */
  allowPlugins?: boolean;
  /** Gives each finding its `sourceLine`. */
  sourceLines?: boolean;
  /** Hears of each kustomization and chart as its turn comes. */
  onRender?(path: string): void;
}
