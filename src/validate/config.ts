import { existsSync } from "node:fs";
import { dirname, isAbsolute, join, resolve } from "node:path";
import { Failure } from "../base/errors.js";
import type { FieldPath } from "../base/path.js";
import { isUrl, shownUrl } from "../base/urls.js";
import { Boundary, OUTSIDE } from "../io/boundary.js";
import { refuseLinksOut } from "../io/links.js";
import { readSettings } from "../io/settings-shape.js";
import { placeOf, type YamlDocument } from "../yaml/documents.js";
import { CONFIG, CONFIG_FORMAT_VERSION } from "./config-schema.js";
import type { IgnoreRule, ValidateOptions } from "./options.js";

/** The library's options, and those that only decide the command's exit status. */
export type Config = Partial<ValidateOptions> & { failOnWarnings?: boolean; failOnUnseen?: boolean };

const FORMAT = { schema: CONFIG, version: CONFIG_FORMAT_VERSION, needs: `formatVersion: ${CONFIG_FORMAT_VERSION}` };

/** The flags over a `.kubeschemas.yaml`: a flag replaces a value, and adds to a list. */
export function withConfig(flags: Config, file: string): Config {
  const { document, settings } = readSettings(file, FORMAT);
  const { formatVersion, projects = {}, ignore = [], ...config } = settings;
  const root = resolve(dirname(file));
  const boundary = new Boundary([root]);
  const locate = locator(document, boundary, flags.allowRemote);
  const source = flags.source ?? (config.source && locate(config.source, ["source"]));
  if (source && !flags.source && existsSync(source)) refuseLinksOut(source, boundary);
  const pinned = Object.entries(projects).map(([project, version]) => `${project}@${version}`);
  const collections = [...(config.with ?? []), ...pinned].filter((each) => !isRepinned(each, flags.with));
  const locations = config.schemaLocations?.map((each, index) =>
    each === "default" ? each : locate(each, ["schemaLocations", index]),
  );
  return {
    ...config,
    ...flags,
    root,
    within: flags.paths ? undefined : [root],
    paths: flags.paths ?? config.paths?.map((path, index) => locate(path, ["paths", index])),
    site: flags.site ?? (config.site && locate(config.site, ["site"])),
    source,
    schemaLocations: joined(flags.schemaLocations, locations),
    with: joined(collections, flags.with),
    waive: joined(config.waive, flags.waive),
    exclude: joined(config.exclude, flags.exclude),
    variables: { ...config.variables, ...flags.variables },
    ignore: ignore.map((rule, index) => ruleAt(placeOf(document, ["ignore", index]), rule)),
  };
}

/** The file comes with the repository, so it may name no more than the repository's other files may. */
function locator(document: YamlDocument, boundary: Boundary, allowRemote = false) {
  return (written: string, key: FieldPath): string => {
    const refuse = (reason: string): never => {
      throw new Failure(placeOf(document, key), `${shownUrl(written)} ${reason}`);
    };
    if (isUrl(written)) return allowRemote ? written : refuse("is remote; --allow-remote fetches it");
    const path = isAbsolute(written) ? written : join(dirname(document.origin), written);
    // An action of a template may come to nothing, and leave `..` behind.
    const isInside = [path, resolve(path).replace(/\{\{.*?\}\}/g, "")].every((each) => boundary.holds(each));
    return isInside ? path : refuse(`${OUTSIDE}; give it on the command line if you trust it`);
  };
}

const joined = (first: readonly string[] = [], second: readonly string[] = []): string[] => [...first, ...second];

/** `--with cert-manager@1.19` tries another version than the pinned one. */
function isRepinned(collection: string, given: readonly string[] = []): boolean {
  const [project] = collection.split("@");
  return given.some((each) => each.split("@")[0] === project);
}

function ruleAt(origin: string, rule: IgnoreRule): IgnoreRule {
  if (Object.keys(rule).every((key) => key === "reason"))
    throw new Failure(origin, "this entry would ignore everything; give it a file, kind, name, field or code");
  return { ...rule, origin };
}
