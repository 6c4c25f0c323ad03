import { groupOf, type KindName, parseApiVersion } from "../api/kind-name.js";
import { ownersOf } from "../indexes/catalog-owners.js";
import { findCollection } from "../indexes/find-collection.js";
import type { RootIndex } from "../indexes/indexes.js";
import { defaultCollection, hasBuiltIns } from "./collections.js";
import type { Route } from "./route.js";

// People make links from what they have at hand: a schema's URL, `kubectl version`, a manifest's first lines.

/** The same route, with the names that the site knows. */
export function withPlainNames(root: RootIndex, pasted: Route): Route {
  const route = withCollection(root, pasted);
  const plain = (name: string): string => (findCollection(root, name) ? name : plainName(name));
  const { collection, compare, check } = route;
  return {
    ...route,
    collection: plain(collection),
    compare: compare && plain(compare),
    check: check && plain(check),
  };
}

/** Without a folder's suffix, or a vendor's as in v1.33.4-eks-1 and v1.33.4+k3s1. A query turns "+" into a space. */
const plainName = (name: string): string =>
  name
    .replace(/(-standalone)?(-strict)?$|-catalog$/, "")
    .replace(/^(v?\d+\.\d+(\.\d+)?)[-+ ](?!alpha|beta|rc).*/, "$1");

const VERSION = /^v\d+((alpha|beta)\d+)?$/;

/** `#/v1/Pod` and `#/apps/v1/Deployment` start with an apiVersion, and `#/_catalog/…` with no collection either. */
function withCollection(root: RootIndex, route: Route): Route {
  const { collection: first, kind } = route;
  if (!kind) return route;
  const inOwnerOf = (group: string, apiVersion: string): Route => {
    const owner = ownersOf(root, group).find((each) => each.groups && !hasBuiltIns(each)) ?? defaultCollection(root);
    return { ...route, collection: owner?.name ?? "", kind: { ...kind, apiVersion } };
  };
  if (first === "_catalog") return inOwnerOf(kind.apiVersion, kind.apiVersion);
  if (VERSION.test(first) && kind.apiVersion === "") return inOwnerOf("", first);
  const startsWithGroup = VERSION.test(kind.apiVersion) && !findCollection(root, first) && isGroup(root, first);
  return startsWithGroup ? inOwnerOf(first, `${first}/${kind.apiVersion}`) : route;
}

const isGroup = ({ lifecycle, collections }: RootIndex, text: string): boolean =>
  /^[a-z][a-z0-9-]+(\.[a-z0-9-]+)*\.[a-z]+$/.test(text) ||
  (lifecycle?.kinds.some((kind) => groupOf(kind) === text) ?? false) ||
  collections.some(({ groups }) => groups?.includes(text));

/** A link that ends in a schema's file leads to its kind, and one to all.json and the like to the collection. */
export function withKindOfFile(route: Route, kinds: readonly KindName[]): Route {
  const { apiVersion: folder = "", kind: file = "" } = route.kind ?? {};
  if (!/\.(json|html)$/.test(file)) return route;
  const path = [folder, file.replace(/\.\w+$/, "")].filter(Boolean).join("/");
  if (/^(all|index|_\w+)$/.test(path)) return { ...route, kind: undefined };
  const found = kinds.find((kind) => filesOf(kind).includes(path));
  const { apiVersion, kind } = found ?? { apiVersion: "", kind: file.replace(/[-_.].*/, "") };
  return { ...route, kind: { apiVersion, kind } };
}

/** A kind's path in each of a site's layouts, without `.json`. */
function filesOf({ apiVersion, kind }: KindName): string[] {
  const { group, version } = parseApiVersion(apiVersion);
  const name = kind.toLowerCase();
  return [
    `${apiVersion.replace("/", "-")}/${name}`,
    [name, group.split(".")[0], version].filter(Boolean).join("-"),
    `${group || "core"}/${name}_${version}`,
  ];
}
