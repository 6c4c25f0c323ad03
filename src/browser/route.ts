import type { KindName } from "../model/replacement.js";

/** What the page shows. It lives in the URL's fragment, so deep links need nothing of the host. */
export interface Route {
  /** As the link names it: an alias stays an alias. Empty for the site's default. */
  collection: string;
  kind?: KindName | undefined;
  /** A dotted path within the kind. */
  field?: string | undefined;
  /** The collection to compare with. */
  compare?: string | undefined;
}

/** Reads `#/v1.33/apps/v1/Deployment?field=spec.replicas` and `#/v1.32?compare=v1.33`. */
export function parseRoute(hash: string): Route {
  const [path = "", query = ""] = hash.replace(/^#\/?/, "").split("?");
  const [collection = "", ...rest] = path.split("/").filter(Boolean);
  const [kind, parameters] = [rest.pop(), new URLSearchParams(query)];
  return {
    collection,
    kind: kind === undefined ? undefined : { apiVersion: rest.join("/"), kind },
    field: parameters.get("field") ?? undefined,
    compare: parameters.get("compare") ?? undefined,
  };
}

/** The names of collections and kinds are all safe in a URL as they are. */
export function linkTo({ collection, kind, field, compare }: Route): string {
  const query = String(new URLSearchParams({ ...(field && { field }), ...(compare && { compare }) }));
  return `#/${[collection, kind?.apiVersion, kind?.kind].filter(Boolean).join("/")}${query && `?${query}`}`;
}

export function go(route: Route): void {
  location.hash = linkTo(route);
}
