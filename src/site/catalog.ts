import { parseApiVersion } from "../api/kind-name.js";
import { deriveLifecycle } from "../api/lifecycle.js";
import { projectOf, projectsAmong, stableTags } from "../api/versions.js";
import { sha256, shortDigest } from "../base/digest.js";
import { compareText } from "../base/text.js";
import { byClaimTo, catalogMembers } from "../indexes/catalog-owners.js";
import {
  CATALOG,
  type CatalogIndex,
  type CollectionIndex,
  type CollectionSummary,
  FORMAT_VERSION,
  lifecyclePath,
  type ProjectLifecycle,
  type RootIndex,
} from "../indexes/indexes.js";
import { buildInfo } from "../io/package-info.js";
import { catalogFile } from "./layout.js";
import type { IndexReader } from "./root-index.js";

// `_catalog` follows from all the collections of a site or a target, as aliases do.

export interface Catalog {
  index: CatalogIndex;
  /** For each of its paths, the owner's file to copy or the bytes to write. */
  contents: Map<string, string | Buffer>;
}

/** A digest of all that decides the catalog. Undefined if there is nothing to put in one. */
function basisOf({ collections }: RootIndex): string | undefined {
  const deciding = collections.filter(({ type, inCatalog }) => type === "crds" || type === "project" || inCatalog);
  if (deciding.length === 0) return undefined;
  const claims = deciding.map(({ name, type, contentDigest, ownGroups }) => [name, type, contentDigest, ownGroups]);
  return shortDigest(buildInfo.converterDigest, JSON.stringify(claims));
}

export function withCatalog({ catalog: _outdated, ...root }: RootIndex): RootIndex {
  const basis = basisOf(root);
  return basis === undefined ? root : { ...root, catalog: { basis } };
}

export async function deriveCatalog(root: RootIndex, readIndex: IndexReader): Promise<Catalog | undefined> {
  const basis = basisOf(root);
  if (basis === undefined) return undefined;
  const index: CatalogIndex = { formatVersion: FORMAT_VERSION, name: CATALOG, basis, kinds: [], lifecycles: [] };
  const contents: Catalog["contents"] = new Map();
  for (const [path, { owner, entry }] of await claimsByPath(root, readIndex)) {
    const { apiVersion, kind, strict } = entry;
    index.kinds.push({
      apiVersion,
      kind,
      collection: owner.name,
      strict: { path, sha256: strict.sha256, size: strict.size },
    });
    contents.set(path, strict.path);
  }
  const names = root.collections.map(({ name }) => name).filter(projectOf);
  for (const project of projectsAmong(names)) {
    const path = lifecyclePath(project);
    const bytes = await lifecycleOf(stableTags(names, project), readIndex);
    index.lifecycles.push({ path, sha256: sha256(bytes), size: bytes.length });
    contents.set(path, bytes);
  }
  return { index, contents };
}

interface Claim {
  owner: CollectionSummary;
  entry: CollectionIndex["kinds"][number];
}

async function claimsByPath(root: RootIndex, readIndex: IndexReader): Promise<[string, Claim][]> {
  const claims = new Map<string, Claim>();
  for (const owner of catalogMembers(root)) {
    for (const entry of (await readIndex(owner.name)).kinds) {
      const { group, version } = parseApiVersion(entry.apiVersion);
      const path = `${CATALOG}/${catalogFile({ group, version, kind: entry.kind })}`;
      const rival = claims.get(path)?.owner;
      if (!rival || byClaimTo(group)(owner, rival) < 0) claims.set(path, { owner, entry });
    }
  }
  return [...claims].sort(([a], [b]) => compareText(a, b));
}

async function lifecycleOf(versions: readonly string[], readIndex: IndexReader): Promise<Buffer> {
  const indexes: CollectionIndex[] = [];
  for (const name of versions) indexes.push(await readIndex(name));
  const lifecycle: ProjectLifecycle = { formatVersion: FORMAT_VERSION, kinds: deriveLifecycle(indexes) };
  return Buffer.from(`${JSON.stringify(lifecycle)}\n`);
}
