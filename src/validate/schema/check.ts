import { isRecord } from "../../json.js";
import { type FieldPath, formatPath, member, type Problem } from "../problem.js";
import { explain } from "./explain.js";
import type { Matcher } from "./matcher.js";
import type { Mistake } from "./place.js";

/** The problems of a value, one for each mistake that its author made. */
export function checkSchema(matcher: Matcher, value: unknown): Problem[] {
  if (matcher.accepts(matcher.root, value)) return [];
  const mistakesIn = (each: unknown): Mistake[] => explain({ matcher, schema: matcher.root, value: each, path: [] });
  const mistakes = mistakesIn(value);

  // A misspelt `image` is also a missing one. What goes away once the guesses are applied was only a consequence.
  const guesses = mistakes.filter(hasGuess);
  const remaining = new Set(
    (guesses.length > 0 ? mistakesIn(guesses.reduce(applyGuess, value)) : mistakes).map(fingerprint),
  );
  const causes = mistakes.filter((mistake) => hasGuess(mistake) || remaining.has(fingerprint(mistake)));
  return onePerValue(causes).map(({ path, code, message }) => ({ path, code, message }));
}

const hasGuess = ({ movedTo, meant }: Mistake): boolean => movedTo !== undefined || meant !== undefined;

const fingerprint = ({ path, message }: Problem): string => `${formatPath(path)} ${message}`;

function applyGuess(root: unknown, { path, movedTo, meant }: Mistake): unknown {
  let moved: unknown;
  const rest = replaced(root, path, (value) => {
    moved = value;
    return meant;
  });
  return movedTo ? replaced(rest, movedTo, () => moved) : rest;
}

/** A copy of `root` with another value at `path`. A field whose new value is undefined is left out. */
function replaced(root: unknown, [key, ...rest]: FieldPath, replace: (value: unknown) => unknown): unknown {
  if (key === undefined) return replace(root);
  if (Array.isArray(root)) return root.map((item, at) => (at === key ? replaced(item, rest, replace) : item));
  const members: Record<string, unknown> = isRecord(root) ? root : {};
  const { [key]: _old, ...others } = members;
  const value = replaced(member(members, String(key)), rest, replace);
  return value === undefined ? others : { ...others, [key]: value };
}

/** A value's own fault comes before the conditions that it breaks. A key's fault is another than its value's. */
function onePerValue(mistakes: readonly Mistake[]): Mistake[] {
  const faulty = new Set(mistakes.filter(({ code }) => code !== "condition").map(({ path }) => formatPath(path)));
  const seen = new Set<string>();
  return mistakes.filter(({ path, code, message }) => {
    const place = formatPath(path);
    const key = `${place} ${code === "bad-key" ? code : code === "condition" ? message : ""}`;
    const isNew = !seen.has(key) && !(code === "condition" && faulty.has(place));
    seen.add(key);
    return isNew;
  });
}
