import {
  type CelFunc,
  type CelInput,
  type CelList,
  type CelValue,
  celEnv,
  celFunc,
  celMethod,
  isCelError,
  isCelList,
  isCelMap,
  listType,
} from "@bufbuild/cel";
import { BOOL, DYN, serverError, unsupported } from "./opaque.js";

const LIST = listType(DYN);
const standard = celEnv().funcs;

function operator(name: string, left: CelValue, right: CelValue): CelValue {
  const result = standard.find(`_${name}_`)?.call(0, undefined, [left, right]);
  if (isCelError(result)) throw result;
  return result ?? unsupported(`${name} on these values`);
}

/** Lists of `x-kubernetes-list-type` set or map. The server compares them in any order, and adds them as a union. */
export const UNORDERED = new WeakSet<CelList>();

const isUnordered = (value: CelValue): value is CelList => isCelList(value) && UNORDERED.has(value);
const includes = (items: Iterable<CelValue>, item: CelValue): boolean => [...items].some((each) => equals(each, item));
const includesAll = (list: CelList, items: CelList): boolean => [...items].every((item) => includes(list, item));
const isLess = (a: CelValue, b: CelValue): boolean => operator("<", a, b) === true;

function equals(a: CelValue, b: CelValue): boolean {
  if (isCelMap(a) && isCelMap(b)) {
    return a.size === b.size && [...a].every(([key, each]) => b.has(key) && equals(each, b.get(key) as CelValue));
  }
  if (!isCelList(a) || !isCelList(b)) return operator("==", a, b) === true;
  if (a.size !== b.size) return false;
  return isUnordered(a) ? includesAll(a, b) : [...a].every((item, at) => equals(item, b.get(at) as CelValue));
}

function extreme(items: CelValue[], isBetter: (item: CelValue, best: CelValue) => boolean): CelValue {
  if (items.length === 0) serverError("an empty list has no least or greatest item");
  return items.reduce((best, item) => (isBetter(item, best) ? item : best));
}

const METHODS: Record<string, (items: CelValue[], argument: CelValue) => CelInput> = {
  isSorted: (items) => items.slice(1).every((item, before) => !isLess(item, items[before] as CelValue)),
  sum: (items) => (items.length > 0 ? items.reduce((sum, item) => operator("+", sum, item)) : 0n),
  min: (items) => extreme(items, isLess),
  max: (items) => extreme(items, (item, best) => isLess(best, item)),
  indexOf: (items, item) => BigInt(items.findIndex((each) => equals(each, item))),
  lastIndexOf: (items, item) => BigInt(items.findLastIndex((each) => equals(each, item))),
  distinct: (items) => items.filter((item, position) => !includes(items.slice(0, position), item)),
  sort: (items) => items.sort((a, b) => Number(isLess(b, a)) - Number(isLess(a, b))),
};

export const listFunctions: CelFunc[] = [
  ...Object.entries(METHODS).map(([name, call]) =>
    celMethod(name, LIST, call.length > 1 ? [DYN] : [], DYN, function (...[argument]: CelValue[]) {
      return call([...this], argument as CelValue);
    }),
  ),
  celFunc("sets.contains", [LIST, LIST], BOOL, includesAll),
  celFunc("sets.equivalent", [LIST, LIST], BOOL, (a, b) => includesAll(a, b) && includesAll(b, a)),
  celFunc("sets.intersects", [LIST, LIST], BOOL, (a, b) => [...a].some((item) => includes(b, item))),
  celFunc("_==_", [DYN, DYN], BOOL, equals),
  celFunc("_!=_", [DYN, DYN], BOOL, (a, b) => !equals(a, b)),
  celFunc("_+_", [LIST, LIST], LIST, (a, b) =>
    isUnordered(a) ? unsupported("+ on a set or a keyed list") : (operator("+", a, b) as CelList),
  ),
  // What a comprehension with two variables runs over.
  celMethod("pairs_", DYN, [], DYN, function () {
    if (isCelMap(this)) return [...this];
    return isCelList(this) ? [...this].map((item, at) => [BigInt(at), item]) : unsupported("a loop over this value");
  }),
];
