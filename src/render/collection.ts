import { stringifyJson } from "../json.js";
import { LIMITS, megabytes } from "../limits.js";
import { cycleBreakers, reachableFrom, referenceGraph } from "../model/references.js";
import {
  type ApiKind,
  type ApiSurface,
  apiVersionOf,
  type Definitions,
  type Schema,
  type Variant,
} from "../model/types.js";
import { resolve } from "../model/walk.js";
import type { Converted } from "../transforms/builtin.js";
import { anyManifest } from "./any-manifest.js";
import { DRAFT_07, lowerToDraft07 } from "./draft-07.js";
import { type Fragment, joinFragments, schemaEncoder } from "./fragments.js";
import { renderOutline } from "./outline.js";

export type ByVariant<File> = Record<Variant, File>;

/** The files of a collection, before they have a name and paths. */
export interface CollectionFiles<File> {
  kinds: ({ kind: Omit<ApiKind, "definition">; celRules: number } & ByVariant<File>)[];
  all: ByVariant<File>;
  definitions: ByVariant<File>;
  outline: File;
}

export function mapFiles<A, B>(files: CollectionFiles<A>, map: (file: A) => B): CollectionFiles<B> {
  const both = ({ standalone, strict }: ByVariant<A>): ByVariant<B> => ({
    standalone: map(standalone),
    strict: map(strict),
  });
  return {
    kinds: files.kinds.map((entry) => ({ ...entry, ...both(entry) })),
    all: both(files.all),
    definitions: both(files.definitions),
    outline: map(files.outline),
  };
}

const byVariant = <T>(make: (variant: Variant) => T): ByVariant<T> => ({
  standalone: make("standalone"),
  strict: make("strict"),
});

export function renderCollection({ strict: surface, declared }: Converted): CollectionFiles<Fragment> {
  const graph = referenceGraph(surface.definitions);
  const breakers = cycleBreakers(graph);
  const renderers = byVariant((variant) => kindRenderer(surface.definitions, variant, breakers));
  const ruleCounts = new Map([...surface.definitions].map(([name, schema]) => [name, countCelRules(schema)]));

  const kinds = surface.kinds.map((kind) => {
    const used = [...reachableFrom(graph.get(kind.definition) ?? [], graph)];
    const recursive = used.filter((name) => breakers.has(name));
    const celRules = [...new Set([kind.definition, ...used])].reduce(
      (sum, name) => sum + (ruleCounts.get(name) ?? 0),
      0,
    );
    return { kind, celRules, ...byVariant((variant) => renderers[variant](kind, recursive)) };
  });
  checkSizes(kinds);

  const shared = byVariant((variant) => sharedDefinitions(surface, variant));
  const withDefinitions = (top: Schema): ByVariant<Fragment> => {
    const head = stringifyJson({ $schema: DRAFT_07, ...top }).slice(0, -1);
    return byVariant((variant) => joinFragments([head, ',"definitions":', shared[variant], "}"]));
  };
  return {
    kinds,
    all: withDefinitions(anyManifest(surface.kinds)),
    definitions: withDefinitions({}),
    outline: joinFragments([renderOutline(declared)]),
  };
}

function kindRenderer(definitions: Definitions, variant: Variant, breakers: ReadonlySet<string>) {
  const lowering = lowerToDraft07(definitions, variant, (name) => breakers.has(name));
  const encode = schemaEncoder();
  return (kind: ApiKind, recursive: readonly string[]): Fragment => {
    const root = lowering.schema(pinned(resolve({ $ref: kind.definition }, definitions), kind));
    const kept = recursive.length > 0 && {
      definitions: Object.fromEntries(recursive.map((name) => [name, lowering.shared(name)])),
    };
    return encode({ $schema: DRAFT_07, ...root, ...kept } as Schema);
  };
}

/** Only the file's root is pinned: the items of a list come from the server without apiVersion and kind. */
function pinned(definition: Schema, kind: ApiKind): Schema {
  const pin = (field: string, value: string): Schema => {
    const description = definition.properties?.[field]?.description;
    return { ...(description && { description }), type: "string", enum: [value] };
  };
  return {
    ...definition,
    type: "object",
    nullable: false,
    properties: {
      ...definition.properties,
      apiVersion: pin("apiVersion", apiVersionOf(kind)),
      kind: pin("kind", kind.kind),
    },
    required: ["apiVersion", "kind", ...(definition.required ?? [])],
  };
}

/** Every type once. Scalars are inlined, since a field may add its own rules to one. */
function sharedDefinitions({ definitions }: ApiSurface, variant: Variant): Fragment {
  const scalars = new Set(
    [...referenceGraph(definitions)]
      .filter(([name, targets]) => targets.length === 0 && !definitions.get(name)?.properties)
      .map(([name]) => name),
  );
  const lowering = lowerToDraft07(definitions, variant, (name) => !scalars.has(name));
  return joinFragments([
    stringifyJson(Object.fromEntries([...definitions.keys()].map((name) => [name, lowering.shared(name)]))),
  ]);
}

function countCelRules(definition: Schema): number {
  const own = definition["x-kubernetes-validations"];
  const children = [...Object.values(definition.properties ?? {}), definition.items, definition.additionalProperties];
  return children.reduce<number>(
    (sum, child) => sum + (typeof child === "object" ? countCelRules(child) : 0),
    Array.isArray(own) ? own.length : 0,
  );
}

function checkSizes(kinds: CollectionFiles<Fragment>["kinds"]): void {
  let total = 0;
  for (const { kind, standalone, strict } of kinds) {
    if (strict.size > LIMITS.schemaBytes) {
      throw new Error(
        `${apiVersionOf(kind)} ${kind.kind} inlines to more than the limit of ${megabytes(LIMITS.schemaBytes)}`,
      );
    }
    total += standalone.size + strict.size;
  }
  if (total > LIMITS.collectionBytes)
    throw new Error(`the kinds inline to more than the limit of ${megabytes(LIMITS.collectionBytes)}`);
}
