import { type KindName, kindKey } from "../api/kind-name.js";
import { Failure } from "../base/errors.js";
import { isRecord, parseExactJson, parseJson } from "../base/json.js";
import { decodeText } from "../base/text.js";
import { type RuleCoverage, ruleCoverage } from "../indexes/facts-notice.js";
import type { CollectionIndex } from "../indexes/indexes.js";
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

/** Returns a function that opens collections of `site`. A file that several of them share is read once. */
export function catalogReader(site: SiteFiles, variant: Variant): (name: string) => Promise<Catalog> {
  const loaded = new Map<string, Promise<KindSchema>>();
  return async (name) => {
    const index = await readCollectionIndex(site, name);
    const kinds = index.kinds.map(
      ({ apiVersion, kind, deprecated, deprecationWarning, scope, plural, [variant]: { path, sha256 } }) => {
        const load = async (): Promise<KindSchema> =>
          loadSchema(
            { origin: site.locate(path), bytes: await readListed(site, { path, sha256 }) },
            index.type === "release",
          );
        const schema = (): Promise<KindSchema> => {
          if (!loaded.has(sha256)) loaded.set(sha256, load());
          return loaded.get(sha256) as Promise<KindSchema>;
        };
        return {
          apiVersion,
          kind,
          deprecated,
          deprecationWarning,
          scope,
          plural,
          collection: index,
          isCustom: index.type === "project" || index.type === "crds",
          coverage: ruleCoverage(index),
          schema,
        };
      },
    );
    return catalogOf(kinds);
  };
}
