import { type CelFunc, celFunc, mapType } from "@bufbuild/cel";
import {
  type Address,
  canonicalAddress,
  contains,
  familyOf,
  formatRange,
  masked,
  parseStrictAddress,
  parseStrictRange,
  type Range,
} from "../../facts/values/addresses.js";
import { BOOL, DYN, invalid, OpaqueType, STRING } from "./opaque.js";

const IP = new OpaqueType<Address>("ip", canonicalAddress);
const CIDR = new OpaqueType<Range>("cidr", formatRange);

const asAddress = (value: unknown): Address =>
  typeof value === "string" ? (parseStrictAddress(value) ?? invalid(value, "ip")) : IP.unwrap(value);
const asRange = (value: unknown): Range =>
  typeof value === "string" ? (parseStrictRange(value) ?? invalid(value, "cidr")) : CIDR.unwrap(value);

/** Tests whether an address is in one of the ranges. */
function isIn(...ranges: string[]): (address: Address) => boolean {
  return (address) => ranges.some((range) => contains(asRange(range), address));
}

// Go's classes of addresses. Those of ipaddr.js differ: it calls all of 0.0.0.0/8 unspecified.
const UNSPECIFIED = ["0.0.0.0/32", "::/128"];
const LOOPBACK = ["127.0.0.0/8", "::1/128"];
const LINK_LOCAL = ["169.254.0.0/16", "fe80::/10"];
/** An IPv6 multicast address has four bits of flags before its scope. */
const LINK_LOCAL_MULTICAST = ["224.0.0.0/24", ...[..."0123456789abcdef"].map((flags) => `ff${flags}2::/16`)];
const isNotGlobal = isIn(...UNSPECIFIED, ...LOOPBACK, ...LINK_LOCAL, "255.255.255.255/32", "224.0.0.0/4", "ff00::/8");

export const networkFunctions: CelFunc[] = [
  ...IP.constructors("isIP", parseStrictAddress),
  ...CIDR.constructors("isCIDR", parseStrictRange),
  celFunc("ip.isCanonical", [STRING], BOOL, (text) => canonicalAddress(asAddress(text)) === text),
  celFunc("string", [mapType(DYN, DYN)], STRING, (value) =>
    IP.has(value) ? canonicalAddress(IP.unwrap(value)) : formatRange(CIDR.unwrap(value)),
  ),
  ...IP.methods({
    family: (address) => (familyOf(address) === "IPv4" ? 4n : 6n),
    isUnspecified: isIn(...UNSPECIFIED),
    isLoopback: isIn(...LOOPBACK),
    isLinkLocalUnicast: isIn(...LINK_LOCAL),
    isLinkLocalMulticast: isIn(...LINK_LOCAL_MULTICAST),
    isGlobalUnicast: (address) => !isNotGlobal(address),
  }),
  ...CIDR.methods({
    ip: ({ address }) => IP.wrap(address),
    prefixLength: ({ length }) => BigInt(length),
    masked: (range) => CIDR.wrap(masked(range)),
    containsIP: (range, address) => contains(range, asAddress(address)),
    containsCIDR: (range, other) => asRange(other).length >= range.length && contains(range, asRange(other).address),
  }),
];
