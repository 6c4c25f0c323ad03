import { type CelFunc, celFunc } from "@bufbuild/cel";
import { escapedPath, type GoUrl, parseGoUrl, parseRequestUri, queryValues } from "../../facts/crd/go-url.js";
import { BOOL, OpaqueType, STRING } from "./opaque.js";

const URL_TYPE = new OpaqueType<GoUrl>("url", (url) => JSON.stringify({ ...url, path: escapedPath(url) }));

export const urlFunctions: CelFunc[] = [
  // The server tests the text as a request's URL, and then reads it again to split off a fragment.
  URL_TYPE.maker((text) => parseRequestUri(text) && parseGoUrl(text)),
  celFunc("isURL", [STRING], BOOL, (text) => parseRequestUri(text) !== undefined),
  ...URL_TYPE.methods({
    getScheme: ({ scheme }) => scheme,
    getHost: ({ host }) => host,
    getHostname: ({ host }) => host.replace(/:\d*$/, "").replace(/^\[(.*)\]$/, "$1"),
    getPort: ({ host }) => /:(\d*)$/.exec(host)?.[1] ?? "",
    getEscapedPath: escapedPath,
    getQuery: queryValues,
  }),
];
