import { matchesGroup } from "../api/groups.js";
import { groupOf, type KindName, kindKey } from "../api/kind-name.js";
import { familyOf, minorName, newestPatches, pick, projectOf, projectSelector } from "../api/versions.js";
import type { Log } from "../base/log.js";
import { rememberedByText } from "../base/sharing.js";
import { ownersOf } from "../indexes/catalog-owners.js";
import { collectionNames } from "../indexes/find-collection.js";
import type { RootIndex } from "../indexes/indexes.js";
import { readProjectLifecycle, type SiteFiles } from "../indexes/site-files.js";
import type { Catalog } from "./catalog.js";

/** The projects that can be added to the site as they are needed. */
export interface ListedProjects {
  ownersOf(group: string): Promise<string[]>;
  /** The names of all its versions, or none if they cannot be had. */
  versionsOf(project: string): Promise<string[]>;
  /** Takes one version, or a project for its newest. Gives a collection that has `group`, unless that fails. */
  build(wanted: string, group: string): Promise<string | undefined>;
}

export interface VersionSources {
  site: SiteFiles;
  root: RootIndex;
  /** The collections that the user has named. No other version of their projects is used. */
  named: readonly string[];
  listed: ListedProjects | undefined;
  readCatalog(collection: string): Promise<Catalog>;
  log: Log;
}

/** Chooses the collections in which an API group is looked for. */
export class ProjectVersions {
  private readonly resolve = rememberedByText((group) => rememberedByText((pin) => this.resolvePin(pin, group)));

  constructor(private readonly sources: VersionSources) {}

  /** The collections for those of `pins` whose project owns `group`. One that only bundles it says nothing certain. */
  async pinned(group: string, pins: readonly string[]): Promise<string[]> {
    if (pins.length === 0) return [];
    const { root, named, listed } = this.sources;
    const inSite = root.collections.filter(({ ownGroups, groups }) =>
      (ownGroups ?? groups)?.some((pattern) => matchesGroup(pattern, group)),
    );
    const owners = new Set([...inSite.map(({ name }) => familyOf(name)), ...((await listed?.ownersOf(group)) ?? [])]);
    for (const name of named) owners.delete(familyOf(name));
    const collections: string[] = [];
    for (const pin of pins.filter((each) => owners.has(familyOf(each)))) {
      const collection = await this.resolve(group)(pin);
      if (collection) collections.push(collection);
    }
    return collections;
  }

  /** The site's sets and newest versions, best first, and then the listed projects, each built as its turn comes. */
  async *newest(group: string, pinned: readonly string[]): AsyncGenerator<string> {
    const { root, named, listed } = this.sources;
    const tried = new Set([...named, ...pinned].map(familyOf));
    for (const { name } of ownersOf(root, group)) {
      if (!tried.has(familyOf(name))) yield name;
      tried.add(familyOf(name));
    }
    for (const project of (await listed?.ownersOf(group)) ?? []) {
      const name =
        tried.has(project) || tried.has(`${project}.${group}`) ? undefined : await listed?.build(project, group);
      if (name) yield name;
    }
  }

  /** The last version before `newest` that serves a kind. Older ones are downloaded only if `mayDownload`. */
  async lastServing(name: KindName, newest: string, mayDownload: boolean): Promise<string | undefined> {
    const { site, root, listed, readCatalog } = this.sources;
    const project = familyOf(newest);
    const history = collectionNames(root).includes(newest) ? await readProjectLifecycle(site, project) : [];
    const last = history.find((each) => kindKey(each) === kindKey(name))?.last;
    if (last || !listed || !mayDownload) return last;
    const minors = newestPatches(await listed.versionsOf(project), project).filter((each) => each !== newest);
    return firstWhere(minors.reverse(), async (version) => {
      const built = await listed.build(version, groupOf(name));
      return built !== undefined && (await readCatalog(built)).has(kindKey(name));
    });
  }

  /** Another patch of the same minor stands in for a version that cannot be had. */
  private async resolvePin(pin: string, group: string): Promise<string | undefined> {
    const { root, listed, log } = this.sources;
    const held = collectionNames(root);
    const isExact = projectSelector(pin)?.type === "exact";
    const [inSite] = pick(pin, held).slice(-1);
    if (inSite && (isExact || !listed)) return inSite;
    const wanted = isExact ? pin : pick(pin, (await listed?.versionsOf(projectOf(pin) ?? pin)) ?? []).at(-1);
    const found = (wanted && (await listed?.build(wanted, group))) || (inSite ?? pick(minorName(pin), held).at(-1));
    if (!found) log.warn(`the repository pins ${pin}, which the site lacks; gen --project ${pin} adds it`);
    return found;
  }
}

/** The first of a run of items that pass a costly test, found by strides that double, and then by halving. */
async function firstWhere<T>(items: readonly T[], passes: (item: T) => Promise<boolean>): Promise<T | undefined> {
  let [failing, passing] = [-1, 0];
  while (passing < items.length && !(await passes(items[passing] as T))) {
    if (passing === items.length - 1) return undefined;
    [failing, passing] = [passing, Math.min(2 * passing + 1, items.length - 1)];
  }
  while (passing - failing > 1) {
    const middle = Math.floor((failing + passing) / 2);
    if (await passes(items[middle] as T)) passing = middle;
    else failing = middle;
  }
  return items[passing];
}
