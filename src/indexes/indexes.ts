import * as v from "valibot";
import { LifecycleSchema } from "../api/lifecycle.js";
import { Failure } from "../base/errors.js";
import { isRecord, parseJson } from "../base/json.js";
import { decodeText } from "../base/text.js";

// The indexes, which are a site's only state. docs/site.md describes each member.

export const FORMAT_VERSION = 1;
export const ROOT_INDEX = "index.json";
export const BROWSER_PAGE = "index.html";

export const indexPath = (collection: string): string => `${collection}/index.json`;

/** The folder that has the newest schema of each custom kind, and all else that follows from many collections. */
export const CATALOG = "_catalog";

export const lifecyclePath = (project: string): string => `${CATALOG}/_lifecycle/${project}.json`;

/** No step of a path is empty or hidden, so none leaves the site. */
const STEP = "[A-Za-z0-9_][\\w.@-]*";
const Name = v.pipe(v.string(), v.regex(new RegExp(`^${STEP}$`), "is no safe folder name"));
export const SITE_PATH = new RegExp(`^${STEP}(/${STEP})+$`);
const Path = v.pipe(v.string(), v.regex(SITE_PATH, "is no path within the site"));
const CollectionType = v.picklist(["release", "crds", "cluster", "openapi", "project"]);

/** Where a project's version came from. */
const OriginSchema = v.looseObject({
  /** Of the repository, asset or chart, without credentials. */
  url: v.string(),
  tag: v.optional(v.string()),
  commit: v.optional(v.string()),
  /** Of the asset or chart, as `sha256:…`. */
  digest: v.optional(v.string()),
});

const SiteFileSchema = v.looseObject({
  path: Path,
  sha256: v.pipe(v.string(), v.regex(/^[0-9a-f]{64}$/, "is no SHA-256")),
  size: v.number(),
  /** The same bytes in the other layouts. */
  copies: v.optional(v.array(Path)),
});
const variants = { standalone: SiteFileSchema, strict: SiteFileSchema };

const KindEntrySchema = v.looseObject({
  apiVersion: v.string(),
  kind: v.string(),
  scope: v.optional(v.picklist(["Namespaced", "Cluster"])),
  deprecated: v.optional(v.boolean()),
  deprecationWarning: v.optional(v.string()),
  /** What kubectl takes for it besides its kind. */
  plural: v.optional(v.string()),
  shortNames: v.optional(v.array(v.string())),
  /** How many CEL rules it has: the server enforces them, and a schema cannot. */
  celRules: v.optional(v.number()),
  ...variants,
});

/** What decides a collection's place in the catalog. Both indexes have these, so that the root can be rebuilt. */
const catalogClaims = {
  /** The API groups that a project's entry says are its own, as against those that it merely bundles. */
  ownGroups: v.optional(v.array(v.string())),
  /** A cluster or an OpenAPI document is in the catalog only if it has this. */
  inCatalog: v.optional(v.boolean()),
};

const CollectionIndexSchema = v.looseObject({
  formatVersion: v.literal(FORMAT_VERSION),
  name: Name,
  type: CollectionType,
  aliasOf: v.optional(Name),
  origin: v.optional(OriginSchema),
  ...catalogClaims,
  /** Equal for collections that differ only in name. */
  contentDigest: v.string(),
  /** The layouts beside the documented URLs. */
  layouts: v.array(v.picklist(["flat", "catalog"])),
  /** Which facts the schemas got; absent if none. */
  facts: v.optional(v.record(v.string(), v.unknown())),
  kinds: v.array(KindEntrySchema),
  all: v.object(variants),
  definitions: v.object(variants),
  outline: SiteFileSchema,
  /** A file for each type that is no kind, if they were asked for. */
  types: v.optional(v.array(v.object(variants))),
});

const CollectionSummarySchema = v.looseObject({
  name: Name,
  type: CollectionType,
  kinds: v.number(),
  /** The API groups of its kinds. Absent for a release, and in a site of an earlier kubeschemas. */
  groups: v.optional(v.array(v.string())),
  ...catalogClaims,
  contentDigest: v.string(),
  /** Of the source's bytes. */
  inputDigest: v.optional(v.string()),
  /** Of all else that decides the content: converter, facts and options. */
  recipe: v.optional(v.string()),
});

const RootIndexSchema = v.looseObject({
  formatVersion: v.literal(FORMAT_VERSION),
  collections: v.array(CollectionSummarySchema),
  aliases: v.record(Name, Name),
  lifecycle: v.optional(LifecycleSchema),
  /** Present if the site has a catalog. */
  catalog: v.optional(v.looseObject({ basis: v.string() })),
});

const CatalogIndexSchema = v.looseObject({
  formatVersion: v.literal(FORMAT_VERSION),
  name: v.literal(CATALOG),
  /** A digest of the collections that it was derived from. */
  basis: v.string(),
  kinds: v.array(v.looseObject({ apiVersion: v.string(), kind: v.string(), collection: Name, strict: SiteFileSchema })),
  lifecycles: v.array(SiteFileSchema),
});

const ProjectLifecycleSchema = v.looseObject({
  formatVersion: v.literal(FORMAT_VERSION),
  kinds: LifecycleSchema.entries.kinds,
});

export type CatalogIndex = v.InferOutput<typeof CatalogIndexSchema>;
export type Origin = v.InferOutput<typeof OriginSchema>;
export type ProjectLifecycle = v.InferOutput<typeof ProjectLifecycleSchema>;
export type SiteFile = v.InferOutput<typeof SiteFileSchema>;
export type KindEntry = v.InferOutput<typeof KindEntrySchema>;
export type CollectionIndex = v.InferOutput<typeof CollectionIndexSchema>;
export type CollectionSummary = v.InferOutput<typeof CollectionSummarySchema>;
export type RootIndex = v.InferOutput<typeof RootIndexSchema>;
export type ExtraLayout = CollectionIndex["layouts"][number];

export const parseRootIndex = (bytes: Uint8Array, origin: string): RootIndex =>
  parseIndex(RootIndexSchema, bytes, origin);

export const parseCollectionIndex = (bytes: Uint8Array, origin: string): CollectionIndex =>
  parseIndex(CollectionIndexSchema, bytes, origin);

export const parseProjectLifecycle = (bytes: Uint8Array, origin: string): ProjectLifecycle =>
  parseIndex(ProjectLifecycleSchema, bytes, origin);

export const parseCatalogIndex = (bytes: Uint8Array, origin: string): CatalogIndex =>
  parseIndex(CatalogIndexSchema, bytes, origin);

/** A file of ours that cannot be read, as against someone else's or one of a newer format. */
export class DamagedFile extends Failure {
  constructor(where: string, reason: string) {
    super(where, `${reason}; --repair on gen, publish or run mends it`);
  }
}

/** The value in a state file. One of a newer format is refused. */
export function parseStateFile(bytes: Uint8Array, origin: string): unknown {
  let value: unknown;
  try {
    value = parseJson(bytes, origin);
  } catch (error) {
    // A host's sign-in or error page, which no repair mends.
    if (decodeText(bytes).trimStart().startsWith("<")) throw error;
    throw new DamagedFile(origin, bytes.length === 0 ? "is empty" : "is not valid JSON");
  }
  const version = isRecord(value) ? value.formatVersion : undefined;
  if (typeof version !== "number" || version <= FORMAT_VERSION) return value;
  throw new Failure(
    origin,
    `has format version ${version}; this kubeschemas reads up to ${FORMAT_VERSION}, so upgrade it`,
  );
}

function parseIndex<S extends v.GenericSchema>(schema: S, bytes: Uint8Array, origin: string): v.InferOutput<S> {
  const value = parseStateFile(bytes, origin);
  const result = v.safeParse(schema, value, { abortEarly: true });
  // The value itself, not valibot's copy: its members keep their order, so it encodes to the same bytes.
  if (result.success) return value as v.InferOutput<S>;
  const [issue] = result.issues;
  const reason = `is not an index of kubeschemas: ${v.getDotPath(issue) ?? "its top"}: ${issue.message}`;
  const isOurs = isRecord(value) && (value.formatVersion === FORMAT_VERSION || Object.keys(value).length === 0);
  throw isOurs ? new DamagedFile(origin, reason) : new Failure(origin, reason);
}

/** The index of one name at the site's top: a collection, an alias or the catalog. */
export type FolderIndex = CollectionIndex | CatalogIndex;

export const isCatalog = (index: FolderIndex): index is CatalogIndex => index.name === CATALOG;

export const parseFolderIndex = (name: string, bytes: Uint8Array, origin: string): FolderIndex =>
  name === CATALOG ? parseCatalogIndex(bytes, origin) : parseCollectionIndex(bytes, origin);

/** Every path that an index names, each with its content's digest and size. */
export function filesOf(index: FolderIndex): { path: string; sha256: string; size: number }[] {
  return entriesOf(index).flatMap(({ path, copies = [], sha256, size }) =>
    [path, ...copies].map((each) => ({ path: each, sha256, size })),
  );
}

function entriesOf(index: FolderIndex): SiteFile[] {
  if (isCatalog(index)) return [...index.kinds.map(({ strict }) => strict), ...index.lifecycles];
  const pairs = [...index.kinds, index.all, index.definitions, ...(index.types ?? [])];
  return [...pairs.flatMap(({ standalone, strict }) => [standalone, strict]), index.outline];
}
