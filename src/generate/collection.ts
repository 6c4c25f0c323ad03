import { shortDigest } from "../base/digest.js";
import { at, describeError } from "../base/errors.js";
import { type CollectionFiles, renderCollection } from "../convert/render/collection.js";
import type { CollectionSummary } from "../indexes/indexes.js";
import { buildInfo, RECIPE_MARK } from "../io/package-info.js";
import type { Converted } from "../schema/types.js";
import { type CollectionHead, layOut, type Stored } from "../site/layout.js";
import type { SiteWriter } from "../site/writer.js";

/** What became of one collection in a run. */
export type Outcome =
  | { name: string; status: "added" | "changed" | "unchanged"; kinds: number }
  | { name: string; status: "failed"; error: string };

/** All that is needed to build one collection, with the costly part put off until it proves necessary. */
export interface CollectionJob extends CollectionHead {
  /** The file or URL to blame for a fault that names no place of its own. */
  origin: string;
  inputDigest: string;
  recipe: string;
  convert(): Converted;
}

/** A digest of what decides a collection's content, besides its source. */
export function recipeOf(...settings: unknown[]): string {
  return RECIPE_MARK + shortDigest(buildInfo.converterDigest, JSON.stringify(settings));
}

export const unchanged = ({ name, kinds }: CollectionSummary): Outcome => ({ name, status: "unchanged", kinds });

export const isWritten = ({ status }: Outcome): boolean => status === "added" || status === "changed";

export const failed = (name: string, error: unknown): Outcome => ({
  name,
  status: "failed",
  error: describeError(error),
});

/** What each run has converted: most patches have the spec of the one before, and only need links. */
const convertedBy = new WeakMap<SiteWriter, Map<string, CollectionFiles<Stored>>>();

/** Converts, renders and writes a collection, unless the site holds just that already. */
export function buildCollection(site: SiteWriter, job: CollectionJob): Outcome {
  const { name, inputDigest, recipe } = job;
  const before = site.summary(name);
  if (before?.inputDigest === inputDigest && before.recipe === recipe && site.isIntact(name)) return unchanged(before);

  const converted = convertedBy.get(site) ?? new Map<string, CollectionFiles<Stored>>();
  convertedBy.set(site, converted);
  const files =
    converted.get(inputDigest + recipe) ??
    site.store(at(job.origin, () => renderCollection(job.convert(), { types: job.withTypes })));
  converted.set(inputDigest + recipe, files);

  const index = at(job.origin, () => layOut(job, files));
  const isSame = before?.contentDigest === index.contentDigest && site.isIntact(name);
  site.add(index, { inputDigest, recipe });
  return { name, status: isSame ? "unchanged" : before ? "changed" : "added", kinds: index.kinds.length };
}
