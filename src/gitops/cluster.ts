import { parseApiVersion } from "../api/kind-name.js";
import { listAt, textAt, valueAt } from "../base/path.js";
import type { Catalog } from "../check/catalog.js";
import type { Manifest } from "../inputs/manifest.js";
import type { Pin } from "./pins.js";
import { isKind, nameOf, namespaceOf, type Traced } from "./repository.js";
import { isInNamespace, type Reference } from "./written.js";

export interface TracedManifest extends Manifest {
  document: Traced;
}

/** What has been deployed to one cluster so far. */
export class Cluster {
  /** Its custom kinds, in both forms that a chart may ask for: "example.com/v1" and "example.com/v1/Queue". */
  readonly apis = new Set<string>();
  readonly pins: Pin[] = [];
  private readonly byName = new Map<string, TracedManifest[]>();
  private readonly byIdentity = new Map<string, TracedManifest[]>();

  constructor(
    readonly name: string,
    private readonly kinds: Catalog,
  ) {}

  add(manifest: TracedManifest): void {
    const { value } = manifest.document;
    append(this.byIdentity, this.identity(manifest), manifest);
    if (REFERABLE.test(textAt(value, "kind") ?? "")) append(this.byName, nameKey(value), manifest);
    for (const api of definedApis(manifest.document)) this.apis.add(api);
    // A kind that is deployed must be served, wherever its CRD comes from.
    const apiVersion = textAt(value, "apiVersion") ?? "";
    const isCustom =
      apiVersion.includes(".") && !/(?<!gateway\.networking|snapshot\.storage)\.k8s\.io\//.test(apiVersion);
    if (isCustom) this.apis.add(apiVersion).add(`${apiVersion}/${textAt(value, "kind")}`);
  }

  /** Those that would be the same object in the cluster. */
  namesakes(manifest: TracedManifest): readonly TracedManifest[] {
    return this.byIdentity.get(this.identity(manifest)) ?? [];
  }

  find(reference: Reference): TracedManifest | undefined {
    const named = this.byName.get(`${reference.kind} ${reference.name}`) ?? [];
    const possible = named.filter((each) => isInNamespace(reference, landsIn(each)));
    return possible.find((each) => landsIn(each) === reference.namespace) ?? possible[0];
  }

  private identity(manifest: TracedManifest): string {
    const { value } = manifest.document;
    const isGlobal = this.kinds.get(`${textAt(value, "apiVersion")} ${textAt(value, "kind")}`)?.scope === "Cluster";
    return identityOf(value, isGlobal ? "" : landsIn(manifest));
  }
}

/** The kinds that a controller looks up by name. */
const REFERABLE = /^(ConfigMap|Secret|Bucket|HelmChart|AppProject|ResourceSetInputProvider|(Git|Helm|OCI)Repository)$/;

function append<T>(lists: Map<string, T[]>, key: string, item: T): void {
  const list = lists.get(key);
  if (list) list.push(item);
  else lists.set(key, [item]);
}

const nameKey = (value: unknown): string => `${textAt(value, "kind")} ${nameOf(value)}`;

export const landsIn = ({ document, namespace }: Manifest): string | undefined =>
  namespaceOf(document.value) ?? namespace;

export function identityOf(value: unknown, namespace = namespaceOf(value)): string {
  const { group } = parseApiVersion(textAt(value, "apiVersion") ?? "");
  return `${group} ${namespace ?? ""} ${nameKey(value)}`;
}

export const isCrd = (document: Traced): boolean =>
  isKind(document, "apiextensions.k8s.io", "CustomResourceDefinition");

export function definedApis(document: Traced): string[] {
  if (!isCrd(document)) return [];
  const spec = valueAt(document.value, ["spec"]);
  return listAt(spec, "versions")
    .filter((version) => valueAt(version, ["served"]) !== false)
    .map((version) => `${textAt(spec, "group")}/${textAt(version, "name")}`)
    .flatMap((apiVersion) => [apiVersion, `${apiVersion}/${textAt(spec, "names", "kind")}`]);
}
