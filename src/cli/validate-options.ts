import { UsageError } from "../base/errors.js";
import type { Config } from "../validate/config.js";
import { findConfig } from "../validate/find-config.js";
import type { ValidateOptions } from "../validate/options.js";
import { DEFAULT_SITE } from "./options.js";
import type { Format } from "./reports/index.js";

export interface ValidateFlags extends Config {
  schemaLocation?: string[];
  var?: Record<string, string>;
  config?: string | false;
  format: Format;
  json?: boolean;
}

export type CommandOptions = ValidateOptions & Config & { paths: readonly string[] };

/** The flags over the configuration: a flag replaces a value, and adds to a list. */
export async function optionsFor(named: string[], flags: ValidateFlags): Promise<CommandOptions> {
  const file = flags.config ?? findConfig(named);
  const config: Config = file ? (await import("../validate/config.js")).readConfig(file) : {};
  const paths = named.length > 0 ? named : config.paths;
  if (!paths?.length) throw new UsageError("name a file, a folder, a URL, or - for standard input");
  if (!flags.gitops && !config.gitops && (flags.var || flags.allowRemote || flags.allowPlugins))
    throw new UsageError("--var, --allow-remote and --allow-plugins need --gitops");
  const site = flags.site ?? config.site;
  return {
    ...config,
    ...flags,
    paths,
    site: site ?? DEFAULT_SITE,
    generate: site === undefined,
    strict: flags.strict && config.strict !== false,
    with: joined(
      config.with?.filter((each) => !isRepinned(each, flags.with)),
      flags.with,
    ),
    waive: joined(config.waive, flags.waive),
    exclude: joined(config.exclude, flags.exclude),
    schemaLocations: joined(flags.schemaLocation, config.schemaLocations),
    variables: { ...config.variables, ...flags.var },
  };
}

function joined(first: readonly string[] = [], second: readonly string[] = []): string[] | undefined {
  return first.length + second.length > 0 ? [...first, ...second] : undefined;
}

/** `--with cert-manager@1.19` tries another version than the pinned one. */
function isRepinned(collection: string, given: readonly string[] = []): boolean {
  const nameOf = (text: string): string | undefined => text.split("@")[0];
  return given.some((each) => nameOf(each) === nameOf(collection));
}
