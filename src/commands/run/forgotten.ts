import { familyOf, pickAll } from "../../api/versions.js";
import { failed, type Outcome } from "../../generate/collection.js";
import type { SurveyedTarget } from "./targets.js";

/** What the sources say that a pipeline's selection of versions stands for. */
export interface Resolved {
  selection: readonly string[];
  names: readonly string[];
  failures: readonly Outcome[];
}

/**
 * Applies the selection to the published versions as well as the listed ones. So a version leaves a target only when
 * the selection has moved on, never because its source answered with a part of its tags.
 */
export function withPublished({ selection, names }: Resolved, targets: readonly SurveyedTarget[]): string[] {
  const published = targets.flatMap(({ listed }) => listed.map(({ name }) => name));
  return [...pickAll(selection, [...new Set([...names, ...published])])];
}

/** One failure for each source that no longer lists some of `wanted`, unless its list has failed outright. */
export function forgottenFailures(wanted: readonly string[], { names, failures }: Resolved): Outcome[] {
  const [listed, failedFamilies] = [new Set(names), new Set(failures.map(familyOfFailure))];
  const forgotten = wanted.filter((name) => !listed.has(name) && !failedFamilies.has(familyOf(name)));
  return [...new Set(forgotten.map(familyOf))].map((family) => {
    const versions = forgotten.filter((name) => familyOf(name) === family);
    const remedy = "what is published stays, until remove takes it out or --allow-shrink lets it be pruned";
    return failed(versions.join(", "), new Error(`not listed by the source any more; ${remedy}`));
  });
}

/** A failure is named by a collection, a selector, or several of one family with commas between. */
export const familyOfFailure = ({ name }: Outcome): string => familyOf(name.split(",", 1)[0] ?? name);
