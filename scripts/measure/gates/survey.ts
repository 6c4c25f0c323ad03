// Finds the fields and values that a stock server drops or refuses. No gate is named: each field of each type is tried
// in a few of the type's uses, and one that is treated differently anywhere is then tried in all of them.
import pLimit from "p-limit";
import { kindKey } from "../../../src/api/kind-name.js";
import type { Treatment } from "../../../src/facts/gates/data.js";
import { type Fact, placeOf, typeKeys } from "../../../src/facts/places.js";
import { keywordsOf } from "../../../src/facts/rule.js";
import type { RenderedSchema } from "../../../src/schema/types.js";
import { judge } from "../../agreement/judge.js";
import { type Path, valueAt } from "../../agreement/values.js";
import { type Context, madeUpSample } from "../contexts.js";
import type { RuleBook } from "../rule-book.js";
import { witnessesOf } from "../witnesses.js";
import { lacks, type Pair, send, treatmentOf, valuesToTry } from "./treatment.js";
import { borrowingSamples, candidatesAt, NOT_ON_CREATE, type Use, usesWithin } from "./uses.js";

/** One kind's field, and what the stock server does with it. */
export interface Sighting extends Treatment {
  field: string;
  path: string;
  kind: string;
}

const IN_FLIGHT = 12;
const SURVEYED_USES = 3;
const MOST_WORDS = 12;

const asSteps = (path: Path): string[] => path.map((step) => (typeof step === "number" ? "[]" : step));

export class Survey {
  private readonly samples: Context[];
  private readonly uses = new Map<string, Use[]>();
  private readonly contexts = new Map<Use, Promise<Context | undefined>>();
  /** The types that no manifest got past both servers with. */
  readonly unreached: string[] = [];

  constructor(
    private readonly pair: Pair,
    private readonly book: RuleBook,
    samples: readonly Context[],
    /** The enum of a field with every gate on, by the name of its type's definition. */
    private readonly wordsOf: (type: string, key: string) => unknown[],
  ) {
    const onePerKind = new Map(samples.map((sample) => [sample.resource, sample]));
    const uses = [...onePerKind.values()].flatMap((sample) => usesWithin(sample, book));
    for (const use of uses) this.uses.set(use.type, [...(this.uses.get(use.type) ?? []), use]);
    // A stock server may refuse every sample of a kind, for a field that they all have.
    const madeUp = [...onePerKind.values()].map((sample) => madeUpSample(book, sample));
    this.samples = [...samples, ...borrowingSamples(samples, uses), ...madeUp];
  }

  async fields(): Promise<Sighting[]> {
    const found = await pLimit(IN_FLIGHT).map(this.uses, async ([type, uses]) => {
      const surveyed = await this.varied(uses);
      if (surveyed.length === 0) this.unreached.push(type);
      const sightings: Sighting[] = [];
      for (const key of Object.keys(this.book.spec.definitions.get(type)?.properties ?? {})) {
        if (NOT_ON_CREATE.includes(key)) continue;
        sightings.push(...(await this.everywhereIfAnywhere(surveyed, uses, (use) => this.tryField(use, key))));
      }
      return sightings;
    });
    const all = found.flat();
    return all.filter((inner) => !all.some((outer) => isDroppedWith(inner, outer)));
  }

  /** Of the rules that the server with every gate on has refuted, those that the stock server enforces. */
  async rules(refuted: readonly Fact[]): Promise<Sighting[]> {
    const found = await pLimit(IN_FLIGHT).map(refuted, async (fact) => {
      const uses = [...this.uses].filter(([type]) => typeKeys(type)?.includes(fact.type)).flatMap(([, each]) => each);
      return this.everywhereIfAnywhere(await this.varied(uses), uses, (use) => this.tryRule(use, fact));
    });
    return found.flat();
  }

  private async everywhereIfAnywhere(
    surveyed: readonly Use[],
    all: readonly Use[],
    attempt: (use: Use) => Promise<Sighting | undefined>,
  ): Promise<Sighting[]> {
    const sightings: (Sighting | undefined)[] = [];
    for (const use of surveyed) sightings.push(await attempt(use));
    if (!sightings.some(Boolean)) return [];
    for (const use of all) if (!surveyed.includes(use)) sightings.push(await attempt(use));
    return sightings.filter((sighting) => sighting !== undefined);
  }

  /** A few uses that can be reached. Each is in another kind than those before it, or under another name. */
  private async varied(uses: readonly Use[]): Promise<Use[]> {
    const nameOf = ({ path }: Use): unknown => path.findLast((step) => typeof step === "string");
    const chosen: Use[] = [];
    for (const traitOf of [nameOf, (use: Use) => use.resource]) {
      const most = traitOf === nameOf ? SURVEYED_USES - 1 : Math.min(chosen.length + 1, SURVEYED_USES);
      for (const use of uses) {
        const isWanted = chosen.length < most && !chosen.some((other) => traitOf(other) === traitOf(use));
        if (isWanted && (await this.contextAt(use))) chosen.push(use);
      }
    }
    return chosen;
  }

  private contextAt(use: Use): Promise<Context | undefined> {
    const context = this.contexts.get(use) ?? this.firstAccepted(use);
    this.contexts.set(use, context);
    return context;
  }

  private async firstAccepted(use: Use): Promise<Context | undefined> {
    for (const context of candidatesAt(use, this.uses.get(use.type) ?? [], this.samples, this.book)) {
      const { resource, manifest, path } = context;
      const { stored } = await send(this.pair.stock, resource, manifest);
      // Within what is dropped whole, there is nothing more to learn.
      const isEmpty = Object.keys(valueAt(manifest, path) ?? {}).length === 0;
      if (!stored || lacks(stored, manifest, isEmpty ? path.slice(0, -1) : path)) continue;
      if ((await judge(this.pair.open, resource, manifest)).verdict === "accept") return context;
    }
    return undefined;
  }

  private async tryField(use: Use, key: string): Promise<Sighting | undefined> {
    const context = await this.contextAt(use);
    const owner = this.book.typeAt(use.definition, use.path);
    const schema = owner.properties?.[key];
    if (!context || !schema) return undefined;
    const example = valueAt(context.manifest, [...context.path, key]) ?? this.book.examples.of(schema);
    const words = this.wordsOf(use.type, key).slice(0, MOST_WORDS);
    const values = valuesToTry(this.book.examples.resolve(schema), example, words);
    const treatment = await treatmentOf(this.pair, { context, key, owner, values });
    return treatment && sighting(use, [key], treatment);
  }

  private async tryRule(use: Use, fact: Fact): Promise<Sighting | undefined> {
    const context = await this.contextAt(use);
    const [witnesses = []] = witnessesOf(fact, this.book, new Map([[use.type, context ? [context] : []]]));
    let isEnforced = false;
    for (const witness of witnesses) {
      if (!this.book.breaches(witness).some((breach) => breach.fact === fact)) continue;
      const accepts = async (side: keyof Pair, manifest: unknown): Promise<boolean> =>
        (await judge(this.pair[side], use.resource, manifest)).verdict === "accept";
      if (await accepts("stock", witness.manifest)) return undefined;
      isEnforced ||= (await accepts("open", witness.manifest)) && (await accepts("stock", witness.twin()));
    }
    const rule = keywordsOf(fact.rule) as RenderedSchema;
    return isEnforced ? sighting(use, fact.path, { effect: "refused", rule }) : undefined;
  }
}

function isDroppedWith(inner: Sighting, { kind, path, effect, values, except }: Sighting): boolean {
  const isWithin = inner.kind === kind && [".", "["].some((next) => inner.path.startsWith(path + next));
  return isWithin && effect === "dropped" && !values && !except;
}

function sighting({ type, resource, path }: Use, steps: string[], treatment: Treatment): Sighting {
  return {
    field: [typeKeys(type)?.[1], ...steps.slice(0, 1)].join("."),
    path: placeOf({ type: "", path: [...asSteps(path), ...steps], rule: {} }).slice(1),
    kind: kindKey(resource),
    ...treatment,
  };
}
