import { apiVersionOf, type KindName, kindKey, parseApiVersion } from "../api/kind-name.js";
import { at } from "../base/errors.js";
import { remembered } from "../base/sharing.js";
import { type KindSchema, loadSchema } from "../check/catalog.js";
import { convertBuiltins } from "../convert/builtin/convert.js";
import { type CollectionFiles, renderCollection } from "../convert/render/collection.js";
import { type Fragment, gatherBytes } from "../convert/render/template.js";
import { factsFor } from "../facts/index.js";
import { readListedFile } from "../generate/collections.js";
import { ruleCoverage } from "../indexes/facts-notice.js";
import type { CollectionIndex } from "../indexes/indexes.js";
import type { SiteFiles } from "../indexes/site-files.js";
import type { ApiSurface, Outline, Variant } from "../schema/types.js";
import { mapDefinitions, schemaRewriter, without } from "../schema/walk.js";

/** A kind's schema with the rules of the running version, from the types in its release's outline. */
export async function renewedSchema(
  site: SiteFiles,
  index: CollectionIndex,
  name: KindName,
  variant: Variant,
): Promise<KindSchema | undefined> {
  const files = await renewedFiles(index, site);
  const entry = files?.kinds.find(({ kind }) => kind.kind === name.kind && apiVersionOf(kind) === name.apiVersion);
  return entry && loadSchema({ origin: site.locate(index.outline.path), bytes: gatherBytes(entry[variant]) }, true);
}

const renewedFiles = remembered(
  async (index: CollectionIndex, site: SiteFiles): Promise<CollectionFiles<Fragment> | undefined> => {
    const facts = factsFor(index.name);
    // Which rules a release inherits rests on its descriptions, which an outline lacks. And its server may be newer than ours.
    if (facts.summary.rules === "inherited" && ruleCoverage(index) !== "lasting") return undefined;
    const outline = (await readListedFile(site, index.outline)) as Outline;
    return at(site.locate(index.outline.path), () => renderCollection(convertBuiltins(specOf(outline, index), facts)));
  },
);

/** As a release's tag has it: without enums, of which the server enforces only some. */
function specOf({ kinds, definitions }: Outline, index: CollectionIndex): ApiSurface {
  const scopes = new Map(index.kinds.map((entry) => [kindKey(entry), entry.scope]));
  const surface = {
    definitions: new Map(Object.entries(definitions)),
    kinds: kinds.map((each) => ({ ...each, ...parseApiVersion(each.apiVersion), scope: scopes.get(kindKey(each)) })),
  };
  const withoutEnums = schemaRewriter((schema) => without(schema, "enum"));
  return mapDefinitions(surface, (definition) => withoutEnums(definition));
}
