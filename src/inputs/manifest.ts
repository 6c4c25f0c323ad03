import type { FieldPath } from "../base/path.js";
import type { Finding, Result, Unrendered } from "../check/results.js";
import type { Position, YamlDocument } from "../yaml/documents.js";

export interface Place extends Position {
  file: string;
}

/** A resource on its way to the checker. */
export interface Manifest {
  type: "manifest";
  document: YamlDocument;
  /** Resources of one scope go to one cluster together, so each needs an identity of its own. */
  scope: string;
  /** Values that only a deploy knows: unset variables, and what is encrypted. */
  unknown?: readonly FieldPath[];
  /** Picks the findings that a deploy may not meet. */
  excuses?(finding: Finding): boolean;
}

/** What reading the inputs gives: resources to check, and results that need no check. */
export type Item = Manifest | Result;

/** The items of one input, or of a whole repository. */
export interface Batch {
  items: Iterable<Item>;
  /** The lines of a file that a finding among them may name. */
  linesOf(file: string): readonly string[];
}

export function unrendered(place: Place, message: string): Unrendered {
  return { type: "unrendered", ...place, path: "", code: "unrendered", message };
}

export const linesOf = (text: string): string[] => text.split(/\r\n?|\n/);
