import { type CelFunc, celFunc } from "@bufbuild/cel";
import SemVer from "semver/classes/semver.js";
import { BOOL, DYN, invalid, OpaqueType, STRING, unsupported } from "./opaque.js";

const SEMVER = new OpaqueType<SemVer>("semver", ({ version }) => version);

function parseSemver(text: string): SemVer | undefined {
  // The package stops at 2^53 and at 256 characters, where Go goes on.
  if (/^(\d+\.){0,2}\d{16}/.test(text) || text.length > 256) unsupported("so long a version");
  try {
    // It also takes a leading "v" and outer spaces.
    return /^\d\S*$/.test(text) ? new SemVer(text) : undefined;
  } catch {
    return undefined;
  }
}

/** Drops a "v" and leading zeros, and fills up "1.2" to "1.2.0". */
function normalized(text: string): string {
  const [major = "", minor = "0", ...rest] = text.replace(/^v/, "").split(".");
  const parts = [major, minor, rest.length > 0 ? rest.join(".") : "0"];
  return parts.map((part) => (part.length > 1 ? part.replace(/^0*/, "").replace(/^(?!\d)/, "0") : part)).join(".");
}

const parseLeniently = (text: string, normalizes: boolean): SemVer | undefined =>
  parseSemver(normalizes ? normalized(text) : text);

export const semverFunctions: CelFunc[] = [
  ...SEMVER.constructors("isSemver", parseSemver),
  celFunc("isSemver", [STRING, BOOL], BOOL, (text, normalizes) => parseLeniently(text, normalizes) !== undefined),
  celFunc("semver", [STRING, BOOL], DYN, (text, normalizes) =>
    SEMVER.wrap(parseLeniently(text, normalizes) ?? invalid(text, "semver")),
  ),
  ...SEMVER.ordering((a, b) => a.compare(b)),
  ...SEMVER.methods({
    major: ({ major }) => BigInt(major),
    minor: ({ minor }) => BigInt(minor),
    patch: ({ patch }) => BigInt(patch),
  }),
];
