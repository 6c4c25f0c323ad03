import type { ResourceResult } from "../../check/results.js";

// What the page and its worker say to each other.

export interface CheckRequest {
  /** The site's URL, with a slash at its end. */
  site: string;
  text: string;
  /** The collections to check against in turn. */
  steps: string[];
  /** A collection whose kinds are added, or the steps of a project's span. */
  added: string[];
}

export interface Checked {
  results: ResourceResult[];
  /** The other collections of the site in which kinds were found. */
  used: string[];
}

export type CheckAnswer = Checked | { error: string };
