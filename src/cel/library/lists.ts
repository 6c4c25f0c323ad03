import {
  type CelFunc,
  type CelInput,
  type CelList,
  type CelMap,
  type CelValue,
  celFunc,
  celMethod,
  isCelList,
  isCelMap,
} from "@bufbuild/cel";
import { spend, spendOnTraversal } from "../budget.js";
import { equals, includes, includesAll, isLess, operator } from "../differences/operators.js";
import { BOOL, DYN, INT, LIST, serverError } from "./opaque.js";

function extreme(items: CelValue[], isBetter: (item: CelValue, best: CelValue) => boolean): CelValue {
  if (items.length === 0) serverError("an empty list has no least or greatest item");
  return items.reduce((best, item) => (isBetter(item, best) ? item : best));
}

const order = (a: CelValue, b: CelValue): number => Number(isLess(b, a)) - Number(isLess(a, b));

function sortedByKeys(items: CelValue[], keys: CelList): CelValue[] {
  const positions = [...items.keys()].sort((a, b) => order(keys.get(a) as CelValue, keys.get(b) as CelValue));
  return positions.map((at) => items[at] as CelValue);
}

function flattened(items: CelValue[], depth: bigint): CelValue[] {
  if (depth < 0n) serverError("the depth to flatten is negative");
  spendOnTraversal(items.length);
  return items.flatMap((item) => (depth > 0n && isCelList(item) ? flattened([...item], depth - 1n) : [item]));
}

function slice(items: CelValue[], start: bigint, end: bigint): CelValue[] {
  if (start < 0n || start > end || end > items.length) serverError(`the slice from ${start} to ${end} is out of range`);
  return items.slice(Number(start), Number(end));
}

/** What `transformMap` and the like make of their entries. */
function mergedMaps(maps: CelValue[]): CelInput {
  const entries = maps.flatMap((map) => [...(map as CelMap)]);
  const merged = new Map(entries);
  return merged.size === entries.length ? merged : serverError("a map gets the same key twice");
}

/** Each takes as many arguments as it declares. Those that end in "_" serve differences/macros.ts. */
const METHODS: [name: string, call: (items: CelValue[], ...args: never[]) => CelInput][] = [
  ["isSorted", (items) => items.slice(1).every((item, before) => !isLess(item, items[before] as CelValue))],
  ["sum", (items, zero) => (items.length > 0 ? items.reduce((sum, item) => operator("+", sum, item)) : zero)],
  ["min", (items) => extreme(items, isLess)],
  ["max", (items) => extreme(items, (item, best) => isLess(best, item))],
  ["indexOf", (items, item) => BigInt(items.findIndex((each) => equals(each, item)))],
  ["lastIndexOf", (items, item) => BigInt(items.findLastIndex((each) => equals(each, item)))],
  ["distinct", (items) => items.filter((item, at) => items.findIndex((each) => equals(each, item)) === at)],
  ["sort", (items) => items.sort(order)],
  ["reverse", (items) => items.reverse()],
  ["slice", slice],
  ["flatten", (items) => flattened(items, 1n)],
  ["flatten", flattened],
  ["sortByKeys_", sortedByKeys],
  ["merged_", mergedMaps],
];

export const listFunctions: CelFunc[] = [
  ...METHODS.map(([name, call]) =>
    celMethod(name, LIST, Array(call.length - 1).fill(DYN), DYN, function (...args: unknown[]) {
      spendOnTraversal(this.size);
      return call([...this], ...(args as never[]));
    }),
  ),
  celFunc("lists.range", [INT], DYN, (size) => {
    spend(Math.max(Number(size), 0));
    return Array.from({ length: Number(size) }, (_, at) => BigInt(at));
  }),
  celFunc("sets.contains", [LIST, LIST], BOOL, includesAll),
  celFunc("sets.equivalent", [LIST, LIST], BOOL, (a, b) => includesAll(a, b) && includesAll(b, a)),
  celFunc("sets.intersects", [LIST, LIST], BOOL, (a, b) => [...a].some((item) => includes(b, item))),
  // What a loop with two variables runs over.
  celMethod("pairs_", DYN, [], DYN, function () {
    if (isCelMap(this)) return [...this];
    if (!isCelList(this)) return serverError("it loops over a value that is neither a list nor a map");
    return [...this].map((item, at) => [BigInt(at), item]);
  }),
];
