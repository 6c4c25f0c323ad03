import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { type Log, silentLog } from "../base/log.js";
import { isUrl } from "../base/urls.js";
import type { SiteSettings } from "../generate/steps.js";
import type { GitopsOptions } from "../gitops/options.js";
import { ROOT_INDEX } from "../indexes/indexes.js";
import { globMatcher } from "../inputs/globs.js";
import type { InMemory, InputOptions } from "../inputs/options.js";
import { Boundary } from "../io/boundary.js";
import { isLocal, mayHoldManifests } from "../io/inputs.js";
import type { Variant } from "../schema/types.js";

/** Findings to leave out. Each member that is given must match. */
export interface IgnoreRule {
  /** A glob, as for `exclude`. */
  file?: string;
  /** A kind or a group, as for `waive`. */
  kind?: string;
  name?: string;
  /** A field with all that is within it, such as `spec.containers[*].image`. */
  field?: string;
  code?: string;
  reason?: string;
  /** Where the rule is written, to name it if it matches nothing. */
  origin?: string;
}

/** What the library takes. The command makes these of its flags and `.kubeschemas.yaml`. */
export interface ValidateOptions extends SiteSettings {
  /** Files, folders, URLs and "-". */
  paths?: readonly string[];
  manifests?: readonly InMemory[];
  /** Globs for the files and folders to leave out. */
  exclude?: readonly string[];
  /** The folder that a glob may also be written from, besides the working one. */
  root?: string;
  /** The folders that links and references must stay in, each with its git repository. By default, `paths`. */
  within?: readonly string[];
  /** Skips what is no manifest in named files too, and not only in folders. */
  skipOtherFiles?: boolean;

  /** Checks what Kustomize, Helm, Flux and Argo CD make of the files. */
  gitops?: boolean;
  /** With `gitops`, values for `${NAME}`. They take precedence over those of the repository. */
  variables?: Readonly<Record<string, string>>;
  /** With `gitops`, downloads the charts and bases that the repository names. */
  allowRemote?: boolean;
  /** With `gitops`, lets Kustomize run plugins, which may be any program. */
  allowPlugins?: boolean;
  /** Hears of each kustomization and chart as its turn comes. */
  onRender?(path: string): void;

  /** A git revision or a folder. Each resource is checked as a change to what that holds. */
  base?: string;
  /** How resources are applied. By default as their controller does it, or else as a create. */
  apply?: "server" | "client";
  /** The feature gates and API versions that are on. */
  gates?: "default" | "all";
  /** False leaves out the Pod Security labels, policies and LimitRanges among the inputs. */
  admission?: boolean;
  /** False lets unknown fields and repeated keys through. */
  strict?: boolean;
  /** Templates of further places that have schemas, as kubeconform takes them. */
  schemaLocations?: readonly string[];
  /** Kinds or groups that may have no schema. */
  waive?: readonly string[];
  /** Waives every custom resource whose schema is found nowhere. */
  ignoreMissingSchemas?: boolean;
  ignore?: readonly IgnoreRule[];
  /** Gives each finding its `sourceLine`. */
  sourceLines?: boolean;
}

/** What decides a resource's verdict, besides the site. */
export interface CheckSettings {
  variant: Variant;
  apply: ValidateOptions["apply"];
  gates: "default" | "all";
  admission: boolean;
  schemaLocations: readonly string[];
  waive: readonly string[];
  ignoreMissingSchemas: boolean;
}

/** The options with their defaults, each among those of the part that needs it. */
export interface Settings {
  site: SiteSettings;
  inputs: InputOptions;
  gitops: Omit<GitopsOptions, keyof InputOptions> | undefined;
  checks: CheckSettings;
  base: string | undefined;
  ignore: readonly IgnoreRule[];
  root: string | undefined;
  sourceLines: boolean;
  log: Log;
}

export function resolveOptions(options: ValidateOptions): Settings {
  const { site, generate, version, source, remote, cache, log = silentLog } = options;
  const { variables = {}, allowRemote = false, allowPlugins = false, onRender = () => {} } = options;
  // Every collection is searched for a kind, so `*` adds none.
  const added = options.with?.filter((name) => name !== "*");
  return {
    site: { site, generate, version, source, remote, cache, log, with: added?.length ? added : undefined },
    inputs: inputOptions(options),
    gitops: options.gitops ? { variables, allowRemote, allowPlugins, cache, onRender } : undefined,
    checks: checkSettings(options),
    base: options.base,
    ignore: options.ignore ?? [],
    root: options.root,
    sourceLines: options.sourceLines ?? false,
    log,
  };
}

function inputOptions(options: ValidateOptions): InputOptions {
  const { paths = [], manifests = [], exclude = [], skipOtherFiles = false, root, site } = options;
  const siteFolder = isUrl(site) || !existsSync(join(site, ROOT_INDEX)) ? undefined : resolve(site);
  const isNamed = globMatcher(exclude, root);
  return {
    paths,
    manifests,
    skipOtherFiles,
    isExcluded: (path) => (!mayHoldManifests(path) && resolve(path) === siteFolder) || isNamed(path),
    boundary: new Boundary(options.within ?? paths.filter(isLocal)),
  };
}

function checkSettings(options: ValidateOptions): CheckSettings {
  const { strict = true, apply, gates = "default", admission = true } = options;
  const { schemaLocations = [], waive = [], ignoreMissingSchemas = false } = options;
  const variant = strict ? "strict" : "standalone";
  return { variant, apply, gates, admission, schemaLocations, waive, ignoreMissingSchemas };
}
