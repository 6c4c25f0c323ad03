// Reads as much of a certificate (RFC 5280) and a private key as shows whether they belong together.
import { type Element, membersOf, readElements } from "./der.js";

export interface PublicKey {
  /** The bytes of its algorithm's identifier. */
  algorithm: string;
  /** An RSA modulus, or a curve's point. A private key need not hold the latter, and an Ed25519 key seldom does. */
  value: string | undefined;
}

const RSA = "\x2a\x86\x48\x86\xf7\x0d\x01\x01\x01";
const ELLIPTIC_CURVE = "\x2a\x86\x48\xce\x3d\x02\x01";
const [INTEGER, OCTETS, SEQUENCE, VERSION, POINT] = [0x02, 0x04, 0x30, 0xa0, 0xa1];

const outerMembers = (der: string | undefined): Element[] => membersOf(readElements(der)[0]);
/** A bit string starts with the count of its unused bits. */
const bitsOf = (element: Element | undefined): string | undefined => element?.content.slice(1);

/** Undefined for what is no certificate. */
export function certifiedKey(der: string | undefined): PublicKey | undefined {
  const signed = membersOf(outerMembers(der)[0]).filter(({ tag }) => tag !== VERSION);
  // After the serial number, the signature's algorithm, the issuer, the validity and the subject.
  const [identifier, key] = membersOf(signed[5]);
  const algorithm = membersOf(identifier)[0]?.content;
  if (algorithm === undefined) return undefined;
  return { algorithm, value: algorithm === RSA ? outerMembers(bitsOf(key))[0]?.content : bitsOf(key) };
}

/** For PKCS #1 (RFC 8017), SEC 1 (RFC 5915) and PKCS #8 (RFC 5958). Undefined for anything else. */
export function publicHalf(der: string | undefined): PublicKey | undefined {
  const members = outerMembers(der);
  const [version, second, third] = members;
  if (version?.tag !== INTEGER) return undefined;
  if (second?.tag === INTEGER) return { algorithm: RSA, value: second.content };
  if (second?.tag === OCTETS) {
    const point = bitsOf(membersOf(members.find(({ tag }) => tag === POINT))[0]);
    // A certificate has the point uncompressed, which its first byte tells.
    return { algorithm: ELLIPTIC_CURVE, value: point?.startsWith("\x04") ? point : undefined };
  }
  const algorithm = second?.tag === SEQUENCE ? membersOf(second)[0]?.content : undefined;
  if (algorithm === RSA || algorithm === ELLIPTIC_CURVE) return publicHalf(third?.content);
  return algorithm === undefined ? undefined : { algorithm, value: undefined };
}

export function areDifferent(certified: PublicKey, own: PublicKey): boolean {
  return certified.algorithm !== own.algorithm || (own.value !== undefined && own.value !== certified.value);
}
