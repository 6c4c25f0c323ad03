import { parseApiVersion } from "../api/kind-name.js";
import { deriveLifecycle } from "../api/lifecycle.js";
import { projectOf, projectsAmong, stableTags } from "../api/versions.js";
import { sha256, shortDigest } from "../base/digest.js";
import { compareText } from "../base/text.js";
import { byClaimTo, catalogMembers, claimRank } from "../indexes/catalog-owners.js";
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
  return shortDigest(buildInfo.converterDigest, "with dropped kinds", JSON.stringify(claims));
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
  /** Whether the project's newest version no longer serves it. */
  isDropped: boolean;
}

async function claimsByPath(root: RootIndex, readIndex: IndexReader): Promise<[string, Claim][]> {
  const claims = new Map<string, Claim>();
  for (const member of catalogMembers(root)) {
    for (const [path, claim] of await claimsOfMember(member, root, readIndex)) {
      const rival = claims.get(path);
      if (!rival || compareClaims(claim, rival) < 0) claims.set(path, claim);
    }
  }
  return [...claims].sort(([a], [b]) => compareText(a, b));
}

/** Its kinds and, of a project, those that it has dropped, each from the last version that served it. */
async function claimsOfMember(member: CollectionSummary, { collections }: RootIndex, readIndex: IndexReader) {
  const project = projectOf(member.name);
  const versions = new Map(
    collections.filter(({ name }) => projectOf(name) === project).map((each) => [each.name, each]),
  );
  const stable = project === undefined ? [] : stableTags(versions.keys(), project);
  const claims = new Map<string, Claim>();
  for (const name of new Set([...stable, member.name])) {
    const owner = versions.get(name) as CollectionSummary;
    for (const entry of (await readIndex(name)).kinds) {
      const path = `${CATALOG}/${catalogFile({ ...parseApiVersion(entry.apiVersion), kind: entry.kind })}`;
      claims.set(path, { owner, entry, isDropped: owner !== member });
    }
  }
  return claims;
}

/** Within one rank, a kind that has moved to another project is taken from there. */
function compareClaims(a: Claim, b: Claim): number {
  const { group } = parseApiVersion(a.entry.apiVersion);
  return (
    claimRank(a.owner, group) - claimRank(b.owner, group) ||
    Number(a.isDropped) - Number(b.isDropped) ||
    byClaimTo(group)(a.owner, b.owner)
  );
}

async function lifecycleOf(versions: readonly string[], readIndex: IndexReader): Promise<Buffer> {
  const indexes: CollectionIndex[] = [];
  for (const name of versions) indexes.push(await readIndex(name));
  const lifecycle: ProjectLifecycle = { formatVersion: FORMAT_VERSION, kinds: deriveLifecycle(indexes) };
  return Buffer.from(`${JSON.stringify(lifecycle)}\n`);
}
