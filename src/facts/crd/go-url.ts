/** A URL as Go's net/url reads it, which is not as browsers do. */
export interface GoUrl {
  scheme: string;
  /** With its "@", if there is one. */
  user: string;
  /** With its port, and unescaped. */
  host: string;
  /** As it was written. */
  path: string;
  query: string;
  fragment: string;
}

const BAD_ESCAPE = /%(?![\da-f]{2})/i;
// biome-ignore lint/suspicious/noControlCharactersInRegex: Go refuses these anywhere in a URL
const CONTROL = /[\x00-\x1f\x7f]/;
const USER = /^[\w.:~!$&'()*+,;=%@-]*$/;
/** An escape in a host may only stand for a byte beyond ASCII, or for the "%" that starts a zone. */
const HOST = /^(?:[\w.~!$&'()*+,;=:[\]<>"\u0080-\uffff-]|%25|%[89a-f][\da-f])*$/i;
const ENDS_IN_PORT = /^(?:\[.*\](?::\d*)?|(?!\[)(?:[^:]*|.*:\d*))$/s;

/** Go's `url.ParseRequestURI`: an absolute URL or path, in which "#" is not special. */
export const parseRequestUri = (text: string): GoUrl | undefined => (text === "" ? undefined : parseParts(text, true));

/** Go's `url.Parse`. */
export function parseGoUrl(text: string): GoUrl | undefined {
  const [start, fragment] = cut(text, "#");
  const url = BAD_ESCAPE.test(fragment) ? undefined : parseParts(start, false);
  return url && { ...url, fragment };
}

function parseParts(text: string, isRequest: boolean): GoUrl | undefined {
  if (CONTROL.test(text) || text.startsWith(":")) return undefined;
  const prefix = /^[a-z][a-z\d+.-]*:/i.exec(text)?.[0] ?? "";
  const [rest, query] = cut(text.slice(prefix.length), "?");
  const url: GoUrl = { scheme: prefix.slice(0, -1).toLowerCase(), user: "", host: "", path: rest, query, fragment: "" };
  if (text === "*") return url;
  if (!rest.startsWith("/")) {
    // What follows a scheme such as mailto: is opaque.
    if (prefix) return { ...url, path: "" };
    if (isRequest || /^[^/]*:/.test(rest)) return undefined;
  }
  const hasAuthority = rest.startsWith("//") && (prefix !== "" || !(isRequest || rest.startsWith("///")));
  const authority = hasAuthority ? cut(rest.slice(2), "/")[0] : "";
  const path = hasAuthority ? rest.slice(2 + authority.length) : rest;
  const user = authority.slice(0, authority.lastIndexOf("@") + 1);
  const host = authority.slice(user.length);
  const isValid = USER.test(user) && HOST.test(host) && ENDS_IN_PORT.test(host);
  if (!isValid || BAD_ESCAPE.test(user) || BAD_ESCAPE.test(path)) return undefined;
  return { ...url, user, host: new TextDecoder().decode(unescapedBytes(host)), path };
}

function cut(text: string, separator: string): [before: string, after: string] {
  const at = text.indexOf(separator);
  return at < 0 ? [text, ""] : [text.slice(0, at), text.slice(at + 1)];
}

function unescapedBytes(text: string): Uint8Array {
  const encoder = new TextEncoder();
  const bytesOf = (part: string): number[] =>
    part.startsWith("%") ? [Number.parseInt(part.slice(1), 16)] : [...encoder.encode(part)];
  return Uint8Array.from((text.match(/%..|[^%]+/g) ?? []).flatMap(bytesOf));
}

/** The path as it was written, or escaped anew if it has a character that needs it. */
export function escapedPath({ path }: GoUrl): string {
  if (/^[\w.~%!$&'()*+,;=:@/[\]-]*$/.test(path)) return path;
  const spell = (byte: number): string => {
    const character = String.fromCharCode(byte);
    return /[\w.~$&+,/:;=@-]/.test(character) ? character : `%${byte.toString(16).toUpperCase().padStart(2, "0")}`;
  };
  return [...unescapedBytes(path)].map(spell).join("");
}

/** Go passes over a parameter that has a semicolon or a bad escape. */
export function queryValues({ query }: GoUrl): Map<string, string[]> {
  const pairs = query.split("&").filter((pair) => !pair.includes(";") && !BAD_ESCAPE.test(pair));
  const parameters = new URLSearchParams(`?${pairs.join("&")}`);
  return new Map([...parameters.keys()].map((name) => [name, parameters.getAll(name)]));
}
