import { plural } from "../base/text.js";
import type { Outcome } from "../generate/collection.js";
import { fail, print } from "./terminal.js";

/** Above this many collections, a count says more than a list. */
const LISTED = 10;

export function reportOutcomes(outcomes: readonly Outcome[], site: string): void {
  for (const outcome of outcomes) {
    if (outcome.status === "failed") fail(outcome.error);
    else if (outcomes.length <= LISTED)
      print(`${outcome.name}: ${plural(outcome.kinds, "kind")}, ${outcome.status}, in ${site}`);
  }
  if (outcomes.length <= LISTED) return;
  const count = (status: Outcome["status"]): string =>
    `${outcomes.filter((outcome) => outcome.status === status).length} ${status}`;
  print(`${site}: ${count("added")}, ${count("changed")}, ${count("unchanged")}, ${count("failed")}`);
}
