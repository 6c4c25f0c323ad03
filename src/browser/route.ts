import type { KindName } from "../api/kind-name.js";

/** What the page shows. It lives in the URL's fragment, so deep links need nothing of the host. */
export interface Route {
  /** As the link names it: an alias stays an alias. Empty for the site's default. */
  collection: string;
  kind?: KindName | undefined;
  /** A path within the kind. */
  field?: string | undefined;
  /** The collection to compare with. */
  compare?: string | undefined;
  /** Present on the checker's page: the end of the span to check, or empty for one collection. */
  check?: string | undefined;
}

/** Reads `#/v1.33/apps/v1/Deployment?field=spec.replicas`, `#/v1.32?compare=v1.33` and `#/v1.32?check=v1.36`. */
export function parseRoute(hash: string): Route {
  const [, path = "", query = ""] = /^#?([^?]*)\??(.*)/.exec(hash) ?? [];
  const [collection = "", ...rest] = path.replaceAll("%40", "@").split("/").filter(Boolean);
  const kind = rest.pop();
  const parameters = new URLSearchParams(query);
  return {
    collection,
    kind: kind === undefined ? undefined : { apiVersion: rest.join("/"), kind },
    field: parameters.get("field") ?? undefined,
    compare: parameters.get("compare") ?? undefined,
    check: parameters.get("check") ?? undefined,
  };
}

/** The names of collections and kinds are all safe in a URL as they are. */
export function linkTo({ collection, kind, field, compare, check }: Route): string {
  const path = [collection, kind?.apiVersion, kind?.kind].filter(Boolean).join("/");
  const parameters = new URLSearchParams({
    ...(field && { field }),
    ...(compare && { compare }),
    ...(check !== undefined && { check }),
  });
  const query = String(parameters).replaceAll("%40", "@").replace(/=$/, "");
  return `#/${path}${query && `?${query}`}`;
}

export function go(route: Route): void {
  location.hash = linkTo(route);
}

/** Changes the address of the page that is shown, without a step in the history. */
export function amend(route: Route): void {
  history.replaceState(history.state, "", linkTo(route));
}
