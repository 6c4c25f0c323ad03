import { type CelFunc, type CelValue, celFunc, celMethod, isCelList, isCelMap, isCelUint } from "@bufbuild/cel";
import { DYN, LIST, OpaqueType, serverError } from "./opaque.js";

type Option = [] | [CelValue];

export const OPTIONAL = new OpaqueType<Option>("optional", (option) => option);

/** `a.?b` and `a[?b]`, where `a` may be optional itself. */
function optionalMember(container: CelValue, key: CelValue): Option {
  if (OPTIONAL.has(container)) return OPTIONAL.unwrap(container).flatMap((each) => optionalMember(each, key)) as Option;
  let found: CelValue | undefined;
  if (isCelList(container)) found = container.get(Number(key));
  else found = isCelMap(container) ? container.get(key as string) : undefined;
  return found === undefined ? [] : [found];
}

function isZero(value: CelValue): boolean {
  if (isCelList(value) || isCelMap(value)) return value.size === 0;
  if (value instanceof Uint8Array) return value.length === 0;
  if (isCelUint(value)) return value.value === 0n;
  const duration = (value as { message?: { $typeName: string; seconds?: bigint; nanos?: number } } | null)?.message;
  return duration?.$typeName === "google.protobuf.Duration" ? !duration.seconds && !duration.nanos : !value;
}

const presentValues = (options: Iterable<CelValue>): CelValue[] =>
  [...options].flatMap((each) => OPTIONAL.unwrap(each));

export const optionalFunctions: CelFunc[] = [
  celFunc("optional.ofNonZeroValue", [DYN], DYN, (value) => OPTIONAL.wrap(isZero(value) ? [] : [value])),
  celFunc("optional.unwrap", [LIST], DYN, presentValues),
  celMethod("unwrapOpt", LIST, [], DYN, function () {
    return presentValues(this);
  }),
  celMethod("first", LIST, [], DYN, function () {
    return OPTIONAL.wrap(optionalMember(this, 0n));
  }),
  celMethod("last", LIST, [], DYN, function () {
    return OPTIONAL.wrap(optionalMember(this, BigInt(this.size - 1)));
  }),
  celFunc("optional.none", [], DYN, () => OPTIONAL.wrap([])),
  celFunc("optional.of", [DYN], DYN, (value) => OPTIONAL.wrap([value])),
  celMethod("optionalMember_", DYN, [DYN], DYN, function (key) {
    return OPTIONAL.wrap(optionalMember(this, key));
  }),
  ...OPTIONAL.methods({
    hasValue: (option) => option.length > 0,
    value: ([value]) => (value === undefined ? serverError("an optional has no value") : value),
  }),
];
