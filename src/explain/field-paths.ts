import { nearest } from "../base/spelling.js";
import type { Field } from "./field.js";

/**
 * The names in a path as people paste it: `containers[0].image`, `/spec/containers/0/image`, `{.spec.replicas}` or
 * `- imagePullPolicy:`. Positions in lists are left out.
 */
export function namesIn(path: string): string[] {
  const parts = path.replace(/\[\?[^\]]*\]/g, " ").split(/[\s./[\]{}"'`:,]+/);
  return parts.filter((part) => !/^(\d*|[*$#-])$/.test(part));
}

/** How far a path leads: the last field that exists, and the names that are left over. */
export interface Reach {
  field: Field;
  rest: string[];
  /** The names that lead on within a free-form field, where any name may stand. */
  within?: string[];
}

export function follow(from: Field, names: readonly string[]): Reach {
  // A key of a map of plain values may have dots, and nothing comes after it.
  if (names.length === 0 || (from.isMap && !from.hasFields)) return { field: from, rest: [] };
  const entered = enter(from, names);
  if (entered) return entered;
  const [key = "", ...afterKey] = names;
  // The last name is taken for a slip, not for a key, if a field is spelt much like it.
  if (from.isMap && afterKey.length === 0 && !nearestField(from, key)) return { field: from, rest: [] };
  const belowKey = from.isMap ? enter(from, afterKey) : undefined;
  if (belowKey) return belowKey;
  return from.isFreeForm ? { field: from, rest: [], within: [...names] } : { field: from, rest: [...names] };
}

/** A field's own name may have dots, so the one that takes the most of `names` wins. Case only breaks a tie. */
function enter(from: Field, names: readonly string[]): Reach | undefined {
  const lowered = names.map((name) => name.toLowerCase());
  const fitting = from.fields().flatMap((field) => {
    const own = /^[a-z]\w*$/i.test(field.name) ? [field.name] : namesIn(field.name);
    const fits = own.length > 0 && own.every((name, position) => name.toLowerCase() === lowered[position]);
    return fits ? [{ field, length: own.length, isExact: own[0] === names[0] }] : [];
  });
  const [best] = fitting.sort((a, b) => b.length - a.length || Number(b.isExact) - Number(a.isExact));
  return best && follow(best.field, names.slice(best.length));
}

function nearestField(parent: Field, name: string): Field | undefined {
  const names = parent.fields().map((field) => field.name);
  const meant = nearest(name, names);
  return meant === undefined ? undefined : parent.field(meant);
}

/** What a path that ends too early may have meant: a slip mended, or the same name at another depth. */
export function meantBy({ field, rest }: Reach): Field | undefined {
  const [wrong = "", ...after] = rest;
  const mended = nearestField(field, wrong);
  if (mended) return follow(mended, after).field;
  const ends = field.descendants().flatMap((each) => (each.name === wrong ? [follow(each, after)] : []));
  return ends.find((end) => end.rest.length === 0)?.field;
}

/** The fields that `query` names as a path from any depth, then those whose path has each of its words. */
export function searchFields(root: Field, query: string): Field[] {
  const names = namesIn(query);
  const [first, ...others] = names.map((name) => name.toLowerCase());
  if (first === undefined) return [];
  const all = root.descendants();
  const starts = all.filter((field) => field.name.toLowerCase() === first);
  const reaches = [follow(root, names), ...starts.map((start) => follow(start, others))];
  const byPath = reaches.filter(({ rest }) => rest.length === 0).map(({ field }) => field);

  const words = [first, ...others];
  const isNamed = (field: Field, word: string): boolean => field.name.toLowerCase().includes(word);
  const byWords = all.filter((field) => words.every((word) => field.path.toLowerCase().includes(word)));
  const byLastWord = byWords.filter((field) => isNamed(field, words.at(-1) ?? ""));
  const byAnyWord = byWords.filter((field) => words.some((word) => isNamed(field, word)));
  return [...new Set([...byPath, ...byLastWord, ...byAnyWord])];
}
