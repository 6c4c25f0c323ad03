import type { ResourceResult } from "../../check/results.js";
import type { NamedText } from "./files.js";

// What the page and its worker say to each other.

export interface Targets {
  /** The collections to check against in turn. */
  steps: string[];
  /** Those whose kinds are added. Each item is one collection, or the steps of a project's span. */
  added: string[][];
  gates: "default" | "all";
}

export interface CheckRequest extends Targets {
  /** The site's URL, with a slash at its end. */
  site: string;
  files: NamedText[];
}

export interface Checked {
  results: ResourceResult[];
  /** The other collections of the site in which kinds were found. */
  used: string[];
}

export type CheckAnswer = Checked | { error: string };
