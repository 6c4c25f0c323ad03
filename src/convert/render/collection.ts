import { apiVersionOf } from "../../api/kind-name.js";
import { LIMITS, megabytes } from "../../base/limits.js";
import { remembered } from "../../base/sharing.js";
import { cycleBreakers, reachableFrom, referenceGraph } from "../../schema/references.js";
import type { ApiKind, Converted, Schema, Variant } from "../../schema/types.js";
import { forEachSubschema, resolve } from "../../schema/walk.js";
import { anyManifest } from "./any-manifest.js";
import { Draft07Writer } from "./draft-07.js";
import { renderOutline } from "./outline.js";
import { type Fragment, fragmentOf, type Layout, type Piece, template } from "./template.js";
import { typeNames } from "./type-names.js";

export type ByVariant<File> = Record<Variant, File>;

/** The files of a collection, before they have a name and paths. */
export interface CollectionFiles<File> {
  kinds: ({ kind: Omit<ApiKind, "definition">; celRules: number } & ByVariant<File>)[];
  all: ByVariant<File>;
  definitions: ByVariant<File>;
  outline: File;
  /** The types that are no kinds, each with the names of its file. */
  types?: ({ names: string[] } & ByVariant<File>)[];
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
    ...(files.types && { types: files.types.map((entry) => ({ ...entry, ...both(entry) })) }),
  };
}

const byVariant = <T>(make: (variant: Variant) => T): ByVariant<T> => ({
  standalone: make("standalone"),
  strict: make("strict"),
});

export function renderCollection(
  { strict: surface, declared }: Converted,
  { types = false } = {},
): CollectionFiles<Fragment> {
  const { definitions } = surface;
  const graph = referenceGraph(definitions);
  const breakers = cycleBreakers(graph);
  // A field may add its own rules to a scalar such as a quantity, so those are inlined everywhere.
  const isScalar = (name: string): boolean => !definitions.get(name)?.properties && graph.get(name)?.length === 0;
  const writer = new Draft07Writer(definitions, (name) =>
    breakers.has(name) ? "never" : isScalar(name) ? "always" : "where inlined",
  );
  const file = (layout: Layout, pieces: Piece[]): ByVariant<Fragment> => {
    const text = template(pieces);
    return byVariant((variant) => fragmentOf(text, { variant, layout }));
  };

  const inlinedFile = (root: Schema, definition: string): ByVariant<Fragment> => {
    const used = reachableFrom(graph.get(definition) ?? [], graph);
    const recursive = [...breakers].filter((name) => used.has(name));
    return file("inlined", writer.file(root, recursive.length > 0 ? writer.definitionsOf(recursive) : undefined));
  };
  // Each admits null, as in _definitions.json: a chart's values often leave such a key empty.
  const typeFiles = (): CollectionFiles<Fragment>["types"] =>
    [...typeNames([...declared.definitions.keys()], surface.kinds)]
      .filter(([name]) => definitions.has(name))
      .map(([name, names]) => ({
        names,
        ...inlinedFile({ ...resolve({ $ref: name }, definitions), nullable: true }, name),
      }));

  const ruleCounts = new Map([...definitions].map(([name, schema]) => [name, countCelRules(schema)]));
  const kinds = surface.kinds.map((kind) => {
    const used = reachableFrom(graph.get(kind.definition) ?? [], graph);
    const celRules = [...used.add(kind.definition)].reduce((sum, name) => sum + (ruleCounts.get(name) ?? 0), 0);
    const root = pinned(resolve({ $ref: kind.definition }, definitions), kind);
    return { kind, celRules, ...inlinedFile(root, kind.definition) };
  });
  checkSizes(kinds);

  const everyType = writer.definitionsOf(definitions.keys());
  return {
    kinds,
    all: file("editor", writer.file(anyManifest(surface.kinds), everyType)),
    definitions: file("shared", writer.file({}, everyType)),
    outline: file("shared", [renderOutline(declared)]).strict,
    ...(types && { types: typeFiles() }),
  };
}

/** Only the file's root is pinned: the items of a list come from the server without apiVersion and kind. */
function pinned(definition: Schema, kind: ApiKind): Schema {
  // A kustomization may leave both out, and pins them itself.
  if (definition["x-kubeschemas-type-optional"]) return definition;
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

const countCelRules = remembered((schema: Schema): number => {
  const own = schema["x-kubernetes-validations"];
  let count = Array.isArray(own) ? own.length : 0;
  forEachSubschema(schema, (child) => {
    count += countCelRules(child);
  });
  return count;
});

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
