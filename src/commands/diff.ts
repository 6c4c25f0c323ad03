import type { Difference } from "../diff/changes.js";
import { compareCollections } from "../diff/compare.js";
import { findCollection, readListedFile, siteWith } from "../generate/collections.js";
import type { SiteSettings } from "../generate/steps.js";
import { readCollectionIndex } from "../indexes/site-files.js";
import { linearPatterns } from "../schema/matcher.js";

export interface DiffOptions extends Omit<SiteSettings, "version"> {
  /** Each is a collection's name, an alias, a release as `1.33` or a project's version as `cert-manager@1.18`. */
  from: string;
  to: string;
}

/** What `diff` does. */
export async function diffCollections(options: DiffOptions): Promise<Difference> {
  const opened = await siteWith([options.from, options.to], options);
  return compareCollections(findCollection(opened, options.from), findCollection(opened, options.to), {
    index: (name) => readCollectionIndex(opened.site, name),
    file: (file) => readListedFile(opened.site, file),
    patterns: await linearPatterns(),
  });
}
