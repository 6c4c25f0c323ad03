import { type Log, silentLog } from "../base/log.js";
import type { ReleaseFacts } from "../facts/index.js";
import type { CollectionIndex } from "../indexes/indexes.js";
import type { Converted } from "../schema/types.js";
import { type SiteWriter, writeSite } from "../site/writer.js";
import { buildCollection, type Outcome, recipeOf } from "./collection.js";
import { withKeptKinds } from "./kept-kinds.js";

/** A set of CRDs, a cluster or an OpenAPI document: read and converted, so that bad input never reaches a site. */
export interface NamedCollection {
  name: string;
  type: CollectionIndex["type"];
  origin: string;
  inputDigest: string;
  converted: Converted;
  facts?: ReleaseFacts;
  /** Lists the kinds of a cluster or an OpenAPI document in `_catalog`, as those of CRDs always are. */
  inCatalog?: boolean;
  /** The apiVersions that could not be read, each with the reason. They keep the schemas they had. */
  unavailable?: ReadonlyMap<string, string>;
}

export function writeCollection(site: SiteWriter, collection: NamedCollection): Outcome[] {
  const { name, type, origin, facts, inCatalog, unavailable = new Map<string, string>() } = collection;
  const kept = withKeptKinds(collection.converted, site, name, new Set(unavailable.keys()));
  const outcome = buildCollection(site, {
    name,
    type,
    layouts: ["catalog"],
    facts: facts?.summary,
    inCatalog,
    origin,
    inputDigest: collection.inputDigest,
    recipe: recipeOf(type, facts?.digest, kept.entries, inCatalog ?? false),
    convert: () => kept.converted,
  });
  const failures = [...unavailable].map(([apiVersion, reason]): Outcome => {
    const isKept = kept.entries.some((entry) => entry.apiVersion === apiVersion);
    const error = `${apiVersion} ${isKept ? "keeps the schemas it had" : "has no schemas"}: ${reason}`;
    return { name, status: "failed", error };
  });
  return [outcome, ...failures];
}

/** Writes one collection to the site in the folder `out`. */
export function generateCollection(
  out: string,
  collection: NamedCollection,
  log: Log = silentLog,
  options: { repair?: boolean } = {},
): Promise<Outcome[]> {
  return writeSite(out, log, async (site) => writeCollection(site, collection), options);
}
