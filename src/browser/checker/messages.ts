import type { ResourceResult } from "../../check/results.js";

// What the page and its worker say to each other.

export interface CheckRequest {
  /** The site's URL, with a slash at its end. */
  site: string;
  text: string;
  /** The collections to check against in turn. */
  steps: string[];
  /** The collections whose kinds are added. */
  added: string[];
}

export type CheckAnswer = { results: ResourceResult[] } | { error: string };
