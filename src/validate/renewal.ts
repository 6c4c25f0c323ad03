import type { Renewal } from "../check/catalog.js";
import { ruleCoverage } from "../indexes/facts-notice.js";
import type { RootIndex } from "../indexes/indexes.js";
import type { SiteFiles } from "../indexes/site-files.js";
import { isOfThisBuild } from "../io/package-info.js";

/**
 * A release that another version of kubeschemas made lacks the rules that came since, so its schemas are made anew.
 * One that was built from its spec alone stays so, since its owner asked for that.
 */
export function renewalFor(site: SiteFiles, root: RootIndex): Renewal {
  const outdated = new Set(root.collections.filter((each) => !isOfThisBuild(each)).map(({ name }) => name));
  return (index, kind, variant) => {
    if (index.type !== "release" || !outdated.has(index.name) || ruleCoverage(index) === "none") return undefined;
    return import("./renewed-schemas.js").then(({ renewedSchema }) => renewedSchema(site, index, kind, variant));
  };
}
