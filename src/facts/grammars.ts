import type { Schema } from "../schema/types.js";

// Every pattern here means the same in RE2 and in JavaScript with the u flag. Each has a `title`, a noun phrase
// that `validate` shows in place of the pattern.

/** The keywords of a grammar, which fit both the model and a rendered schema. */
export type Grammar = Pick<Schema, "title" | "pattern" | "minLength" | "maxLength" | "minimum">;

/** A string of the form `body`, from start to end. The outer group spares Go a costly analysis when it loads one. */
export function grammar(title: string, body: string, maxLength?: number): Grammar {
  return { title, pattern: `(^${body}$)`, ...(maxLength !== undefined && { maxLength }) };
}

/** The same grammar, or "": which the server cannot tell from an omitted field. */
export function orEmpty(schema: Grammar): Grammar {
  return { ...schema, pattern: `^$|${schema.pattern}` };
}

export const LABEL = "[a-z0-9]([-a-z0-9]*[a-z0-9])?";
/** Labels with dots between them, in half the length: kubeconform prints a pattern that fails. */
export const SUBDOMAIN = "[a-z0-9]+((-+|\\.)[a-z0-9]+)*";
const NAME_PART = "[A-Za-z0-9]([-A-Za-z0-9_.]{0,61}[A-Za-z0-9])?";
const LONG_NAME_PART = NAME_PART.replace("{0,61}", "*");
const ANY_CASE_SUBDOMAIN = SUBDOMAIN.replaceAll("a-z", "A-Za-z");

export const DNS_LABEL = grammar("a DNS label: lower-case letters, digits and inner '-'", LABEL, 63);
export const LETTER_FIRST_LABEL = grammar(
  "a lower-case name that starts with a letter",
  "[a-z]([-a-z0-9]*[a-z0-9])?",
  63,
);
export const KIND = grammar(
  "a kind: letters, digits and inner '-', starting with a letter",
  "[A-Za-z]([-A-Za-z0-9]*[A-Za-z0-9])?",
  63,
);
export const DNS_SUBDOMAIN = grammar(
  "a DNS subdomain: lower-case letters, digits and inner '-' or '.'",
  SUBDOMAIN,
  253,
);

/** The server checks a `generateName` as a name, after putting "a" in place of a final "-" and the character before it. */
export const DNS_SUBDOMAIN_PREFIX = grammar(
  "the start of a DNS subdomain: lower-case letters, digits, '-' and '.'",
  `(${SUBDOMAIN}|(${SUBDOMAIN}(\\.|-*))?[^\\n]-)`,
  254,
);

export const QUALIFIED_NAME = grammar(
  "a qualified name: up to 63 letters, digits and inner '-', '_' or '.', after an optional prefix such as example.com/",
  `(${SUBDOMAIN}/)?${NAME_PART}`,
  317,
);
/** For the many fields that only refer to a label. It lets a long last part through, and loads in a third of the time. */
export const LABEL_REFERENCE: Grammar = { ...QUALIFIED_NAME, pattern: `(^(${SUBDOMAIN}/)?${LONG_NAME_PART}$)` };
export const PREFIXED_NAME = grammar(
  "a name with a prefix, such as example.com/name",
  `${SUBDOMAIN}/${LONG_NAME_PART}`,
  317,
);
export const DOMAIN_PATH = grammar(
  "a path below a domain, such as example.com/controller",
  `${SUBDOMAIN}/[-A-Za-z0-9/._~%!$&'()*+,;=:]+`,
);
export const SIGNER_NAME = grammar(
  "a domain with a dot, a '/' and a lower-case name, such as example.com/signer",
  `${LABEL}\\.${SUBDOMAIN}/${SUBDOMAIN}`,
  571,
);
export const DRIVER_NAME = grammar("a driver's name, in the form of a DNS subdomain", ANY_CASE_SUBDOMAIN, 63);
export const API_VERSION = grammar("an API version such as apps/v1", "([^/]*/)?[^/]+");
export const NOT_BLANK: Grammar = { title: "more than white space", pattern: "[^ \\t\\r\\n]" };
export const SEMANTIC_VERSION = grammar(
  "a semantic version such as 1.2.3",
  "[0-9]+\\.[0-9]+\\.[0-9]+([-+][-+.0-9A-Za-z]+)?",
);
export const ANNOTATION_KEY: Grammar = {
  ...QUALIFIED_NAME,
  pattern: `(^(${ANY_CASE_SUBDOMAIN}/)?${NAME_PART}$)`,
};
export const LABEL_VALUE = grammar(
  "a label value: up to 63 letters, digits and inner '-', '_' or '.'",
  `(${LONG_NAME_PART})?`,
  63,
);

export const DNS_LABEL_PREFIX = grammar(
  "the start of a DNS label: lower-case letters, digits and '-'",
  `(${LABEL}|([a-z0-9][-a-z0-9]*)?[^\\n]-)`,
  64,
);
export const PATH_SEGMENT = grammar(
  "a name without '/' or '%', and other than '.' and '..'",
  "([^/%.][^/%]*|\\.[^/%.][^/%]*|\\.\\.[^/%]+)",
);
export const PATH_SEGMENT_PREFIX = grammar("the start of a name without '/' or '%'", "[^/%]*");
export const WILDCARD_HOST = grammar("a lower-case host name, which may start with '*.'", `(\\*\\.)?${SUBDOMAIN}`, 253);
export const CONFIG_KEY = grammar(
  "a key of letters, digits, '-', '_' and '.' that is not '.' and does not start with '..'",
  "\\.?[-_A-Za-z0-9][-._A-Za-z0-9]*",
  253,
);
export const ABSOLUTE_PATH = grammar("a path that starts with '/'", "/[\\s\\S]*");

const NOT_DOT_DOT = "([^/.][^/]*|\\.([^/.][^/]*)?|\\.\\.[^/]+)";
export const DESCENDING_PATH = grammar("a relative path without '..'", `(${NOT_DOT_DOT}(/${NOT_DOT_DOT}?)*)?`);
/** The kubelet keeps its own files in a volume under names that start with "..". */
export const FILE_IN_VOLUME = grammar(
  "a relative path that has no '..' and does not start with it",
  `([^/.][^/]*|\\.([^/.][^/]*)?)(/${NOT_DOT_DOT}?)*`,
);
export const PATH_WITHOUT_BACKSTEPS = grammar("a path without '..'", `${NOT_DOT_DOT}?(/${NOT_DOT_DOT}?)*`);

export const PORT_NAME = grammar(
  "a port name: up to 15 lower-case letters, digits and single inner '-', with at least one letter",
  "([0-9]-?)*[a-z](-?[a-z0-9])*",
  15,
);
export const PERCENTAGE = grammar("a whole number, or a percentage such as 25%", "[0-9]+%");
export const PERCENTAGE_TO_100 = grammar("a whole number, or a percentage up to 100%", "0*(100|[0-9]{1,2})%");

const OCTET = "0*(25[0-5]|2[0-4][0-9]|1?[0-9]{1,2})";
export const IPV4_ADDRESS = `(${OCTET}\\.){3}${OCTET}`;
/** IPv6 is matched loosely: its whole grammar would be slow to load for the little more that it catches. */
const ADDRESS = `(${IPV4_ADDRESS}|[0-9A-Fa-f]*:[0-9A-Fa-f:.]+)`;
export const IP = grammar("an IP address", ADDRESS);
export const CIDR = grammar("an address range such as 10.0.0.0/8", `${ADDRESS}/0*(12[0-8]|1[01][0-9]|[0-9]{1,2})`);

/** What Go trims from a quantity: the white space that JSON does not escape. */
const SPACES = "[ \u0085\u00a0\u1680\u2000-\u200a\u202f\u205f\u3000]*";
const MAGNITUDE = "[0-9]*(\\.[0-9]*)?";
const SUFFIX = "([KMGTPE]i|[numkMGTPE]|[eE][+-]?[0-9]+)?";
export const QUANTITY: Grammar = {
  ...grammar("a quantity, such as 500m, 2 or 1.5Gi", `${SPACES}[+-]?${MAGNITUDE}${SUFFIX}${SPACES}`),
  minLength: 1,
};
export const NON_NEGATIVE_QUANTITY: Grammar = {
  ...grammar(
    "a quantity from 0, such as 500m, 2 or 1.5Gi",
    `${SPACES}(\\+?${MAGNITUDE}|-0*(\\.0*)?)${SUFFIX}${SPACES}`,
  ),
  minimum: 0,
};

/** These two only narrow a quantity, and leave its syntax to the grammar above. */
export const ABOVE_ZERO: Schema = { title: "a quantity above 0", pattern: "^[^-eE1-9]*[1-9]", exclusiveMinimum: 0 };
export const WHOLE_QUANTITY: Schema = {
  title: "a whole number",
  type: ["string", "integer", "null"],
  // A fraction with a suffix may be whole, as 1.5k is, and the server rounds one with more than three decimals.
  pattern: "(^[^.m]*$|000m|^[^1-9]*m|\\.(0*$|[0-9]{4}|[0-9]*[^0-9]))",
};

/** Go skips line breaks anywhere. */
const BREAKS = "[\\r\\n]*";
const SEXTET = `(?:[A-Za-z0-9+/]${BREAKS})`;
export const BASE64 = grammar(
  "padded base64",
  `${BREAKS}(?:${SEXTET}{4})*(?:${SEXTET}{2}(?:=${BREAKS}|${SEXTET})=${BREAKS})?`,
);

/** For a pattern that lets white space through, the same without it: what people write, and short enough to read. */
export const USUAL_PATTERNS: ReadonlyMap<string | undefined, string> = new Map(
  [QUANTITY, NON_NEGATIVE_QUANTITY, BASE64].map(({ pattern = "" }) => [
    pattern,
    pattern.replaceAll(SPACES, "").replaceAll(BREAKS, ""),
  ]),
);

/** Permission bits, up to `maximum`. People write them in octal. */
export const fileMode = (maximum: number): Schema => ({ minimum: 0, maximum, "x-kubeschemas-octal": true });

const LEAP_YEAR = "([0-9]{2}(0[48]|[2468][048]|[13579][26])|([02468][048]|[13579][26])00)";
export const DATE = `([0-9]{4}-((0[1-9]|1[0-2])-(0[1-9]|1[0-9]|2[0-8])|(0[13-9]|1[0-2])-(29|30)|(0[13578]|1[02])-31)|${LEAP_YEAR}-02-29)`;
const CLOCK = "([01]?[0-9]|2[0-3]):[0-5][0-9]:[0-5][0-9]";
const ZONE = "(Z|[+-][0-9]{2}:[0-9]{2})";

export const TIME = grammar("a time such as 2025-01-02T03:04:05Z", `${DATE}T${CLOCK}([.,][0-9]+)?${ZONE}`);
export const MICRO_TIME = grammar(
  "a time with six decimals, such as 2025-01-02T03:04:05.000000Z",
  `${DATE}T${CLOCK}[.,][0-9]{6}${ZONE}`,
);
