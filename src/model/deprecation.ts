import type { Gvk } from "./types.js";

/** Whether a kind's description calls the kind itself deprecated. Specs have no field for it. */
export function callsItselfDeprecated(_gvk: Gvk, description = ""): boolean {
  return /\bDEPRECATED\b|\bDeprecated(?::| in)/.test(description);
}
