import { groupOf, type KindName, kindKey } from "../api/kind-name.js";
import { projectOf } from "../api/versions.js";
import { type Catalog, catalogOf, type KindSchema, type ServedKind } from "./catalog.js";
import type { CheckContext, FoundKinds } from "./context.js";
import type { GivenObjects } from "./given.js";
import type { ProjectVersions } from "./project-versions.js";

/** Where kinds are looked for. */
export interface KindSources {
  versions: ProjectVersions;
  readCatalog(collection: string): Promise<Catalog>;
  /** The last resort: one kind's schema from some other catalog. */
  fallback?: ((name: KindName) => Promise<KindSchema | undefined>) | undefined;
  /** Hears once of each collection or file that gives a schema. */
  onUse(source: string, subject: string): void;
}

type Known = Pick<CheckContext, "steps" | "added" | "lifecycle">;

const isVersionOf = (name: KindName, kind: KindName): boolean =>
  kind.kind === name.kind && groupOf(kind) === groupOf(name);

/**
 * Finds the kinds that nothing given defines: in the versions that the cluster pins, among the CRDs of the other
 * clusters, in the newest collections, and at last in other catalogs.
 */
export class KindFinder {
  private readonly answers = new WeakMap<GivenObjects, Map<string, Promise<FoundKinds | undefined>>>();
  private readonly used = new Set<string>();
  private builtInGroups: Set<string> | undefined;

  constructor(
    private readonly known: Known,
    private readonly sources: KindSources,
  ) {}

  /** A catalog with the kind; failing that, the rest of its group, which shows what was meant. */
  async find(name: KindName, context: CheckContext): Promise<FoundKinds | undefined> {
    if (await this.isSettled(name, context.given)) return undefined;
    const answers = this.answers.get(context.given) ?? new Map<string, Promise<FoundKinds | undefined>>();
    this.answers.set(context.given, answers);
    if (!answers.has(kindKey(name))) answers.set(kindKey(name), this.search(name, context));
    return answers.get(kindKey(name));
  }

  /** Whether what was given has the last word: no CRD adds to the server's groups, or a version to another CRD. */
  private async isSettled(name: KindName, { crds }: GivenObjects): Promise<boolean> {
    const { steps, added, lifecycle } = this.known;
    const group = groupOf(name);
    this.builtInGroups ??= new Set([...steps.flatMap(({ kinds }) => [...kinds.values()]), ...lifecycle].map(groupOf));
    if (!group.includes(".") || this.builtInGroups.has(group)) return true;
    const amongInputs = (await crds.group(group))?.kinds.values() ?? [];
    return [...added.values(), ...amongInputs].some((each) => isVersionOf(name, each));
  }

  private async search(
    name: KindName,
    { pins = [], givenElsewhere = [] }: CheckContext,
  ): Promise<FoundKinds | undefined> {
    const group = groupOf(name);
    const neighbours: ServedKind[] = [];
    const pinned = await this.sources.versions.pinned(group, pins);
    for (const collection of pinned) {
      const kinds = await this.kindsOfGroup(collection, group);
      if (kinds.some((each) => isVersionOf(name, each))) return { catalog: this.use(collection, group, kinds) };
      neighbours.push(...kinds);
    }
    for (const { crds } of givenElsewhere) {
      const catalog = (await crds.group(group))?.kinds;
      if (catalog?.has(kindKey(name))) return { catalog };
      neighbours.push(...(catalog?.values() ?? []));
    }
    if (neighbours.some((each) => isVersionOf(name, each))) return { catalog: catalogOf(neighbours) };
    const found = (await this.guess(name, pinned, neighbours)) ?? (await this.fallBack(name));
    return found ?? (neighbours.length > 0 ? { catalog: catalogOf(neighbours) } : undefined);
  }

  /** The newest collection with the kind, or else the last version of a project that had it. Adds to `neighbours`. */
  private async guess(name: KindName, pinned: string[], neighbours: ServedKind[]): Promise<FoundKinds | undefined> {
    const group = groupOf(name);
    const lacking: { newest: string; hasKind: boolean }[] = [];
    for await (const collection of this.sources.versions.newest(group, pinned)) {
      const kinds = await this.kindsOfGroup(collection, group);
      const guess = projectOf(collection) && collection;
      if (kinds.some((each) => kindKey(each) === kindKey(name)))
        return { catalog: this.use(collection, group, kinds), guess };
      if (guess) lacking.push({ newest: guess, hasKind: kinds.some((each) => isVersionOf(name, each)) });
      neighbours.push(...kinds);
    }
    for (const { newest, hasKind } of lacking) {
      const last = await this.sources.versions.lastServing(name, newest, hasKind);
      if (last) return { catalog: this.use(last, kindKey(name), await this.kindsOfGroup(last, group)), guess: newest };
    }
    return undefined;
  }

  private async kindsOfGroup(collection: string, group: string): Promise<ServedKind[]> {
    return [...(await this.sources.readCatalog(collection)).values()].filter((kind) => groupOf(kind) === group);
  }

  private async fallBack({ apiVersion, kind }: KindName): Promise<FoundKinds | undefined> {
    const schema = await this.sources.fallback?.({ apiVersion, kind });
    return schema && { catalog: this.use(schema.origin, kind, [{ apiVersion, kind, schema: async () => schema }]) };
  }

  private use(source: string, subject: string, kinds: readonly ServedKind[]): Catalog {
    if (!this.used.has(source)) this.sources.onUse(source, subject);
    this.used.add(source);
    return catalogOf(kinds);
  }
}
