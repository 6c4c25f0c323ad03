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
  /** For the checker: projects' versions, spans of them and sets of CRDs, as `--with` takes them. */
  with?: string[] | undefined;
  /** For the checker: "all", as `--gates` takes it. */
  gates?: string | undefined;
}

/** Chat programs and issue trackers encode a fragment's slashes, and at times its question mark. */
function decoded(hash: string): string {
  try {
    return hash.replace(/^[^?]*/, (path) => decodeURIComponent(path));
  } catch {
    return hash;
  }
}

/** Reads `#/v1.33/apps/v1/Deployment?field=spec.replicas`, `#/v1.32?compare=v1.33` and `#/v1.32?check=v1.36`. */
export function parseRoute(hash: string): Route {
  const [, path = "", query = ""] = /^#?([^?]*)\??(.*)/.exec(decoded(hash)) ?? [];
  const [collection = "", ...rest] = path.split("/").filter(Boolean);
  const kind = rest.pop();
  const parameters = new URLSearchParams(query);
  return {
    collection,
    kind: kind === undefined ? undefined : { apiVersion: rest.join("/"), kind },
    field: parameters.get("field") ?? undefined,
    compare: parameters.get("compare") ?? undefined,
    check: parameters.get("check") ?? undefined,
    with: parameters.get("with")?.split(",").filter(Boolean),
    gates: parameters.get("gates") ?? undefined,
  };
}

/** The names of collections and kinds are all safe in a URL as they are. */
export function linkTo({ collection, kind, field, compare, check, with: added = [], gates }: Route): string {
  const path = [collection, kind?.apiVersion, kind?.kind].filter(Boolean).join("/");
  const parameters = new URLSearchParams({
    ...(field && { field }),
    ...(compare && { compare }),
    ...(check !== undefined && { check }),
    ...(added.length > 0 && { with: added.join(",") }),
    ...(gates && { gates }),
  });
  const query = String(parameters)
    .replace(/%40|%2C/g, decodeURIComponent)
    .replace(/=(?=&|$)/, "");
  return `#/${path}${query && `?${query}`}`;
}

export function go(route: Route): void {
  location.hash = linkTo(route);
}

/** Changes the address of the page that is shown, without a step in the history. */
export function amend(route: Route): void {
  history.replaceState(history.state, "", linkTo(route));
}
