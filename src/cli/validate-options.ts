import { existsSync } from "node:fs";
import { join } from "node:path";
import { Failure, UsageError } from "../base/errors.js";
import { ROOT_INDEX } from "../indexes/indexes.js";
import { Boundary, OUTSIDE } from "../io/boundary.js";
import type { Config } from "../validate/config.js";
import { findConfig } from "../validate/find-config.js";
import type { ValidateOptions } from "../validate/options.js";
import { DEFAULT_SITE } from "./options.js";
import type { Format } from "./reports/index.js";

export interface ReportFile {
  format: Format;
  file: string;
}

export interface ValidateFlags extends Config {
  schemaLocation?: string[];
  var?: Record<string, string>;
  defaultPath?: string;
  config?: string | false;
  format: Format;
  json?: boolean;
  report?: ReportFile[];
}

export type CommandOptions = ValidateOptions & Config & { paths: readonly string[] };

/** The library's options for a command line. */
export async function commandOptions(named: string[], flags: ValidateFlags): Promise<CommandOptions> {
  const given = givenOptions(named, flags);
  const file = flags.config ?? findConfig(named);
  const options = file ? (await import("../validate/config.js")).withConfig(given, file) : given;
  const { site } = options;
  const paths = options.paths ?? (flags.defaultPath === undefined ? undefined : [flags.defaultPath]);
  if (!paths?.length) throw new UsageError("name a file, a folder, a URL, or - for standard input");
  if (!options.gitops && (flags.var || flags.allowPlugins))
    throw new UsageError("--var and --allow-plugins need --gitops");
  return { ...options, paths, site: site ?? defaultSite(), generate: site === undefined };
}

/** Only what the user has typed. Commander makes the option of a `--no-` flag true by default. */
function givenOptions(named: string[], flags: ValidateFlags): Config {
  const {
    schemaLocation,
    var: variables,
    config,
    format,
    json,
    report,
    defaultPath,
    strict,
    admission,
    ...same
  } = flags;
  return {
    ...same,
    paths: named.length > 0 ? named : undefined,
    schemaLocations: schemaLocation,
    variables,
    ...(!strict && { strict }),
    ...(!admission && { admission }),
  };
}

/** The default site is read and written, and a repository may have put a link in its place. */
function defaultSite(): string {
  if (existsSync(join(DEFAULT_SITE, ROOT_INDEX)) && !new Boundary(["."]).holds(DEFAULT_SITE))
    throw new Failure(DEFAULT_SITE, `is a link that ${OUTSIDE}; name it with --site if you trust it`);
  return DEFAULT_SITE;
}
