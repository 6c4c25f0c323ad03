import { pick, pickAll } from "../api/versions.js";
import { Failure, UsageError } from "../base/errors.js";
import { noSuchCollection, versionSelector } from "./find-collection.js";

/** The names that `selection` picks in `place`. Each of its items must pick something. */
export function requireSelection(selection: readonly string[], names: readonly string[], place: string): Set<string> {
  const wrong = selection.find((text) => pick(text, names).length === 0);
  if (wrong === undefined) return pickAll(selection, names);
  if (versionSelector(wrong)) throw new Failure(place, noSuchCollection(wrong, names));
  throw new UsageError(`${place}: ${noSuchCollection(wrong, names)}`);
}
