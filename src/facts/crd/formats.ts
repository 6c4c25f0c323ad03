import type { Schema } from "../../schema/types.js";
import { DATE, grammar } from "../grammars.js";

// Validators skip these formats or define them otherwise, so each becomes a pattern. A pattern admits all that
// the server does, and more where the server computes: checksums, for one.

const HEX = "[0-9A-Fa-f]";
const SPACE = "[\\t\\n\\f\\r ]";
const CONTROL = "\\x00-\\x1f\\x7f";

const anyCase = (words: string): string => words.replace(/[a-z]/g, (letter) => `[${letter.toUpperCase()}${letter}]`);

// The server's parser of addresses takes leading zeros.
const OCTET = "0*(25[0-5]|2[0-4][0-9]|1[0-9]{2}|[1-9]?[0-9])";
const IPV4 = `${OCTET}(\\.${OCTET}){3}`;
const GROUP = `0*${HEX}{1,4}`;

/** The addresses that end in `tail`, with room for `room` groups before it. */
function ipv6Ending(tail: string, room: number): string {
  const shortened = Array.from({ length: room }, (_, before) => {
    const head = before === 0 ? ":" : `(${GROUP}:){${before}}`;
    return `${head}:(${GROUP}:){0,${room - 1 - before}}`;
  });
  return `((${GROUP}:){${room}}|${shortened.join("|")})${tail}`;
}
const IPV6_WITH_IPV4 = ipv6Ending(IPV4, 6);
const IPV6 = `(${ipv6Ending(GROUP, 7)}|${IPV6_WITH_IPV4}|(:|(${GROUP}:){1,7}):)`;

const CIDR = `(${IPV4}/0*(3[0-2]|[12]?[0-9])|${IPV6}/0*(12[0-8]|1[01][0-9]|[1-9]?[0-9]))`;

const separated = (group: string, separator: string, counts: number[]): string =>
  `${group}(${counts.map((count) => `(${separator}${group}){${count - 1}}`).join("|")})`;
const MAC = `(${[
  separated(`${HEX}{2}`, ":", [6, 8, 20]),
  separated(`${HEX}{2}`, "-", [6, 8, 20]),
  separated(`${HEX}{4}`, "\\.", [3, 4, 10]),
].join("|")})`;

const pathCharacter = (excluded: string): string => `([^${CONTROL}?%${excluded}]|%${HEX}{2})`;
const PATH = `/${pathCharacter("")}*`;
const NOT_IN_HOST = `${CONTROL} /?@#\\\\^\`{|}`;
const HOST = `(\\[[^${CONTROL}/?]*\\](:[0-9]*)?|[^${NOT_IN_HOST}]*:[0-9]*|[^${NOT_IN_HOST}:]*)`;
const AFTER_SCHEME = `(//([^${CONTROL} /?]*@)?${HOST}(${PATH})?|/(${pathCharacter("/")}${pathCharacter("")}*)?|[^${CONTROL}/?][^${CONTROL}?]*)?`;
const URI = `(\\*|(${PATH}|[A-Za-z][-A-Za-z0-9+.]*:${AFTER_SCHEME})(\\?[^${CONTROL}]*)?)`;

const ATOM = `[^${CONTROL} ()<>\\[\\]:;@\\\\,".]+`;
const DOTTED = `${ATOM}(\\.${ATOM})*`;
/** Of an address with a display name, a comment or quotes, only the @ is asked. */
const EMAIL = `^[ \\t]*${DOTTED}@[ \\t]*${DOTTED}[ \\t]*$|^[^<(":\\[]*[<(":\\[][^@]*@|^[^@]*@[^<(":\\[]*[<(":\\[]`;

const IN_HOSTNAME = "0-9\\p{S}\\p{L}";
const HOSTNAME = `([${IN_HOSTNAME}]-?[${IN_HOSTNAME}]{0,62}|([${IN_HOSTNAME}]([-${IN_HOSTNAME}]{0,61}[${IN_HOSTNAME}])?\\.)+\\p{L}{2,63})`;

const uuid = (version: string, variant: string): string =>
  `${HEX}{8}-?${HEX}{4}-?${version}${HEX}{3}-?${variant}${HEX}{3}-?${HEX}{12}`;

/** A duration of Go, or any text in which a number is followed by a known unit. */
const DURATION = [
  "^[-+]?(0|(([0-9]+(\\.[0-9]*)?|\\.[0-9]+)([nuµμm]?s|m|h))+)$",
  `[0-9]${SPACE}*(${anyCase("ns|us|µs|ms|s|m|h|hr|d|w|wk")})([^A-Za-zµ]|$)`,
  `[0-9]${SPACE}*(${anyCase("nano|micro|milli|sec|min|hour|day|week")})`,
].join("|");

/** The server takes any character for the decimal point, and ignores what follows a second T. */
const DATE_TIME = `${DATE}[Tt]([01][0-9]|2[0-3]):[0-5][0-9]:[0-5][0-9]([^\\nTt][0-9]+)?([Zz]|[+-][0-9]{2}:[0-9]{2})([Tt][\\s\\S]*)?`;

const BASE64 = "[A-Za-z0-9+/]";
const GAP = "[\\t\\n\\f\\r -]*";
const ISBN10 = `(${GAP}[0-9]){9}${GAP}[0-9X]${GAP}`;
const ISBN13 = `(${GAP}[0-9]){13}${GAP}`;
const COLOUR = `${SPACE}*(25[0-5]|2[0-4][0-9]|1[0-9]{2}|[1-9]?[0-9])${SPACE}*`;

const FORMATS: ReadonlyMap<string, Schema> = new Map(
  Object.entries<Schema>({
    bsonobjectid: grammar("a BSON object ID: 24 hexadecimal digits", `${HEX}{24}`),
    byte: grammar("base64 text with its padding", `(${BASE64}{4})*${BASE64}{2}(==|${BASE64}=|${BASE64}{2})`),
    cidr: grammar("a network such as 10.0.0.0/8", CIDR),
    creditcard: grammar("a credit card number", "[^0-9]*[1-6]([^0-9]*[0-9]){12,15}[^0-9]*"),
    date: grammar("a date such as 2025-01-02", DATE),
    datetime: grammar("a time such as 2025-01-02T03:04:05Z", DATE_TIME),
    duration: { title: "a duration such as 1h30m or 3 days", pattern: DURATION },
    email: { title: "an email address", pattern: EMAIL },
    hexcolor: grammar("a colour such as #ff8800", `#?(${HEX}{3}){1,2}`),
    hostname: grammar("a host name", HOSTNAME, 255),
    ipv4: grammar("an IPv4 address", `(${IPV4}|${IPV6_WITH_IPV4})`),
    ipv6: grammar("an IPv6 address", IPV6),
    isbn: grammar("an ISBN", `(${ISBN10}|${ISBN13})`),
    isbn10: grammar("an ISBN of 10 digits", ISBN10),
    isbn13: grammar("an ISBN of 13 digits", ISBN13),
    mac: grammar("a MAC address", MAC),
    password: {},
    rgbcolor: grammar("a colour such as rgb(255, 136, 0)", `rgb\\(${COLOUR},${COLOUR},${COLOUR}\\)`),
    ssn: grammar("a social security number", "[0-9]{3}[- ][0-9]{2}[- ][0-9]{4}"),
    uri: grammar("an absolute URI or path", URI),
    uuid: grammar("a UUID", uuid(HEX, HEX)),
    uuid3: grammar("a UUID of version 3", uuid("3", HEX)),
    uuid4: grammar("a UUID of version 4", uuid("4", "[89ABab]")),
    uuid5: grammar("a UUID of version 5", uuid("5", "[89ABab]")),
  }),
);

/** What a format asks of a string. Undefined for one that the server ignores, or that only some releases check. */
export function formatGrammar(format: string | undefined): Schema | undefined {
  return format === undefined ? undefined : FORMATS.get(format.replaceAll("-", ""));
}
