import { groupOf, type KindName, kindKey } from "../api/kind-name.js";
import { type Catalog, catalogOf, type KindSchema, type ServedKind } from "./catalog.js";
import type { CheckContext } from "./context.js";
import type { GivenObjects } from "./given.js";

/** Where kinds are looked for. */
export interface KindSources {
  /** The collections that may serve a group, best first. The next is asked for only if those before lack the kind. */
  collectionsFor(group: string): AsyncIterable<string>;
  readCatalog(collection: string): Promise<Catalog>;
  /** The last resort: one kind's schema from some other catalog. */
  fallback?: ((name: KindName) => Promise<KindSchema | undefined>) | undefined;
  /** Hears once of each collection or file that gives a schema. */
  onUse(source: string, subject: string): void;
}

type Known = Pick<CheckContext, "steps" | "added" | "lifecycle">;

/** Finds the kinds that nothing given defines. */
export class KindFinder {
  private readonly answers = new Map<string, Promise<Catalog | undefined>>();
  private readonly used = new Set<string>();
  private builtInGroups: Set<string> | undefined;

  constructor(
    private readonly known: Known,
    private readonly sources: KindSources,
  ) {}

  /** A catalog with the kind; failing that, the rest of its group, which shows what was meant. */
  async find(name: KindName, given: GivenObjects): Promise<Catalog | undefined> {
    if (await this.isSettled(name, given)) return undefined;
    const answer = this.answers.get(kindKey(name)) ?? this.search(name);
    this.answers.set(kindKey(name), answer);
    return answer;
  }

  private async search(name: KindName): Promise<Catalog | undefined> {
    const group = groupOf(name);
    const neighbours: ServedKind[] = [];
    for await (const collection of this.sources.collectionsFor(group)) {
      const catalog = await this.sources.readCatalog(collection);
      const kinds = [...catalog.values()].filter((kind) => groupOf(kind) === group);
      if (!catalog.has(kindKey(name))) neighbours.push(...kinds);
      else return this.use(collection, group, kinds);
    }
    return (await this.fallBack(name)) ?? (neighbours.length > 0 ? catalogOf(neighbours) : undefined);
  }

  /** Whether what was given has the last word: no CRD adds to the server's groups, or a version to another CRD. */
  private async isSettled(name: KindName, { crds }: GivenObjects): Promise<boolean> {
    const { steps, added, lifecycle } = this.known;
    const group = groupOf(name);
    this.builtInGroups ??= new Set([...steps.flatMap(({ kinds }) => [...kinds.values()]), ...lifecycle].map(groupOf));
    if (!group.includes(".") || this.builtInGroups.has(group)) return true;
    const amongInputs = (await crds.group(group))?.kinds.values() ?? [];
    return [...added.values(), ...amongInputs].some((each) => each.kind === name.kind && groupOf(each) === group);
  }

  private async fallBack({ apiVersion, kind }: KindName): Promise<Catalog | undefined> {
    const schema = await this.sources.fallback?.({ apiVersion, kind });
    return schema && this.use(schema.origin, kind, [{ apiVersion, kind, schema: async () => schema }]);
  }

  private use(source: string, subject: string, kinds: readonly ServedKind[]): Catalog {
    if (!this.used.has(source)) this.sources.onUse(source, subject);
    this.used.add(source);
    return catalogOf(kinds);
  }
}
