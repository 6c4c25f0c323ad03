import {
  type CelFunc,
  type CelInput,
  type CelList,
  type CelMap,
  type CelValue,
  celEnv,
  celFunc,
  celList,
  celListConcat,
  celMap,
  isCelError,
  isCelList,
  isCelMap,
} from "@bufbuild/cel";
import { spend, spendOnTraversal } from "../budget.js";
import { BOOL, DYN, LIST, STRING, serverError } from "../library/opaque.js";

const standard = celEnv().funcs;

/** The package's own operator. */
export function operator(name: string, left: CelValue, right: CelValue): CelValue {
  const result = standard.find(`_${name}_`)?.call(0, undefined, [left, right]);
  if (isCelError(result)) throw result;
  return result ?? serverError(`\`${name}\` does not apply to these values`);
}

/** As on the server, a value is made when a rule reads it, so that a bad one fails only the rules that do. */
class LazyMembers extends Map<string, CelInput> {
  constructor(private readonly makers: ReadonlyMap<string, () => CelInput>) {
    super([...makers.keys()].map((key) => [key, null]));
  }

  override get(key: string): CelInput | undefined {
    const make = this.makers.get(key);
    if (make && super.get(key) === null) this.set(key, make());
    return super.get(key);
  }

  override *entries(): MapIterator<[string, CelInput]> {
    for (const key of this.keys()) yield [key, this.get(key) as CelInput];
  }
}

export function lazyMap(makers: ReadonlyMap<string, () => CelInput>): CelMap {
  // The package takes a key with a null value to be absent.
  return Object.assign(celMap(new LazyMembers(makers)), { has: (key: unknown) => makers.has(key as string) });
}

/** The lists of `x-kubernetes-list-type` set or map, with the keys of a map's items. */
const unordered = new WeakMap<CelList, readonly string[]>();

/** The server compares such a list in any order, and merges into it what is added. */
export function unorderedList(items: readonly CelInput[], keys: readonly string[]): CelList {
  const list = celList(items);
  unordered.set(list, keys);
  return list;
}

export const includes = (items: Iterable<CelValue>, item: CelValue): boolean =>
  [...items].some((each) => equals(each, item));

export const includesAll = (list: CelList, items: CelList): boolean => [...items].every((item) => includes(list, item));

export function equals(a: CelValue, b: CelValue): boolean {
  // Far below the server's price, which is only for the outermost value.
  spend(0.02);
  if (typeof a === "string" || a === null || (typeof a !== "object" && typeof a === typeof b)) return a === b;
  if (isCelMap(a) && isCelMap(b)) {
    const isInOther = ([key, each]: [Parameters<CelMap["get"]>[0], CelValue]): boolean =>
      b.get(key) !== undefined && equals(each, b.get(key) as CelValue);
    return a.size === b.size && [...a].every(isInOther);
  }
  if (!isCelList(a) || !isCelList(b)) return operator("==", a, b) === true;
  if (a.size !== b.size) return false;
  if (a === b) return true;
  if (unordered.has(a)) return includesAll(a, b);
  for (let at = 0; at < a.size; at++) if (!equals(a.get(at) as CelValue, b.get(at) as CelValue)) return false;
  return true;
}

/** In UTF-8, as Go compares. JavaScript puts an emoji before U+FFFF. */
function compareStrings(a: string, b: string): number {
  let at = 0;
  while (at < a.length && a[at] === b[at]) at++;
  return (a.codePointAt(at) ?? -1) - (b.codePointAt(at) ?? -1);
}

export function isLess(a: CelValue, b: CelValue): boolean {
  return typeof a === "string" && typeof b === "string" ? compareStrings(a, b) < 0 : operator("<", a, b) === true;
}

function merged(list: CelList, added: CelList, keys: readonly string[]): CelList {
  const keyOf = (item: CelValue): CelValue =>
    keys.length > 0 && isCelMap(item) ? celList(keys.map((key) => item.get(key) ?? null)) : item;
  const items = [...list];
  for (const item of added) {
    const at = items.findIndex((each) => equals(keyOf(each), keyOf(item)));
    items[at < 0 ? items.length : at] = item;
  }
  return unorderedList(items, keys);
}

/** `map` adds one item at a time, and the package would nest a list for each until the stack overflows. */
function concatenated(a: CelList, b: CelList): CelList {
  const keys = unordered.get(a);
  if (keys) return merged(a, b, keys);
  spendOnTraversal(b.size);
  const depth = (depths.get(a) ?? 0) + 1;
  if (depth > MOST_NESTED_LISTS) return celList([...a, ...b]);
  const list = celListConcat(a, b);
  depths.set(list, depth);
  return list;
}

const MOST_NESTED_LISTS = 32;
const depths = new WeakMap<CelList, number>();

export const operatorFunctions: CelFunc[] = [
  celFunc("_==_", [DYN, DYN], BOOL, equals),
  celFunc("_!=_", [DYN, DYN], BOOL, (a, b) => !equals(a, b)),
  celFunc("@in", [DYN, LIST], BOOL, (item, list) => includes(list, item)),
  celFunc("_<_", [STRING, STRING], BOOL, (a, b) => compareStrings(a, b) < 0),
  celFunc("_<=_", [STRING, STRING], BOOL, (a, b) => compareStrings(a, b) <= 0),
  celFunc("_>_", [STRING, STRING], BOOL, (a, b) => compareStrings(a, b) > 0),
  celFunc("_>=_", [STRING, STRING], BOOL, (a, b) => compareStrings(a, b) >= 0),
  celFunc("_+_", [LIST, LIST], LIST, concatenated),
  celFunc("_+_", [STRING, STRING], STRING, (a, b) => {
    spendOnTraversal(a.length + b.length);
    return a + b;
  }),
];
