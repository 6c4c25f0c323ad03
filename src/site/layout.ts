import { apiVersionOf, parseApiVersion } from "../api/kind-name.js";
import { LATEST, MASTER, projectOf } from "../api/versions.js";
import { shortDigest } from "../base/digest.js";
import { UsageError } from "../base/errors.js";
import type { ByVariant, CollectionFiles } from "../convert/render/collection.js";
import { flatName } from "../convert/render/type-names.js";
import {
  CATALOG,
  type CollectionIndex,
  type CollectionSummary,
  type ExtraLayout,
  FORMAT_VERSION,
  type FolderIndex,
  filesOf,
  type Origin,
  type RootIndex,
  type SiteFile,
} from "../indexes/indexes.js";
import type { Gvk, Variant } from "../schema/types.js";

/** A file's content, by reference. */
export type Stored = Pick<SiteFile, "sha256" | "size">;

export interface CollectionHead
  extends Pick<CollectionIndex, "name" | "type" | "aliasOf" | "layouts" | "facts" | "ownGroups" | "inCatalog"> {
  /** Goes into the index as `origin`. */
  projectOrigin?: Origin;
  /** Whether to render a file for each type. */
  withTypes?: boolean;
}

const OWN_SUFFIX = /-(strict|standalone|catalog)$/;

const strictSuffix = (variant: Variant): string => (variant === "strict" ? "-strict" : "");

/** The documented URL. */
export function schemaPath(collection: string, variant: Variant, gvk: Gvk): string {
  return `${collection}${strictSuffix(variant)}/${`${apiVersionOf(gvk).replace("/", "-")}/${gvk.kind}`.toLowerCase()}.json`;
}

/** What kubeconform and kubeval ask for, given only the site's URL. */
const flatPath = (collection: string, variant: Variant, file: string): string =>
  `${collection}-standalone${strictSuffix(variant)}/${file}`;

/** How CRD catalogs name a kind's file. */
export function catalogFile({ group, version, kind }: Gvk): string {
  return `${group || "core"}/${kind}_${version}.json`.toLowerCase();
}

/** The top-level folders of a collection. The one that holds its index comes last. */
export function foldersOf(name: string, layouts: readonly ExtraLayout[] = ["flat", "catalog"]): string[] {
  if (name === CATALOG) return [name];
  return [
    ...(layouts.includes("flat") ? [`${name}-standalone`, `${name}-standalone-strict`] : []),
    ...(layouts.includes("catalog") ? [`${name}-catalog`] : []),
    `${name}-strict`,
    name,
  ];
}

/** "v1.33" for the folder "v1.33-standalone-strict", and for every path in it. */
export const collectionOfPath = (path: string): string => path.replace(/(-standalone|-catalog)?(-strict)?(\/.*)?$/, "");

/** Refuses a name for a CRD set or a cluster that is no safe folder, or could be taken for another collection's. */
export function checkCollectionName(name: string): void {
  const refuse = (reason: string): never => {
    throw new UsageError(`the name ${JSON.stringify(name)} ${reason}`);
  };
  if (!/^[a-z0-9]([a-z0-9._-]{0,98}[a-z0-9])?$/.test(name)) {
    refuse("is no safe folder name: use up to 100 lower-case letters, digits and inner '-', '_' or '.'");
  }
  if (name === LATEST || name === MASTER || /^v?\d+(\.\d+|$)/.test(name))
    refuse("looks like a release: choose another");
  if (OWN_SUFFIX.test(name) || /^index\.(json|html)$/.test(name))
    refuse("is how the site names its own files: choose another");
}

/** Gives each file its paths. */
export function layOut(head: CollectionHead, files: CollectionFiles<Stored>): CollectionIndex {
  const { name, layouts } = head;
  if (projectOf(name) && OWN_SUFFIX.test(name)) throw new Error(`${name} ends as the site's own folders do`);
  const place = ({ sha256, size }: Stored, path: string, copies: (string | false)[] = []): SiteFile => {
    const others = copies.filter((copy) => copy !== false);
    return { path, sha256, size, ...(others.length > 0 && { copies: others }) };
  };
  const placeBoth = (pair: ByVariant<Stored>, paths: (variant: Variant) => (string | false)[]): ByVariant<SiteFile> => {
    const one = (variant: Variant): SiteFile => {
      const [path, ...copies] = paths(variant);
      return place(pair[variant], path as string, copies);
    };
    return { standalone: one("standalone"), strict: one("strict") };
  };
  const bundle = (pair: ByVariant<Stored>, file: string): ByVariant<SiteFile> =>
    placeBoth(pair, (variant) => [
      `${name}${strictSuffix(variant)}/${file}`,
      layouts.includes("flat") && flatPath(name, variant, file),
    ]);

  const kinds = files.kinds.map(({ kind, celRules, ...pair }) => ({
    apiVersion: apiVersionOf(checkedGvk(kind)),
    kind: kind.kind,
    ...(kind.scope && { scope: kind.scope }),
    ...(kind.deprecated && { deprecated: true }),
    ...(kind.deprecationWarning && { deprecationWarning: kind.deprecationWarning }),
    ...(kind.plural && { plural: kind.plural }),
    ...(kind.shortNames?.length && { shortNames: [...kind.shortNames] }),
    ...(celRules > 0 && { celRules }),
    ...placeBoth(pair, (variant) => [
      schemaPath(name, variant, kind),
      layouts.includes("flat") && flatPath(name, variant, `${flatName(kind)}.json`),
      layouts.includes("catalog") && variant === "strict" && `${name}-catalog/${catalogFile(kind)}`,
    ]),
  }));
  const types = files.types?.map(({ names, ...pair }) =>
    placeBoth(pair, (variant) => names.map((each) => flatPath(name, variant, `${each}.json`))),
  );
  const bundles = { all: bundle(files.all, "all.json"), definitions: bundle(files.definitions, "_definitions.json") };
  const content = [
    files.all.strict.sha256,
    files.outline.sha256,
    layouts,
    head.facts,
    kinds.map((kind) => [kind.scope, kind.deprecated, kind.standalone.sha256, kind.strict.sha256]),
    ...kinds.flatMap((kind) => [kind.plural, kind.shortNames, kind.deprecationWarning].flatMap((each) => each ?? [])),
    ...(files.types ?? []).map(({ names, standalone, strict }) => [names, standalone.sha256, strict.sha256]),
  ];
  const index: CollectionIndex = {
    formatVersion: FORMAT_VERSION,
    name,
    type: head.type,
    ...(head.aliasOf && { aliasOf: head.aliasOf }),
    ...(head.projectOrigin && { origin: head.projectOrigin }),
    ...catalogClaimsOf(head),
    contentDigest: shortDigest(JSON.stringify(content)),
    layouts,
    ...(head.facts && { facts: head.facts }),
    kinds,
    ...bundles,
    outline: place(files.outline, `${name}/_outline.json`),
    ...(types && { types }),
  };
  checkNoPathIsShared(index);
  return index;
}

type CatalogClaims = Pick<CollectionIndex, "ownGroups" | "inCatalog">;

export function catalogClaimsOf({ ownGroups = [], inCatalog }: CatalogClaims): CatalogClaims {
  return { ...(ownGroups.length > 0 && { ownGroups }), ...(inCatalog && { inCatalog }) };
}

/** The files that an index names, ready to be laid out again. */
export function storedFilesOf(index: CollectionIndex): CollectionFiles<SiteFile> {
  return {
    kinds: index.kinds.map(({ apiVersion, celRules = 0, standalone, strict, ...names }) => ({
      kind: { ...names, ...parseApiVersion(apiVersion) },
      celRules,
      standalone,
      strict,
    })),
    all: index.all,
    definitions: index.definitions,
    outline: index.outline,
    types: index.types?.map((pair) => ({ ...pair, names: namesOfFile(pair.strict) })),
  };
}

const namesOfFile = ({ path, copies = [] }: SiteFile): string[] =>
  [path, ...copies].map((each) => each.slice(each.indexOf("/") + 1, -".json".length));

export const headOf = (index: CollectionIndex): CollectionHead => ({ ...index, projectOrigin: index.origin });

/** The index of `target`'s copy under the name `alias`. */
export function aliasIndex(alias: string, target: CollectionIndex): CollectionIndex {
  return layOut({ ...headOf(target), name: alias, aliasOf: target.name }, storedFilesOf(target));
}

/** The index that `name` had, from that of a collection or an alias with the same content. */
export function indexFromTwin({ name, type }: CollectionSummary, twin: CollectionIndex): CollectionIndex {
  const projectOrigin = twin.aliasOf === name ? twin.origin : undefined;
  return layOut({ ...twin, name, type, aliasOf: undefined, projectOrigin }, storedFilesOf(twin));
}

/** These names become paths, so each must be what Kubernetes itself allows. */
function checkedGvk(gvk: Gvk): Gvk {
  const isWord = (text: string): boolean => /^[A-Za-z0-9][\w-]{0,62}$/.test(text);
  const isSafe = isWord(gvk.kind) && isWord(gvk.version) && (gvk.group === "" || gvk.group.split(".").every(isWord));
  if (isSafe) return gvk;
  throw new Error(`${JSON.stringify(`${apiVersionOf(gvk)} ${gvk.kind}`)} is no valid group, version and kind`);
}

function checkNoPathIsShared(index: CollectionIndex): void {
  const seen = new Set<string>();
  for (const { path } of filesOf(index)) {
    if (seen.has(path)) throw new Error(`two kinds would share the file ${path}`);
    seen.add(path);
  }
}

export const encodeIndex = (index: RootIndex | FolderIndex): Buffer => Buffer.from(`${JSON.stringify(index)}\n`);
