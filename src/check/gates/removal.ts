import { isRecord } from "../../base/json.js";
import { type FieldPath, isWithin } from "../../base/path.js";
import type { Problem } from "../problem.js";

/** A copy of `value` without what is at `paths`. It shares all that it can. */
export function withoutPaths(value: unknown, paths: readonly FieldPath[]): unknown {
  if (paths.length === 0) return value;
  const remainderAt = (key: string | number, inner: unknown): unknown[] => {
    const below = paths.filter(([first]) => first === key).map((path) => path.slice(1));
    return below.some((path) => path.length === 0) ? [] : [withoutPaths(inner, below)];
  };
  if (Array.isArray(value)) return value.flatMap((item, position) => remainderAt(position, item));
  if (!isRecord(value)) return value;
  const members = Object.entries(value);
  return Object.fromEntries(members.flatMap(([key, inner]) => remainderAt(key, inner).map((left) => [key, left])));
}

/** A problem of that copy, at the places that its values had before. */
export function asWritten<T extends Problem>(problem: T, removed: readonly FieldPath[]): T {
  const related = problem.related?.map((path) => originalPath(path, removed));
  return { ...problem, path: originalPath(problem.path, removed), ...(related && { related }) };
}

/** Removing an item moves those after it. */
function originalPath(path: FieldPath, removed: readonly FieldPath[]): FieldPath {
  const original: (string | number)[] = [];
  const isRemoved = (position: number): boolean =>
    removed.some((other) => other.length === original.length + 1 && isWithin(other, [...original, position]));
  for (const step of path) {
    let moved = step;
    for (let position = 0; typeof moved === "number" && position <= moved; position++) {
      if (isRemoved(position)) moved++;
    }
    original.push(moved);
  }
  return original;
}
