import { type FieldPath, formatPath, valueAt } from "../../base/path.js";
import type { Matcher } from "../../schema/matcher.js";
import type { Problem } from "../problem.js";
import { explain } from "./explain.js";
import type { Mistake } from "./spot.js";

/** The problems of a value, one for each mistake that its author made. */
export const checkSchema = (matcher: Matcher, value: unknown): Problem[] =>
  findMistakes(matcher, value).map(withoutGuess);

export const withoutGuess = ({ path, code, message }: Mistake): Problem => ({ path, code, message });

/** The same, with a guess at what was meant where there is one. */
export function findMistakes(matcher: Matcher, value: unknown): Mistake[] {
  if (matcher.accepts(matcher.root, value)) return [];
  const mistakesIn = (each: unknown): Mistake[] => explain({ matcher, schema: matcher.root, value: each, path: [] });
  const mistakes = mistakesIn(value);

  // A misspelt `image` is also a missing one. What goes away once the guesses are applied was only a consequence.
  const guesses = mistakes.filter(hasGuess);
  const remaining = new Set((guesses.length > 0 ? mistakesIn(withGuesses(value, guesses)) : mistakes).map(fingerprint));
  const causes = mistakes.filter((mistake) => hasGuess(mistake) || remaining.has(fingerprint(mistake)));
  return onePerValue(causes);
}

const hasGuess = ({ movedTo, meant }: Mistake): boolean => movedTo !== undefined || meant !== undefined;

const fingerprint = ({ path, message }: Problem): string => `${formatPath(path)} ${message}`;

/** A copy of a manifest as its author probably meant it. */
function withGuesses(value: unknown, guesses: readonly Mistake[]): unknown {
  const top = { value: structuredClone(value) };
  for (const { path, movedTo, meant } of guesses) {
    const old = valueAt(top.value, path);
    put(top, ["value", ...path], structuredClone(meant));
    if (movedTo) put(top, ["value", ...movedTo], old);
  }
  return top.value;
}

/** Makes the maps on the way if they are missing. Undefined removes the field. */
function put(container: object, [key = "", ...rest]: FieldPath, value: unknown): void {
  const present = valueAt(container, [key]);
  const next = rest.length === 0 ? value : typeof present === "object" && present !== null ? present : {};
  // Not an assignment, since the key may be __proto__.
  if (next === undefined) Reflect.deleteProperty(container, key);
  else Object.defineProperty(container, key, { value: next, enumerable: true, writable: true, configurable: true });
  if (rest.length > 0) put(next as object, rest, value);
}

/** A value's own fault comes before the conditions that it breaks. A key's fault is another than its value's. */
function onePerValue(mistakes: readonly Mistake[]): Mistake[] {
  const faulty = new Set(mistakes.filter(({ code }) => code !== "condition").map(({ path }) => formatPath(path)));
  const seen = new Set<string>();
  return mistakes.filter(({ path, code, message }) => {
    const spot = formatPath(path);
    const key = `${spot} ${code === "bad-key" ? code : code === "condition" ? message : ""}`;
    const isNew = !seen.has(key) && !(code === "condition" && faulty.has(spot));
    seen.add(key);
    return isNew;
  });
}
