import { projectOf } from "../api/versions.js";
import type { Log } from "../base/log.js";
import { rememberedByText } from "../base/sharing.js";
import { factsNotice } from "../indexes/facts-notice.js";
import type { RootIndex } from "../indexes/indexes.js";
import { readProjectLifecycle, type SiteFiles } from "../indexes/site-files.js";
import type { Variant } from "../schema/types.js";
import { catalogOf, catalogReader, type Renewal } from "./catalog.js";
import type { CheckContext, Step } from "./context.js";
import { GivenObjects } from "./given.js";
import { KindFinder, type KindSources } from "./kind-finder.js";
import { type ListedProjects, ProjectVersions } from "./project-versions.js";

export interface ContextSettings {
  site: SiteFiles;
  root: RootIndex;
  /** The collections that each resource is checked against in turn. */
  names: readonly string[];
  /** Those whose kinds are added. Each item is one collection, or the steps of a project's span. */
  added: readonly (readonly string[])[];
  variant: Variant;
  log: Log;
  renew?: Renewal;
  listed?: ListedProjects | undefined;
  fallback?: KindSources["fallback"];
  /** Hears of each collection or file in which a kind was found. */
  onUse?: KindSources["onUse"];
}

/** What the command and the browser check resources against. Nothing is waived. */
export async function siteContext(settings: ContextSettings): Promise<CheckContext> {
  const { site, root, names, added, variant, log, listed, fallback, onUse = () => {} } = settings;
  const readCatalog = rememberedByText(catalogReader(site, variant, settings.renew));

  async function readStep(name: string): Promise<Step> {
    const kinds = await readCatalog(name);
    const [first] = kinds.values();
    const notice = first?.collection && factsNotice(first.collection);
    if (notice) log.warn(notice);
    return { name, kinds };
  }

  async function readSpan(steps: readonly string[]): Promise<Pick<CheckContext, "steps" | "lifecycle">> {
    const lifecycle = await readProjectLifecycle(site, projectOf(steps[0] ?? "") ?? "");
    return { steps: await Promise.all(steps.map(readStep)), lifecycle };
  }

  const steps = await Promise.all(names.map(readStep));
  const catalogs = await Promise.all(added.flatMap((each) => (each.length === 1 ? each : [])).map(readCatalog));
  const known = {
    steps: steps.length > 0 ? steps : [{ name: undefined, kinds: catalogOf([]) }],
    added: catalogOf(catalogs.flatMap((catalog) => [...catalog.values()])),
    spans: await Promise.all(added.filter((each) => each.length > 1).map(readSpan)),
    given: new GivenObjects(async (documents) => {
      const { servedKindsOf } = await import("./served-kinds.js");
      return servedKindsOf(documents, variant, log);
    }),
    lifecycle: root.lifecycle?.kinds ?? [],
  };
  const versions = new ProjectVersions({ site, root, named: [...names, ...added.flat()], listed, readCatalog, log });
  const finder = new KindFinder(known, { versions, readCatalog, fallback, onUse });
  return {
    ...known,
    waive: [],
    ignoreMissingSchemas: false,
    gates: "default",
    admission: true,
    findKinds: (name, context) => finder.find(name, context),
  };
}
