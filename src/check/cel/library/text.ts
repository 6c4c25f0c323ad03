import { type CelFunc, celFunc, celList, celMethod } from "@bufbuild/cel";
import { RE2JS } from "re2js";
import SemVer from "semver/classes/semver.js";
import { DNS_LABEL, DNS_SUBDOMAIN, LABEL_VALUE, QUALIFIED_NAME } from "../../../facts/grammars.js";
import type { RenderedSchema } from "../../../model/types.js";
import { Matcher } from "../../schema/matcher.js";
import { BOOL, DYN, INT, OpaqueType, STRING, serverError } from "./opaque.js";
import { OPTIONAL } from "./optional.js";

const compiled = new Map<string, RE2JS>();

function search(pattern: string, text: string): ReturnType<RE2JS["matcher"]> {
  const expression = compiled.get(pattern) ?? RE2JS.compile(pattern);
  compiled.set(pattern, expression);
  return expression.matcher(text);
}

function findAll(text: string, pattern: string, limit = -1n): string[] {
  const matcher = search(pattern, text);
  const found: string[] = [];
  for (let end = -1; found.length !== Number(limit) && matcher.find(); end = matcher.end()) {
    // Go ignores an empty match that touches the one before.
    if (matcher.end() > end) found.push(matcher.group() ?? "");
  }
  return found;
}

const regexFunctions: CelFunc[] = [
  celFunc("matches", [STRING, STRING], BOOL, (text, pattern) => search(pattern, text).find()),
  celMethod("matches", STRING, [STRING], BOOL, function (pattern) {
    return search(pattern, this).find();
  }),
  celMethod("find", STRING, [STRING], STRING, function (pattern) {
    return findAll(this, pattern, 1n)[0] ?? "";
  }),
  celMethod("findAll", STRING, [STRING], DYN, function (pattern) {
    return findAll(this, pattern);
  }),
  celMethod("findAll", STRING, [STRING, INT], DYN, function (pattern, limit) {
    return findAll(this, pattern, limit);
  }),
];

const FORMAT = new OpaqueType<Matcher>("format", ({ root }) => root.title ?? "");
const FORMATS: Record<string, RenderedSchema> = {
  dns1123Label: DNS_LABEL,
  dns1123Subdomain: DNS_SUBDOMAIN,
  dns1035Label: { title: "a DNS label that starts with a letter", pattern: "^[a-z]", allOf: [DNS_LABEL] },
  qualifiedName: QUALIFIED_NAME,
  labelValue: LABEL_VALUE,
};

const formatFunctions: CelFunc[] = [
  ...Object.entries(FORMATS).map(([name, schema]) =>
    celFunc(`format.${name}`, [], DYN, () => FORMAT.wrap(new Matcher(schema))),
  ),
  ...FORMAT.methods({
    validate: (format, text) =>
      OPTIONAL.wrap(format.accepts(format.root, text) ? [] : [celList([`must be ${format.root.title}`])]),
  }),
];

const SEMVER = new OpaqueType<SemVer>("semver", ({ version }) => version);

function parseSemver(text: string): SemVer | undefined {
  try {
    // The package also takes a leading "v" and outer spaces.
    return /^\d\S*$/.test(text) ? new SemVer(text) : undefined;
  } catch {
    return undefined;
  }
}

const semverFunctions: CelFunc[] = [
  ...SEMVER.constructors("isSemver", parseSemver),
  ...SEMVER.ordering((a, b) => a.compare(b)),
  ...SEMVER.methods({
    major: ({ major }) => BigInt(major),
    minor: ({ minor }) => BigInt(minor),
    patch: ({ patch }) => BigInt(patch),
  }),
];

export const textFunctions: CelFunc[] = [
  ...regexFunctions,
  ...formatFunctions,
  ...semverFunctions,
  // The library's own reads "" as 0 and "0x10" as 16.
  celFunc("int", [STRING], INT, (text) =>
    /^[+-]?\d+$/.test(text) && BigInt.asIntN(64, BigInt(text)) === BigInt(text)
      ? BigInt(text)
      : serverError(`${JSON.stringify(text)} is no integer`),
  ),
];
