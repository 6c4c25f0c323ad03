import { callsItselfDeprecated } from "../../api/deprecation.js";
import { apiVersionOf } from "../../api/kind-name.js";
import { isRecord } from "../../base/json.js";
import { compareText } from "../../base/text.js";
import { type ApiKind, type Definitions, type Gvk, type Schema, type Scope, typeName } from "../../schema/types.js";

/** A path of the API, and the definitions that are sent to it or read from it. */
export interface Endpoint {
  path: string;
  definitions: string[];
}

/** A spec lists these under every group; they are written once, under v1. */
const LISTED_EVERYWHERE = new Set(["DeleteOptions", "WatchEvent"]);

/** Kinds of v1 with no endpoint to derive them from, as specs without kind tags name them. */
const UNTAGGED_META_KIND =
  /^(?:unversioned|json|v1|io\.k8s\.apimachinery\.pkg\.apis\.meta\.v1)\.(Status|APIGroup|APIGroupList|APIResourceList|APIVersions|DeleteOptions|WatchEvent)$/;

/** Whether it is one of the kinds that every server speaks, such as Status, and no resource. */
export const isMetaKind = ({ group, kind }: Gvk): boolean => group === "" && UNTAGGED_META_KIND.test(`v1.${kind}`);

/** Subresources of the core group whose bodies belong to another. */
const FOREIGN_BODIES: ReadonlyMap<string, Gvk> = new Map([
  ["v1.Scale", { group: "autoscaling", version: "v1", kind: "Scale" }],
  ["v1alpha1.Eviction", { group: "policy", version: "v1alpha1", kind: "Eviction" }],
  ["v1beta1.Eviction", { group: "policy", version: "v1beta1", kind: "Eviction" }],
]);

const RESOURCE_PATH = /^\/(?:api|apis\/([^/]+))\/([^/]+)\/(namespaces\/\{\w+\}\/(?=[^/]))?([^/]+)(\/\{\w+\})?(\/.+)?$/;

/** Every kind of a spec: those that it tags, and those that only its paths reveal. */
export function findKinds(definitions: Definitions, endpoints: readonly Endpoint[]): ApiKind[] {
  const kinds = new Map<string, ApiKind>();
  const add = (gvk: Gvk, definition: string): void => {
    const key = `${apiVersionOf(gvk)} ${gvk.kind}`;
    if (!kinds.has(key)) kinds.set(key, { ...gvk, definition });
  };

  const untagged = new Set<string>();
  for (const [name, schema] of definitions) {
    const tags = taggedKinds(schema, name);
    for (const gvk of tags) add(gvk, name);
    if (tags.length === 0) untagged.add(name);
  }
  for (const name of untagged) {
    const kind = name === "versioned.Event" ? "WatchEvent" : UNTAGGED_META_KIND.exec(name)?.[1];
    if (kind) add({ group: "", version: "v1", kind }, name);
    if (kind || !definitions.get(name)?.properties?.kind) untagged.delete(name);
  }

  const scopes = new Map<string, Scope>();
  const plurals = new Map<string, string>();
  for (const { path, definitions: used } of endpoints) {
    const [, group = "", version = "", namespace, resource = "", , subresource] = RESOURCE_PATH.exec(path) ?? [];
    if (["", "watch", "proxy"].includes(resource)) continue;
    for (const name of used) {
      if (untagged.has(name)) add(derivedKind(name, { group, version }, resource), name);
      if (subresource || name.endsWith("List")) continue;
      // In `/namespaces/{name}/status`, what looks like a resource is a subresource of Namespace.
      const isResource = resource !== "status" && resource !== "finalize";
      if (isResource && !plurals.has(name)) plurals.set(name, resource);
      if (namespace && isResource) scopes.set(name, "Namespaced");
      else if (!scopes.has(name)) scopes.set(name, "Cluster");
    }
  }

  return sortKinds(
    [...kinds.values()].map((kind) => ({
      ...kind,
      scope: isMetaKind(kind) ? undefined : scopes.get(kind.definition),
      plural: isMetaKind(kind) ? undefined : plurals.get(kind.definition),
      deprecated: callsItselfDeprecated(kind, definitions.get(kind.definition)?.description),
    })),
  );
}

export function sortKinds(kinds: readonly ApiKind[]): ApiKind[] {
  return kinds.toSorted((a, b) => compareText(apiVersionOf(a), apiVersionOf(b)) || compareText(a.kind, b.kind));
}

function derivedKind(definition: string, served: Omit<Gvk, "kind">, resource: string): Gvk {
  const foreign = served.group === "" ? FOREIGN_BODIES.get(definition) : undefined;
  const kind = typeName(definition);
  // CronJob was also served under its first name, with the same definition.
  return foreign ?? { ...served, kind: resource === "scheduledjobs" ? kind.replace("CronJob", "ScheduledJob") : kind };
}

function taggedKinds(schema: Schema, name: string): Gvk[] {
  return [schema["x-kubernetes-group-version-kind"] ?? []].flat().map((tag) => {
    // 1.6 spells the keys with capitals.
    const {
      Group,
      Version,
      Kind,
      group = Group ?? "",
      version = Version,
      kind = Kind,
    } = isRecord(tag) ? tag : ({} as Record<string, unknown>);
    if (typeof group !== "string" || typeof version !== "string" || typeof kind !== "string") {
      throw new Error(`${name}: x-kubernetes-group-version-kind must give a group, a version and a kind`);
    }
    return LISTED_EVERYWHERE.has(kind) && !schema.properties?.metadata
      ? { group: "", version: "v1", kind }
      : { group, version, kind };
  });
}
