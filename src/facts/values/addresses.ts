import ipaddr from "ipaddr.js";
import type { Report } from "../check.js";
import type { Field } from "../field.js";

export type Address = ipaddr.IPv4 | ipaddr.IPv6;
export type Family = "IPv4" | "IPv6";

export interface Range {
  address: Address;
  length: number;
}

const DOTTED = /(?<=^|:)\d+\.\d+\.\d+\.\d+$/;

/** The server reads a leading zero as decimal, where ipaddr.js would read octal. */
const withoutLeadingZeros = (text: string): string =>
  text.replace(DOTTED, (dotted) => dotted.split(".").map(Number).join("."));

/** As written: an IPv4 address that is mapped into IPv6 stays one of IPv6. */
function parseWritten(text: string): Address | undefined {
  const plain = withoutLeadingZeros(text);
  // ipaddr.js tells a host name from an address by throwing, which is slow.
  if (DOTTED.test(plain) && ipaddr.IPv4.isValidFourPartDecimal(plain)) return ipaddr.IPv4.parse(plain);
  // It also takes ::1.2.3.4 for ::ffff:1.2.3.4.
  const spelt = plain.replace(/^::(?=\d+\.)/, "::0:");
  return !spelt.includes("%") && ipaddr.IPv6.isValid(spelt) ? ipaddr.IPv6.parse(spelt) : undefined;
}

const unmapped = (address: Address): Address =>
  address instanceof ipaddr.IPv6 && address.isIPv4MappedAddress() ? address.toIPv4Address() : address;

/** Reads an address as leniently as the server does for the fields that it has always had. */
export function parseAddress(text: string): Address | undefined {
  const address = parseWritten(text);
  return address && unmapped(address);
}

/** Reads one as CEL does, which refuses leading zeros, a zone, and an IPv4 address that is mapped into IPv6. */
export function parseStrictAddress(text: string): Address | undefined {
  // A URL's host may have no group of five digits, and no IPv4 part that is not plain decimal.
  const isRegular = ipaddr.IPv4.isValidFourPartDecimal(text) || URL.canParse(`http://[${text}]`);
  const address = isRegular ? parseWritten(text) : undefined;
  return address && unmapped(address) === address ? address : undefined;
}

export function parseStrictRange(text: string): Range | undefined {
  const [, start = ""] = /^(.*)\/(?:0|[1-9]\d*)$/.exec(text) ?? [];
  return parseStrictAddress(start) && parseRange(text);
}

const MAPPED_PREFIX = 96;

export function parseRange(text: string): Range | undefined {
  const [, start = "", digits] = /^(.*)\/(\d+)$/.exec(text) ?? [];
  const [address, length] = [parseWritten(start), Number(digits)];
  if (!address || length > (familyOf(address) === "IPv4" ? 32 : 128)) return undefined;
  const isMapped = unmapped(address) !== address && length >= MAPPED_PREFIX;
  return isMapped ? { address: unmapped(address), length: length - MAPPED_PREFIX } : { address, length };
}

export const familyOf = (address: Address): Family => (address.kind() === "ipv4" ? "IPv4" : "IPv6");

export function contains({ address, length }: Range, other: Address): boolean {
  return familyOf(address) === familyOf(other) && other.match(address, length);
}

export const canonicalAddress = (address: Address): string =>
  address instanceof ipaddr.IPv6 ? address.toRFC5952String() : address.toString();

/** Without the bits beyond the prefix. */
export function masked({ address, length }: Range): Range {
  const family = address instanceof ipaddr.IPv6 ? ipaddr.IPv6 : ipaddr.IPv4;
  return { address: family.networkAddressFromCIDR(`${address}/${length}`), length };
}

export const formatRange = ({ address, length }: Range): string => `${canonicalAddress(address)}/${length}`;

const canonicalRange = (range: Range): string => formatRange(masked(range));

export function reportBadAddress(field: Field, report: Report): void {
  if (!parseAddress(field.text)) report(field, `${field.quoted} is not an IP address`);
}

export function reportBadRange(field: Field, report: Report, text = field.text): void {
  if (!parseRange(text)) report(field, `${field.quoted} is not an address range such as 10.0.0.0/8 or 2001:db8::/64`);
}

/** The one way to write an address or a range; undefined for any other text. */
export function canonicalForm(text: string): string | undefined {
  const [address, range] = [parseAddress(text), parseRange(text)];
  return address ? canonicalAddress(address) : range && canonicalRange(range);
}

/** Reports an address or a range that programs read in different ways. */
export function reportAmbiguous(field: Field, report: Report): void {
  const text = field.text.trim();
  const [canonical, range] = [canonicalForm(text), parseRange(text)];
  if (canonical === undefined || canonical === text) return;
  // Only IPv6 has harmless spellings, in capitals or with its zeros written out.
  const isIpv6 = canonical.includes(":");
  const hasHostBits = range !== undefined && canonical !== formatRange(range);
  if (!isIpv6 || hasHostBits) report(field, `${field.quoted} is ambiguous: write "${canonical}"`);
}

/** Reports an address or a range that is not in its canonical form. */
export function reportIrregular(field: Field, report: Report): void {
  const canonical = canonicalForm(field.text.trim());
  if (canonical && canonical !== field.text.trim()) report(field, `${field.quoted} should be written "${canonical}"`);
}

/** A dual-stack list has one item of each family. */
export function reportSameFamily(fields: readonly Field[], report: Report): void {
  const [first, second] = fields;
  const [a, b] = fields.map(({ text }) => parseAddress(text) ?? parseRange(text)?.address);
  if (!first || !second || !a || !b || familyOf(a) !== familyOf(b)) return;
  report(
    second,
    `must be of the other IP family, but ${second.quoted} is ${familyOf(a)}, as is ${first.quoted}`,
    first,
  );
}
