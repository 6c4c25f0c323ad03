import { type CelFunc, type CelValue, celFunc, celMethod, isCelList, isCelMap } from "@bufbuild/cel";
import { DYN, OpaqueType, serverError, unsupported } from "./opaque.js";

type Option = [] | [CelValue];

export const OPTIONAL = new OpaqueType<Option>("optional", (option) => option);

/** `a.?b` and `a[?b]`, where `a` may be optional itself. */
function optionalMember(container: CelValue, key: CelValue): Option {
  if (OPTIONAL.has(container)) return OPTIONAL.unwrap(container).flatMap((each) => optionalMember(each, key)) as Option;
  let found: CelValue | undefined;
  if (isCelList(container)) found = container.get(Number(key));
  else found = isCelMap(container) ? container.get(key as string) : unsupported("an optional member of this value");
  return found === undefined ? [] : [found];
}

export const optionalFunctions: CelFunc[] = [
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
