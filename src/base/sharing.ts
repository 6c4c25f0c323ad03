import { isRecord, mapValues } from "./json.js";
import { LIMITS } from "./limits.js";
import { member } from "./path.js";

// CRDs repeat the same types many times over: six in seven of their schemas are copies. Once equal parts are one
// object, each stage works on a part once, and remembers the result by that object.

/** Makes the equal objects and lists within some JSON values one, in place. None may be changed afterwards. */
export function shareRepeats(values: Iterable<unknown>): void {
  const ids = new Map<unknown, number>();
  const firsts = new Map<string, object>();
  const texts = new Map<string, string>();

  function idOf(value: unknown): number {
    let id = ids.get(value);
    if (id === undefined) {
      id = ids.size;
      ids.set(value, id);
    }
    return id;
  }

  /** V8 keeps a parsed text as a view of its whole file, which a copy lets go of. */
  function sharedText(text: string): string {
    const known = texts.get(text);
    if (known !== undefined) return known;
    const copy = structuredClone(text);
    texts.set(copy, copy);
    return copy;
  }

  function shared(value: unknown, depth: number): unknown {
    if (typeof value === "string") return sharedText(value);
    // What is too deep stays apart, and so does all around it, for the limit to be found at its own place.
    if (typeof value !== "object" || value === null || depth > LIMITS.nesting) return value;
    const members = value as Record<string, unknown>;
    let content = Array.isArray(value) ? "[" : "{";
    for (const key in members) {
      const member = shared(members[key], depth + 1);
      if (typeof member === "string" || member !== members[key]) members[key] = member;
      content += `${idOf(key)}:${idOf(member)},`;
    }
    const first = firsts.get(content);
    if (!first) firsts.set(content, value);
    return first ?? value;
  }

  for (const value of values) shared(value, 0);
}

/** A JSON value that equals `value`, and has the very parts of `model` wherever they are equal at the same place. */
export function withPartsOf(model: unknown, value: unknown): unknown {
  // Two equal texts may still be two copies.
  if (model === value) return model;
  if (Array.isArray(value) && Array.isArray(model)) {
    const items = value.map((item, position) => withPartsOf(model[position], item));
    return items.length === model.length && items.every((item, position) => item === model[position]) ? model : items;
  }
  if (!isRecord(value) || !isRecord(model)) return value;
  const members = mapValues(value, (each, key) => withPartsOf(member(model, key), each));
  const keys = Object.keys(members);
  const isSame = keys.length === Object.keys(model).length && keys.every((key) => members[key] === member(model, key));
  return isSame ? model : members;
}

/** Keeps what `make` gives for each object, for as long as that lives. `variantOf` tells the other arguments apart. */
export function remembered<Key extends object, Others extends unknown[], Result extends NonNullable<unknown>>(
  make: (key: Key, ...others: Others) => Result,
  variantOf?: (...others: Others) => unknown,
): (key: Key, ...others: Others) => Result {
  const variants = new Map<unknown, WeakMap<Key, Result>>();
  return (key, ...others) => {
    const variant = variantOf?.(...others);
    let results = variants.get(variant);
    if (!results) {
      results = new WeakMap();
      variants.set(variant, results);
    }
    let result = results.get(key);
    if (result === undefined) {
      result = make(key, ...others);
      results.set(key, result);
    }
    return result;
  };
}

const MOST_TEXTS = 1000;

/** Keeps what `make` gives for the first texts that it is asked about: the few keys and names that come again and again. */
export function rememberedByText<Result>(make: (text: string) => Result, most = MOST_TEXTS): (text: string) => Result {
  const results = new Map<string, Result>();
  return (text) => {
    let result = results.get(text);
    if (result === undefined) {
      result = make(text);
      if (results.size < most) results.set(text, result);
    }
    return result;
  };
}
