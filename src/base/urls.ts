export const isUrl = (location: string): boolean => /^https?:\/\//i.test(location);

const SCHEME = /^[a-z][a-z0-9+.:-]*:\/\//i;
/** Not a quote or a bracket around it, nor the sentence's punctuation after it. */
const URL_IN_TEXT = /\b[a-z][a-z0-9+.-]{0,30}:\/\/[^\s"<>]*[^\s"<>':,.;)]/gi;
/** What no user name and password look like: a dotted name, localhost or an IPv6 address, with or without a port. */
const CERTAIN_HOST = /^([\w-]+(\.[\w-]+)+|localhost|\[[\da-f:.]+\])(:\d+)?([/?#]|$)/i;
/** An `@` that may end credentials, unlike those of `cert-manager@1.18` and `chart@sha256:…`. */
const END_OF_CREDENTIALS = /@(?!v?\d+\.\d+(\.\d+)?(?![\d.])|sha\d+:)/;
/** Git's `user@host:path`, or `user:password@host` that lacks its scheme. `C:\` is a drive. */
const CREDENTIALS_WITHOUT_SCHEME = /^[^\s/\\:@]+@[\w.-]+:|^(?![a-z]:[/\\])[^\s/\\:@]+:\S*@/i;

/**
 * A URL as messages, indexes and summaries show it: without credentials, and without a query, which may hold a token.
 * It takes any scheme, and git's `user@host:path`. A file's path comes back as it is.
 */
export function shownUrl(url: string): string {
  const scheme = SCHEME.exec(url)?.[0] ?? "";
  if (!scheme && !CREDENTIALS_WITHOUT_SCHEME.test(url)) return url;
  const address = url.slice(scheme.length);
  const mayHaveCredentials = /^[^/?#]*[:@]/.test(address);
  const shown = mayHaveCredentials ? afterCredentials(address) : address;
  return scheme + shown.replace(/[?#].*/s, "");
}

/** People paste passwords that hold `/`, `?` or `@` unescaped, so a URL parser would take a part of one for the path. */
function afterCredentials(address: string): string {
  const end = address.search(END_OF_CREDENTIALS);
  if (end < 0 || CERTAIN_HOST.test(address)) return address;
  const isInQuery = /^[\w-]+(:\d+)?(\/[^?]*)?\?\w+=/.test(address.slice(0, end));
  return isInQuery ? address : afterCredentials(address.slice(end + 1));
}

/** Another program's words, with each URL as `shownUrl` gives it. `given` are the addresses that the program was given. */
export function withShownUrls(text: string, given: readonly string[] = []): string {
  const withoutGiven = given.reduce((rest, url) => rest.replaceAll(url, () => shownUrl(url)), text);
  return withoutGiven.replace(URL_IN_TEXT, shownUrl);
}

/** The URL of `path` below `base`. The base's query, such as a signature, stays at the end. */
export function joinUrl(base: string, path: string): string {
  const [, folder = "", query = ""] = /^([^?#]*)(\?[^#]*)?/.exec(base) ?? [];
  return `${folder.replace(/\/+$/, "")}/${path.replace(/^\/+/, "")}${query}`;
}
