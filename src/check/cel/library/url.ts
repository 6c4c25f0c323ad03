import type { CelFunc } from "@bufbuild/cel";
import { OpaqueType, unsupported } from "./opaque.js";

interface Url {
  text: string;
  scheme: string;
  host: string;
  path: string;
  query: string;
}

const URL_TYPE = new OpaqueType<Url>("url", ({ text }) => text);
const PARTS = /^(?:([a-z][a-z0-9+.-]*):)?(?:\/\/([^/?#]*))?([^?#]*)(?:\?([^#]*))?(#.*)?$/is;
const AUTHORITY = /^(?:[\w.~:-]*@)?((?:[\w.~*-]*|\[[0-9a-f:]+\])(?::\d*)?)$/i;

/** As Go reads a request's URL, which is not as browsers do. Forms on which its releases differ are unsupported. */
function parseUrl(text: string): Url | undefined {
  const [, scheme = "", authority = "", path = "", query = "", fragment] = PARTS.exec(text) ?? [];
  const isUnusual = text === "*" || text.startsWith("//") || (fragment && (path === "" || fragment.includes("%")));
  if (isUnusual) unsupported(`the URL ${text}`);
  if (/[^ -~\u0080-\uffff]/.test(text) || !(scheme || text.startsWith("/"))) return undefined;
  const host = AUTHORITY.exec(authority)?.[1];
  if (host === undefined) return /^[\w. -]*(:[\w ]*)?$/.test(authority) ? undefined : unsupported(`the URL ${text}`);
  const isOpaque = !path.startsWith("/");
  if (!isOpaque && /%(?![0-9a-f]{2})/i.test(path)) return undefined;
  return { text, scheme: scheme.toLowerCase(), host, path: isOpaque ? "" : path, query };
}

function escapedPath({ path, text }: Url): string {
  if (/^[\w.~%!$&'()*+,;=:@/[\]-]*$/.test(path)) return path;
  return /[%!'()*]/.test(path) ? unsupported(`the URL ${text}`) : encodeURI(path);
}

function queryOf({ query, text }: Url): Map<string, string[]> {
  if (/;|%(?![0-9a-f]{2})/i.test(query)) unsupported(`the URL ${text}`);
  const parameters = new URLSearchParams(query);
  return new Map([...parameters.keys()].map((name) => [name, parameters.getAll(name)]));
}

export const urlFunctions: CelFunc[] = [
  ...URL_TYPE.constructors("isURL", parseUrl),
  ...URL_TYPE.methods({
    getScheme: ({ scheme }) => scheme,
    getHost: ({ host }) => host,
    getHostname: ({ host }) => host.replace(/:\d*$/, "").replace(/^\[|\]$/g, ""),
    getPort: ({ host }) => /:(\d*)$/.exec(host)?.[1] ?? "",
    getEscapedPath: escapedPath,
    getQuery: queryOf,
  }),
];
