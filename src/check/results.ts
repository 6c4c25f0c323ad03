import type { JsonType } from "../schema/types.js";
import type { Position } from "../yaml/documents.js";
import type { ProblemCode } from "./problem.js";

/** A resource, as far as its manifest names it. */
export interface ResourceName {
  apiVersion?: string;
  kind?: string;
  name?: string;
  namespace?: string;
}

export interface RelatedPlace extends Position {
  file: string;
  path: string;
}

export interface Finding extends Position, ResourceName {
  file: string;
  /** Such as `spec.containers[0].image`; empty for the manifest as a whole. */
  path: string;
  code: ProblemCode;
  message: string;
  /** For `wrong-type`, the types that are taken. */
  expected?: readonly JsonType[];
  /** In a span, the steps at which it holds. */
  releases?: string[];
  /** The clusters in which it holds, if the same resource goes to others too. */
  clusters?: string[];
  /** The other values that this one was compared with. The message names them too. */
  related?: RelatedPlace[];
  /** The text of its line, if that was asked for. */
  sourceLine?: string | undefined;
}

export interface ResourceResult extends Position, ResourceName {
  type: "resource";
  file: string;
  status: "valid" | "invalid" | "waived";
  findings: Finding[];
  /** What the server would warn of, and accept. */
  warnings: Finding[];
  /** Rules that could not be evaluated. They neither pass nor fail the resource. */
  unchecked: Finding[];
  /** What the configuration says to ignore. */
  ignored?: Finding[];
  /** In a span, the first step that rejects it. */
  breaksAt?: string;
}

/** A kustomization or a chart, or a part of one, whose resources could not be had. */
export interface Unrendered extends Finding {
  type: "unrendered";
  isIgnored?: boolean;
}

/** A release, an application or a set that is deployed, and whose resources cannot be known here. It is no mistake. */
export interface Unseen extends Position, ResourceName {
  type: "unseen";
  file: string;
  /** "remote" is what `--allow-remote` would fetch, "variable" needs `--var`, and "cluster" what only a cluster has. */
  reason: "remote" | "variable" | "plugin" | "cluster" | "other-repository" | "unsupported";
  /** Why, such as "its chart is not downloaded". The report adds the remedy that goes with `reason`. */
  message: string;
}

/** The values are JSON, cut short or masked. One is absent where the field is. */
export interface ChangedField {
  path: string;
  before?: string | undefined;
  after?: string | undefined;
}

/** How a resource differs from the base. The place of one that is removed is in the base. */
export interface Change extends Position, ResourceName {
  type: "change";
  action: "added" | "changed" | "removed";
  file: string;
  cluster?: string | undefined;
  fields: ChangedField[];
  warnings: Finding[];
  ignored?: Finding[];
}

/** A part of the base that could not be read or rendered, so that its resources count as new. */
export interface Uncompared {
  type: "uncompared";
  file: string;
  message: string;
}

export type Result =
  | ResourceResult
  | Unrendered
  | Unseen
  | Change
  | Uncompared
  /** A file that holds no manifests. */
  | { type: "skipped"; file: string }
  | { type: "unreadable"; message: string; input?: string };

export type Counts = Record<
  | "resources"
  | ResourceResult["status"]
  | "warnings"
  | "unchecked"
  | "ignored"
  | "unrendered"
  | "unseen"
  | "uncompared"
  | "skipped"
  | "unreadable",
  number
>;

export const noCounts = (): Counts => ({
  resources: 0,
  valid: 0,
  invalid: 0,
  waived: 0,
  warnings: 0,
  unchecked: 0,
  ignored: 0,
  unrendered: 0,
  unseen: 0,
  uncompared: 0,
  skipped: 0,
  unreadable: 0,
});

export function addToCounts(counts: Counts, result: Result): void {
  if (result.type !== "resource" && result.type !== "change") {
    counts[result.type === "unrendered" && result.isIgnored ? "ignored" : result.type]++;
    return;
  }
  counts.warnings += result.warnings.length;
  counts.ignored += result.ignored?.length ?? 0;
  if (result.type === "change") return;
  counts.resources++;
  counts[result.status]++;
  counts.unchecked += result.unchecked.length;
}
