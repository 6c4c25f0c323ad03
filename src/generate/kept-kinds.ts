import { join } from "node:path";
import { parseApiVersion } from "../api/kind-name.js";
import { sha256 } from "../base/digest.js";
import { parseExactJson } from "../base/json.js";
import { sortKinds } from "../convert/openapi/kinds.js";
import type { KindEntry, SiteFile } from "../indexes/indexes.js";
import { readIfPresent } from "../io/files.js";
import { restoreSpelling } from "../schema/file-spelling.js";
import { definitionName } from "../schema/read-schema.js";
import { reachableFrom, referenceGraph } from "../schema/references.js";
import type { ApiKind, ApiSurface, Converted, Outline, RenderedSchema, Schema } from "../schema/types.js";
import { rewriteSchema } from "../schema/walk.js";
import type { SiteWriter } from "../site/writer.js";

/** A schema file, read as the model that `toModel` completes. */
type SchemaFile = Omit<Schema, "definitions"> & { $schema?: string; definitions?: Record<string, Schema> };

/**
 * Adds the kinds of `apiVersions` that the site holds and `converted` lacks. They come from the site itself,
 * since a download cache need not outlive the machine that filled it.
 */
export function withKeptKinds(
  converted: Converted,
  site: SiteWriter,
  name: string,
  apiVersions: ReadonlySet<string>,
): { converted: Converted; entries: KindEntry[] } {
  const index = apiVersions.size > 0 ? site.index(name) : undefined;
  const outline = index && readIntact<Outline>(site, index.outline);
  if (!index || !outline) return { converted, entries: [] };

  const entries: KindEntry[] = [];
  const kinds: ApiKind[] = [];
  const strict = new Map<string, Schema>();
  for (const entry of index.kinds.filter(({ apiVersion }) => apiVersions.has(apiVersion))) {
    const { apiVersion, kind, scope, plural, shortNames, deprecated } = entry;
    const { group, version } = parseApiVersion(apiVersion);
    const isLive = converted.strict.kinds.some(
      (live) => live.group === group && live.version === version && live.kind === kind,
    );
    const definition = outline.kinds.find((each) => each.apiVersion === apiVersion && each.kind === kind)?.definition;
    const file = isLive ? undefined : readIntact<RenderedSchema>(site, entry.strict);
    if (!file || !definition) continue;
    const { $schema: _draft, definitions = {}, ...root } = restoreSpelling(file) as SchemaFile;
    for (const [key, schema] of Object.entries({ [definition]: root, ...definitions }))
      strict.set(key, toModel(schema));
    kinds.push({ group, version, kind, definition, scope, plural, shortNames, deprecated });
    entries.push(entry);
  }

  const outlined = new Map(Object.entries(outline.definitions));
  const used = reachableFrom(
    kinds.map(({ definition }) => definition),
    referenceGraph(outlined),
  );
  const declared = new Map([...outlined].filter(([key]) => used.has(key)));
  const add = (surface: ApiSurface, definitions: Map<string, Schema>): ApiSurface => ({
    definitions: new Map([...definitions, ...surface.definitions]),
    kinds: sortKinds([...surface.kinds, ...kinds]),
  });
  return {
    converted: { ...converted, strict: add(converted.strict, strict), declared: add(converted.declared, declared) },
    entries,
  };
}

function readIntact<T>(site: SiteWriter, file: SiteFile): T | undefined {
  const origin = join(site.folder, file.path);
  const bytes = readIfPresent(origin);
  return bytes && sha256(bytes) === file.sha256 ? (parseExactJson({ origin, bytes }) as T) : undefined;
}

/** A rendered reference has said what it needs to about null, which `nullable` tells the renderer. */
function toModel(rendered: Schema): Schema {
  return rewriteSchema(rendered, (schema) =>
    schema.$ref === undefined ? schema : { ...schema, $ref: definitionName(schema.$ref), nullable: true },
  );
}
