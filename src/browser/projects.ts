import { minorName, projectOf, sortTags, stableTags, versionOf } from "../api/versions.js";
import { groupBy } from "../base/grouping.js";
import { collectionNames } from "../indexes/find-collection.js";
import { type Content, element, section } from "./dom.js";
import { TYPE_HEADINGS } from "./picker.js";
import { linkTo } from "./route.js";
import { routeLink, type View } from "./view.js";

/** The projects, each with its newest version, and the site's sets of CRDs, clusters and other APIs. */
export function otherCollections({ root }: View): Content {
  return Object.entries(TYPE_HEADINGS).map(([type, heading]) => {
    const names = root.collections.filter((each) => each.type === type).map(({ name }) => name);
    if (type === "release" || names.length === 0) return undefined;
    const families = groupBy(names, (name) => projectOf(name) ?? name);
    const items = [...families].map(([name, versions]) => {
      const newest = stableTags(versions, name).at(-1) ?? sortTags(versions, name).at(-1);
      const version = newest && element("small", {}, versionOf(newest));
      return element("li", {}, routeLink({ collection: name }, name), " ", version);
    });
    return section(heading, undefined, element("ul", { class: "projects" }, items));
  });
}

/** A project's minors, the newest first. The picker has their patches. */
export function versionList({ root, collection }: View): Content {
  const project = projectOf(collection.name);
  if (project === undefined) return undefined;
  const versions = sortTags(collectionNames(root), project);
  const preferred = [...versions, ...stableTags(versions, project), collection.name];
  const byMinor = new Map(preferred.map((name) => [minorName(name), name]));
  const links = [...byMinor.values()].toReversed().map((name) => {
    const attributes = { href: linkTo({ collection: name }), "aria-current": name === collection.name && "page" };
    return element("a", attributes, versionOf(name));
  });
  return element("nav", { class: "versions", "aria-label": "Versions" }, links);
}
