import { describeError } from "../../base/errors.js";
import { silentLog } from "../../base/log.js";
import { type Catalog, catalogOf, loadSchema, type ServedKind } from "../../check/catalog.js";
import type { CheckContext } from "../../check/resource.js";
import type { RootIndex } from "../../model/indexes.js";
import { type KindName, kindKey } from "../../model/replacement.js";
import { parseApiVersion, type Variant } from "../../model/types.js";
import { projectOf } from "../../model/versions.js";
import { ownersOf } from "../../site/catalog.js";
import { findSchemaFile } from "./schema-locations.js";
import { generateListed, hasOwnSite, type SiteSettings } from "./steps.js";

export interface LookUpSettings extends SiteSettings {
  root: RootIndex;
  readCatalog(name: string): Promise<Catalog>;
  variant: Variant;
  /** The collections that `--with` names. No other version of their projects is used. */
  pinned: readonly string[];
  schemaLocations: readonly string[];
  /** Whether a kind that has no schema is let through. The site then only tells a slip from an unknown kind. */
  waivesUnknown: boolean;
}

type Given = Pick<CheckContext, "steps" | "added" | "crds" | "lifecycle">;

const groupOf = ({ apiVersion }: KindName): string => parseApiVersion(apiVersion).group;

/** Finds a kind that nothing given defines: in the site, then in a listed project, then at a schema location. */
export class KindFinder {
  /** The collections and files that gave a schema. */
  readonly used = new Set<string>();
  private readonly answers = new Map<string, Promise<Catalog | undefined>>();
  private readonly builds = new Map<string, Promise<string | undefined>>();
  private readonly catalogs = new Map<string, Promise<Catalog>>();
  /** A site has one writer at a time. */
  private lastBuild: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly given: Given,
    private readonly settings: LookUpSettings,
  ) {}

  /** A catalog with the kind; failing that, the rest of its group, which shows what was meant. */
  find(name: KindName): Promise<Catalog | undefined> {
    return memoized(this.answers, kindKey(name), () => this.search(name));
  }

  private async search(name: KindName): Promise<Catalog | undefined> {
    if (await this.isSettled(name)) return undefined;
    const group = groupOf(name);
    const neighbours: ServedKind[] = [];
    for await (const collection of this.candidatesFor(group)) {
      const catalog = await memoized(this.catalogs, collection, () => this.settings.readCatalog(collection));
      const kinds = [...catalog.values()].filter((kind) => groupOf(kind) === group);
      if (!catalog.has(kindKey(name))) neighbours.push(...kinds);
      else if (this.settings.waivesUnknown) return this.atSchemaLocation(name);
      else return this.using(collection, group, kinds);
    }
    return (await this.atSchemaLocation(name)) ?? (neighbours.length > 0 ? catalogOf(neighbours) : undefined);
  }

  /** Whether what was given has the last word: no CRD adds to the server's groups, or a version to another CRD. */
  private async isSettled(name: KindName): Promise<boolean> {
    const { steps, added, crds, lifecycle } = this.given;
    const group = groupOf(name);
    const builtIn = [...steps.flatMap(({ kinds }) => [...kinds.values()]), ...lifecycle];
    if (!group.includes(".") || builtIn.some((each) => groupOf(each) === group)) return true;
    const custom = [...added.values(), ...((await crds.group(group))?.kinds.values() ?? [])];
    return custom.some((each) => each.kind === name.kind && groupOf(each) === group);
  }

  /** A project is built only when the collections before it lack the kind. */
  private async *candidatesFor(group: string): AsyncGenerator<string> {
    const { root, pinned, generate, waivesUnknown } = this.settings;
    const taken = new Set(pinned.map((name) => projectOf(name) ?? name));
    for (const { name } of hasOwnSite(this.settings) ? ownersOf(root, group) : []) {
      if (!taken.has(projectOf(name) ?? name)) yield name;
      taken.add(projectOf(name) ?? name);
    }
    if (!generate || waivesUnknown) return;
    const { listedOwnersOf } = await import("./listed-projects.js");
    for (const project of listedOwnersOf(group).filter((each) => !taken.has(each))) {
      const name = await memoized(this.builds, project, () => this.build(project));
      if (name) yield name;
    }
  }

  /** A project that cannot be built leaves its resources without a schema, and the others are still checked. */
  private build(project: string): Promise<string | undefined> {
    const { log = silentLog } = this.settings;
    // What a project's own CRDs get wrong is nothing that this user can mend.
    const quiet = { ...this.settings, log: { ...silentLog, progress: (line: string) => log.progress(line) } };
    const built = this.lastBuild
      .then(async () => (await generateListed([project], quiet)).at(-1))
      .catch((error) => void log.warn(`the project ${project} cannot be built: ${describeError(error)}`));
    this.lastBuild = built;
    return built;
  }

  private async atSchemaLocation(name: KindName): Promise<Catalog | undefined> {
    const { schemaLocations, variant } = this.settings;
    const { apiVersion, kind } = name;
    const release = this.given.steps.at(-1)?.name;
    const file = await findSchemaFile(schemaLocations, { apiVersion, kind, variant, release });
    if (!file) return undefined;
    const schema = await loadSchema(file, false);
    return this.using(file.origin, kindKey(name), [{ apiVersion, kind, schema: async () => schema }]);
  }

  private using(source: string, subject: string, kinds: readonly ServedKind[]): Catalog {
    if (!this.used.has(source)) this.settings.log?.progress(`using ${source} for ${subject}`);
    this.used.add(source);
    return catalogOf(kinds);
  }
}

function memoized<T>(cache: Map<string, T>, key: string, make: () => T): T {
  if (!cache.has(key)) cache.set(key, make());
  return cache.get(key) as T;
}
