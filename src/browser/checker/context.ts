import { silentLog } from "../../base/log.js";
import { type Catalog, catalogOf, catalogReader } from "../../check/catalog.js";
import { InputCrds } from "../../check/input-crds.js";
import type { CheckContext } from "../../check/resource.js";
import { servedKindsOf } from "../../convert/crd/served-kinds.js";
import { readRootIndex, type SiteFiles } from "../../model/site-files.js";
import { parseApiVersion } from "../../model/types.js";
import type { CheckRequest } from "./messages.js";

export async function contextFor(site: SiteFiles, request: CheckRequest): Promise<CheckContext> {
  const root = await readRootIndex(site);
  const readCatalog = catalogReader(site, "strict");
  const steps = await Promise.all(request.steps.map(async (name) => ({ name, kinds: await readCatalog(name) })));
  const added = await Promise.all(request.added.map(readCatalog));
  return {
    steps: steps.length > 0 ? steps : [{ name: undefined, kinds: catalogOf([]) }],
    added: catalogOf(added.flatMap((catalog) => [...catalog.values()])),
    crds: new InputCrds(async (documents) => servedKindsOf(documents, "strict", silentLog)),
    lifecycle: root.lifecycle?.kinds ?? [],
    waive: [],
    ignoreMissingSchemas: false,
    async lookUp({ apiVersion }): Promise<Catalog | undefined> {
      const { group } = parseApiVersion(apiVersion);
      const owner = root.collections.findLast(({ groups }) => groups?.includes(group));
      return owner && readCatalog(owner.name);
    },
  };
}
