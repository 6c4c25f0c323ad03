import { type CelInput, celList } from "@bufbuild/cel";
import { isRecord } from "../base/json.js";
import { type FieldPath, formatPath } from "../base/path.js";
import { lazyMap } from "./differences/operators.js";
import { leaveUnchecked } from "./library/opaque.js";
import { toCel } from "./values.js";

/** A value without a schema, as an admission policy sees it. */
export interface Dynamic {
  /** The variable that holds it. */
  name: string;
  value: unknown;
  /** What only a cluster knows. An expression that reads one of these is left unchecked. */
  unknown: readonly FieldPath[];
  /** Hears of each member as it is read. */
  onRead?: (path: FieldPath) => void;
}

export const notKnown = (what: string): never => leaveUnchecked(`it reads \`${what}\`, which only the cluster knows`);

export function dynamicToCel({ name, value: top, unknown: allUnknown, onRead }: Dynamic): CelInput {
  function convert(value: unknown, path: FieldPath, unknown: readonly FieldPath[]): CelInput {
    if (unknown.some(({ length }) => length === path.length)) notKnown(formatPath([name, ...path]));
    const below = (member: unknown, key: string | number): CelInput =>
      convert(
        member,
        [...path, key],
        unknown.filter((each) => each[path.length] === key),
      );
    if (Array.isArray(value)) return celList(value.map(below));
    if (!isRecord(value)) return toCel(value);

    const map = lazyMap(new Map(Object.keys(value).map((key) => [key, () => below(value[key], key)])));
    const { get, has } = map;
    function noteRead(key: unknown): void {
      if (typeof key !== "string") return;
      onRead?.([...path, key]);
      // Whether the server adds this member is not known either.
      if (!has(key) && unknown.some((each) => each.length === path.length + 1 && each.at(-1) === key))
        notKnown(formatPath([name, ...path, key]));
    }
    map.get = (key) => {
      noteRead(key);
      return get.call(map, key);
    };
    map.has = (key) => {
      noteRead(key);
      return has(key);
    };
    return map;
  }
  return convert(top, [], allUnknown);
}
