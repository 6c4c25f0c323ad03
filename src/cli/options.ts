import { Option } from "commander";

export const DEFAULT_SITE = "output";

/** Gathers the values of an option that may be repeated. */
export const collect = (value: string, earlier: string[] = []): string[] => [...earlier, value];

export const outOption = (): Option =>
  new Option("--out <dir>", "the site to write; what it holds stays").default(DEFAULT_SITE);

export const siteOption = (description = "the site to read"): Option =>
  new Option("--site <dir>", description).default(DEFAULT_SITE);

export const sourceOption = (): Option =>
  new Option("--source <dir|url>", "where releases come from, as <source>/<tag>/api/… (default: GitHub)");

export const remoteOption = (): Option =>
  new Option("--remote <url>", "the git repository that lists the tags (default: the source)");

export const cacheOption = (): Option =>
  new Option("--cache <dir>", "where downloads are kept (default: under XDG_CACHE_HOME)");
