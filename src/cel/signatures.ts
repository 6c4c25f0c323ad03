import { type Type, typeNamed } from "./types.js";

/** One form of a function. A and B stand for any type. */
export interface Signature {
  isMethod: boolean;
  /** A method's target comes first. */
  parameters: Type[];
  result: Type;
  /** The first minor release that takes it in a new CRD. */
  since: number;
}

/** The newest minor release whose functions are all listed here. */
export const NEWEST_KNOWN = 37;

const each = (names: string, make: (name: string) => string): string[] => names.split(" ").map(make);

const ORDERED = "bool int uint double string bytes timestamp duration";
const comparisons = (left: string, right: string): string =>
  each("_<_ _<=_ _>_ _>=_", (name) => `${name}(${left}, ${right}): bool`).join(";");
const ordering = (type: string): string =>
  `${type}.compareTo(${type}): int; ${type}.isLessThan(${type}): bool; ${type}.isGreaterThan(${type}): bool`;
const FORMATS =
  "dns1123Label dns1123Subdomain dns1035Label qualifiedName dns1123LabelPrefix dns1123SubdomainPrefix dns1035LabelPrefix labelValue uri uuid byte date datetime";
const TIME_PARTS = "FullYear Month DayOfYear DayOfMonth Date DayOfWeek Hours Minutes Seconds Milliseconds";

const STANDARD = [
  "_?_:_(bool, A, A): A; _&&_(bool, bool): bool; _||_(bool, bool): bool; !_(bool): bool",
  "@not_strictly_false(bool): bool; _==_(A, A): bool; _!=_(A, A): bool",
  "@in(A, list<A>): bool; @in(A, map<A,B>): bool; _[_](list<A>, int): A; _[_](map<A,B>, A): B",
  ...each(ORDERED, (type) => comparisons(type, type)),
  ...each("int uint double string bytes duration list<A>", (type) => `_+_(${type}, ${type}): ${type}`),
  ...each("int uint double duration", (type) => `_-_(${type}, ${type}): ${type}`),
  ...each("int uint double", (type) => `_*_(${type}, ${type}): ${type}; _/_(${type}, ${type}): ${type}`),
  "_%_(int, int): int; _%_(uint, uint): uint; -_(int): int; -_(double): double",
  "_+_(timestamp, duration): timestamp; _+_(duration, timestamp): timestamp",
  "_-_(timestamp, timestamp): duration; _-_(timestamp, duration): timestamp",
  ...each("string bytes list<A> map<A,B>", (type) => `size(${type}): int; ${type}.size(): int`),
  ...each("int uint double string timestamp duration", (type) => `int(${type}): int`),
  ...each("int uint double string", (type) => `uint(${type}): uint; double(${type}): double`),
  ...each(ORDERED, (type) => `string(${type}): string`),
  "bool(bool): bool; bool(string): bool; bytes(bytes): bytes; bytes(string): bytes; dyn(A): dyn; type(A): type",
  ...each("timestamp duration", (type) => `${type}(${type}): ${type}; ${type}(string): ${type}`),
  "timestamp(int): timestamp",
  ...each(TIME_PARTS, (part) => `timestamp.get${part}(): int; timestamp.get${part}(string): int`),
  ...each("Hours Minutes Seconds Milliseconds", (part) => `duration.get${part}(): int`),
  ...each("contains startsWith endsWith matches", (name) => `string.${name}(string): bool`),
  "matches(string, string): bool",
];

const FIRST_LIBRARIES = [
  "string.charAt(int): string; string.lowerAscii(): string; string.upperAscii(): string; string.trim(): string",
  ...each("indexOf lastIndexOf", (name) => `string.${name}(string): int; string.${name}(string, int): int`),
  "string.replace(string, string): string; string.replace(string, string, int): string",
  ...each("split findAll", (name) => `string.${name}(string): list<string>; string.${name}(string, int): list<string>`),
  "string.substring(int): string; string.substring(int, int): string; string.find(string): string",
  "list<string>.join(): string; list<string>.join(string): string",
  ...each(
    ORDERED,
    (type) => `list<${type}>.isSorted(): bool; list<${type}>.min(): ${type}; list<${type}>.max(): ${type}`,
  ),
  ...each("int uint double duration", (type) => `list<${type}>.sum(): ${type}`),
  "list<A>.indexOf(A): int; list<A>.lastIndexOf(A): int",
  "url(string): URL; isURL(string): bool; URL.getQuery(): map<string,list<string>>",
  ...each("Scheme Host Hostname Port EscapedPath", (part) => `URL.get${part}(): string`),
];

/** A release compiles a new CRD with the libraries of the release before it, so that a rollback can still read the CRD. */
const BY_RELEASE: Record<number, string[]> = {
  25: [...STANDARD, ...FIRST_LIBRARIES],
  29: [
    ...each("uint double", (type) => `${comparisons("int", type)}; ${comparisons(type, "int")}`),
    `${comparisons("uint", "double")}; ${comparisons("double", "uint")}`,
    "optional.of(A): optional<A>; optional.ofNonZeroValue(A): optional<A>; optional.none(): optional<A>",
    "optional<A>.value(): A; optional<A>.hasValue(): bool",
    "optional<A>.or(optional<A>): optional<A>; optional<A>.orValue(A): A",
    ...each(
      "_[?_] _[_]",
      (name) => `${name}(optional<list<A>>, int): optional<A>; ${name}(optional<map<A,B>>, A): optional<B>`,
    ),
    "_[?_](list<A>, int): optional<A>; _[?_](map<A,B>, A): optional<B>",
    "quantity(string): Quantity; isQuantity(string): bool; sign(Quantity): int",
    "Quantity.isInteger(): bool; Quantity.asInteger(): int; Quantity.asApproximateFloat(): double",
    ...each("add sub", (name) => `Quantity.${name}(Quantity): Quantity; Quantity.${name}(int): Quantity`),
    ordering("Quantity"),
  ],
  30: [
    "string.format(list<dyn>): string; strings.quote(string): string",
    ...each("contains equivalent intersects", (name) => `sets.${name}(list<A>, list<A>): bool`),
  ],
  31: [
    "ip(string): IP; isIP(string): bool; ip.isCanonical(string): bool; string(IP): string; IP.family(): int",
    ...each("Unspecified Loopback LinkLocalMulticast LinkLocalUnicast GlobalUnicast", (name) => `IP.is${name}(): bool`),
    "cidr(string): CIDR; isCIDR(string): bool; string(CIDR): string",
    "CIDR.ip(): IP; CIDR.masked(): CIDR; CIDR.prefixLength(): int",
    "CIDR.containsIP(IP): bool; CIDR.containsIP(string): bool; CIDR.containsCIDR(CIDR): bool; CIDR.containsCIDR(string): bool",
  ],
  32: [
    ...each(FORMATS, (name) => `format.${name}(): Format`),
    "format.named(string): optional<Format>; Format.validate(string): optional<list<string>>",
  ],
  33: [
    "list<A>.first(): optional<A>; list<A>.last(): optional<A>",
    "optional.unwrap(list<optional<A>>): list<A>; list<optional<A>>.unwrapOpt(): list<A>",
  ],
  34: [
    "semver(string): Semver; semver(string, bool): Semver; isSemver(string): bool; isSemver(string, bool): bool",
    ...each("major minor patch", (part) => `Semver.${part}(): int`),
    ordering("Semver"),
  ],
  35: [
    "list<A>.slice(int, int): list<A>; list<A>.reverse(): list<A>; list<A>.distinct(): list<A>; lists.range(int): list<int>",
    "list<list<A>>.flatten(): list<A>; list<dyn>.flatten(int): list<dyn>",
    ...each(ORDERED, (type) => `list<${type}>.sort(): list<${type}>`),
  ],
};

/** Reads `map<string,list<A>>`. */
function readType(text: string): Type {
  const [, name = "", inner] = /^(\w+)(?:<(.*)>)?$/.exec(text) ?? [];
  // A map's key has no parameters, so the first comma ends it.
  const parameters = name === "map" ? inner?.split(/,(.*)/, 2) : inner && [inner];
  return typeNamed(name, ...(parameters || []).map(readType));
}

const NAMESPACES = ["optional", "strings", "sets", "ip", "format", "lists"];

function readSignature(text: string, since: number): [name: string, Signature] {
  const [, prefix, name = "", parameters = "", result = ""] = /^(?:(.+)\.)?(.+)\((.*)\): (.+)$/.exec(text.trim()) ?? [];
  const isMethod = prefix !== undefined && !NAMESPACES.includes(prefix);
  const types = [...(isMethod ? [prefix] : []), ...parameters.split(", ").filter(Boolean)].map(readType);
  const fullName = prefix && !isMethod ? `${prefix}.${name}` : name;
  return [fullName, { isMethod, parameters: types, result: readType(result), since }];
}

function readSignatures(): Map<string, Signature[]> {
  const byName = new Map<string, Signature[]>();
  for (const [since, lines] of Object.entries(BY_RELEASE)) {
    for (const text of lines.flatMap((line) => line.split(";"))) {
      const [name, signature] = readSignature(text, Number(since));
      byName.set(name, [...(byName.get(name) ?? []), signature]);
    }
  }
  return byName;
}

/** Every function that a rule may call, by its name. */
export const SIGNATURES: ReadonlyMap<string, readonly Signature[]> = readSignatures();
