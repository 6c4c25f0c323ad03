import { projectOf } from "../api/versions.js";
import type { Log } from "../base/log.js";
import { ownersOf } from "../indexes/catalog-owners.js";
import { factsNotice } from "../indexes/facts-notice.js";
import type { RootIndex } from "../indexes/indexes.js";
import { readCollectionIndex, readProjectLifecycle, type SiteFiles } from "../indexes/site-files.js";
import type { Variant } from "../schema/types.js";
import { type Catalog, catalogOf, catalogReader } from "./catalog.js";
import type { CheckContext, Step } from "./context.js";
import { GivenObjects } from "./given.js";
import { KindFinder, type KindSources } from "./kind-finder.js";

export interface ContextSettings {
  site: SiteFiles;
  root: RootIndex;
  /** The collections that each resource is checked against in turn. */
  names: readonly string[];
  /** Those whose kinds are added. Each item is one collection, or the steps of a project's span. */
  added: readonly (readonly string[])[];
  variant: Variant;
  log: Log;
  /** Further collections for a group, once the site's own lack a kind. `tried` holds sets and projects. */
  moreCollections?: (group: string, tried: ReadonlySet<string>) => AsyncIterable<string>;
  fallback?: KindSources["fallback"];
  /** Hears of each collection or file in which a kind was found. */
  onUse?: KindSources["onUse"];
}

/** What the command and the browser check resources against. Nothing is waived. */
export async function siteContext(settings: ContextSettings): Promise<CheckContext> {
  const { site, root, names, added, variant, log, fallback, onUse = () => {} } = settings;
  const readCatalog = onceEach(catalogReader(site, variant));

  async function readStep(name: string): Promise<Step> {
    const index = await readCollectionIndex(site, name);
    const notice = factsNotice(index);
    if (notice) log.warn(notice);
    return { name, kinds: await readCatalog(name) };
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
  const collectionsFor = (group: string): AsyncIterable<string> => candidates(group, settings);
  const finder = new KindFinder(known, { collectionsFor, readCatalog, fallback, onUse });
  return {
    ...known,
    waive: [],
    ignoreMissingSchemas: false,
    gates: "default",
    admission: true,
    lookUp: (name, given) => finder.find(name, given),
  };
}

/** No other version of a project that was named is used. */
async function* candidates(group: string, settings: ContextSettings): AsyncGenerator<string> {
  const { root, names, added, moreCollections } = settings;
  const familyOf = (name: string): string => projectOf(name) ?? name;
  const tried = new Set([...names, ...added.flat()].map(familyOf));
  for (const { name } of ownersOf(root, group)) {
    if (!tried.has(familyOf(name))) yield name;
    tried.add(familyOf(name));
  }
  if (moreCollections) yield* moreCollections(group, tried);
}

function onceEach(read: (name: string) => Promise<Catalog>): (name: string) => Promise<Catalog> {
  const catalogs = new Map<string, Promise<Catalog>>();
  return (name) => {
    const catalog = catalogs.get(name) ?? read(name);
    catalogs.set(name, catalog);
    return catalog;
  };
}
