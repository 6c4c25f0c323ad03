import type { SiteSettings } from "../generate/steps.js";
import type { GitopsOptions } from "../gitops/options.js";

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

export interface ValidateOptions extends SiteSettings, GitopsOptions {
  /** Templates of further places that have schemas, as kubeconform takes them. */
  schemaLocations?: readonly string[];
  /** False lets unknown fields and repeated keys through. */
  strict?: boolean;
  /** Kinds or groups that may have no schema. */
  waive?: readonly string[];
  /** Waives every kind that a CRD may define. */
  ignoreMissingSchemas?: boolean;
  ignore?: readonly IgnoreRule[];
  /** Checks what Kustomize, Helm and Flux make of the files. */
  gitops?: boolean;
  /** Gives each finding its `sourceLine`. */
  sourceLines?: boolean;
}
