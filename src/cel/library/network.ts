import { type CelFunc, celFunc, mapType } from "@bufbuild/cel";
import ipaddr from "ipaddr.js";
import { BOOL, DYN, invalid, OpaqueType, STRING } from "./opaque.js";

/** An address as its bits, "0" and "1": 32 or 128 of them. A prefix is then a prefix of the text. */
type Address = string;

interface Range {
  address: Address;
  length: number;
}

const IP = new OpaqueType<Address>("ip", (address) => address);
const CIDR = new OpaqueType<Range>("cidr", ({ address, length }) => `${address}/${length}`);

const bitsOf = (numbers: number[], width: number): string =>
  numbers.map((number) => number.toString(2).padStart(width, "0")).join("");

const shortestIpv6 = (text: string): string => new URL(`http://[${text}]`).hostname.slice(1, -1);

/** The server refuses a zone, and an IPv4 address mapped into IPv6. */
function parseAddress(text: string): Address | undefined {
  if (ipaddr.IPv4.isValidFourPartDecimal(text)) return bitsOf(text.split(".").map(Number), 8);
  if (text.includes("%") || !ipaddr.IPv6.isValid(text) || !URL.canParse(`http://[${text}]`)) return undefined;
  const [head = "", tail = ""] = shortestIpv6(text)
    .split("::")
    .map((half) => bitsOf(half.match(/\w+/g)?.map((group) => Number.parseInt(group, 16)) ?? [], 16));
  const address = head + tail.padStart(128 - head.length, "0");
  return /^0{80}1{16}/.test(address) ? undefined : address;
}

function formatAddress(address: Address): string {
  const numbers = (width: RegExp): number[] => (address.match(width) ?? []).map((bits) => Number.parseInt(bits, 2));
  if (address.length === 32) return numbers(/.{8}/g).join(".");
  const groups = numbers(/.{16}/g).map((group) => group.toString(16));
  return shortestIpv6(groups.join(":"));
}

function parseRange(text: string): Range | undefined {
  const [, start = "", length] = /^(.*)\/(0|[1-9]\d*)$/.exec(text) ?? [];
  const address = parseAddress(start);
  return address && Number(length) <= address.length ? { address, length: Number(length) } : undefined;
}

const contains = ({ address, length }: Range, other: Address): boolean =>
  other.length === address.length && other.startsWith(address.slice(0, length));

/** Tests whether an address is in one of the ranges. */
function isIn(...ranges: string[]): (address: Address) => boolean {
  return (address) => ranges.some((range) => contains(parseRange(range) as Range, address));
}

const asAddress = (value: unknown): Address =>
  typeof value === "string" ? (parseAddress(value) ?? invalid(value, "ip")) : IP.unwrap(value);
const asRange = (value: unknown): Range =>
  typeof value === "string" ? (parseRange(value) ?? invalid(value, "cidr")) : CIDR.unwrap(value);

const UNSPECIFIED = ["0.0.0.0/32", "::/128"];
const LOOPBACK = ["127.0.0.0/8", "::1/128"];
const LINK_LOCAL = ["169.254.0.0/16", "fe80::/10"];
const isNotGlobal = isIn(...UNSPECIFIED, ...LOOPBACK, ...LINK_LOCAL, "255.255.255.255/32", "224.0.0.0/4", "ff00::/8");

export const networkFunctions: CelFunc[] = [
  ...IP.constructors("isIP", parseAddress),
  ...CIDR.constructors("isCIDR", parseRange),
  celFunc("ip.isCanonical", [STRING], BOOL, (text) => formatAddress(asAddress(text)) === text),
  celFunc("string", [mapType(DYN, DYN)], STRING, (value) =>
    IP.has(value)
      ? formatAddress(IP.unwrap(value))
      : `${formatAddress(CIDR.unwrap(value).address)}/${CIDR.unwrap(value).length}`,
  ),
  ...IP.methods({
    family: (address) => (address.length === 32 ? 4n : 6n),
    isUnspecified: isIn(...UNSPECIFIED),
    isLoopback: isIn(...LOOPBACK),
    isLinkLocalUnicast: isIn(...LINK_LOCAL),
    isLinkLocalMulticast: (address) =>
      address.length === 32 ? isIn("224.0.0.0/24")(address) : /^1{8}.{4}0010/.test(address),
    isGlobalUnicast: (address) => !isNotGlobal(address),
  }),
  ...CIDR.methods({
    ip: ({ address }) => IP.wrap(address),
    prefixLength: ({ length }) => BigInt(length),
    masked: ({ address, length }) =>
      CIDR.wrap({ address: address.slice(0, length).padEnd(address.length, "0"), length }),
    containsIP: (range, address) => contains(range, asAddress(address)),
    containsCIDR: (range, other) => asRange(other).length >= range.length && contains(range, asRange(other).address),
  }),
];
