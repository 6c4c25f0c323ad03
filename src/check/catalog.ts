import { type KindName, kindKey } from "../api/kind-name.js";
import { Failure } from "../base/errors.js";
import { isRecord, parseExactJson, parseJson } from "../base/json.js";
import { decodeText } from "../base/text.js";
import { type RuleCoverage, ruleCoverage } from "../indexes/facts-notice.js";
import type { CollectionIndex, SiteFile } from "../indexes/indexes.js";
import { readCollectionIndex, readListed, type SiteFiles } from "../indexes/site-files.js";
import { restoreSpelling } from "../schema/file-spelling.js";
import { linearPatterns, Matcher, nativePatterns } from "../schema/matcher.js";
import type { RenderedSchema, Scope, SourceDocument, Variant } from "../schema/types.js";

export interface KindSchema {
  origin: string;
  matcher: Matcher;
  hasRules: boolean;
}

export interface ServedKind extends KindName {
  deprecated?: boolean | undefined;
  /** What its CRD says of a deprecated version. */
  deprecationWarning?: string | undefined;
  coverage?: RuleCoverage | undefined;
  /** Absent for a kind of the inputs, or of a schema location. */
  collection?: Pick<CollectionIndex, "name" | "type" | "facts"> | undefined;
  /** Its schema surely comes from a CRD. */
  isCustom?: boolean | undefined;
  scope?: Scope | undefined;
  plural?: string | undefined;
  /** Reads the schema on first use. */
  schema(): Promise<KindSchema>;
}

/** Kinds by their `kindKey`. */
export type Catalog = ReadonlyMap<string, ServedKind>;

export const catalogOf = (kinds: readonly ServedKind[]): Catalog => new Map(kinds.map((kind) => [kindKey(kind), kind]));

/** A release's patterns are our own, and safe in JavaScript's quicker engine. */
export async function loadSchema(file: SourceDocument, isRelease: boolean): Promise<KindSchema> {
  const schema = isRelease ? parseJson(file.bytes, file.origin) : parseExactJson(file);
  if (!isRecord(schema) || !isRecord(schema.properties)) throw new Failure(file.origin, "is not the schema of a kind");
  return {
    origin: file.origin,
    matcher: new Matcher(
      restoreSpelling(schema as RenderedSchema),
      isRelease ? nativePatterns : await linearPatterns(),
    ),
    hasRules: !isRelease && decodeText(file.bytes).includes('"x-kubernetes-validations":['),
  };
}

/** Gives a kind's schema in place of the site's file. Undefined leaves the file in force. */
export type Renewal = (
  index: CollectionIndex,
  kind: KindName,
  variant: Variant,
) => Promise<KindSchema | undefined> | undefined;

/** Returns a function that opens collections of `site`. A file that several of them share is read once. */
export function catalogReader(site: SiteFiles, variant: Variant, renew?: Renewal): (name: string) => Promise<Catalog> {
  const loaded = new Map<string, Promise<KindSchema>>();
  function stored(file: SiteFile, { type }: CollectionIndex): Promise<KindSchema> {
    const load = async (): Promise<KindSchema> =>
      loadSchema({ origin: site.locate(file.path), bytes: await readListed(site, file) }, type === "release");
    if (!loaded.has(file.sha256)) loaded.set(file.sha256, load());
    return loaded.get(file.sha256) as Promise<KindSchema>;
  }

  return async (name) => {
    const index = await readCollectionIndex(site, name);
    const ofIndex = {
      collection: index,
      coverage: ruleCoverage(index),
      isCustom: index.type === "project" || index.type === "crds",
    };
    const kinds = index.kinds.map((entry): ServedKind => {
      const { apiVersion, kind, deprecated, deprecationWarning, scope, plural } = entry;
      const read = async (): Promise<KindSchema> =>
        (await renew?.(index, entry, variant)) ?? stored(entry[variant], index);
      let schema: Promise<KindSchema> | undefined;
      return {
        apiVersion,
        kind,
        deprecated,
        deprecationWarning,
        scope,
        plural,
        ...ofIndex,
        schema: () => (schema ??= read()),
      };
    });
    return catalogOf(kinds);
  };
}
