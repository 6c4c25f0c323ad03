// Every place where a kind uses a type, and a valid manifest with an object at that place.
import { isRecord } from "../../../src/base/json.js";
import { originalName } from "../../../src/convert/builtin/apply-facts.js";
import { typeKeys } from "../../../src/facts/places.js";
import type { Schema } from "../../../src/schema/types.js";
import type { Resource } from "../../agreement/judge.js";
import { childSchema, type Path, valueAt, withValue } from "../../agreement/values.js";
import { type Context, lessRivals } from "../contexts.js";
import type { RuleBook } from "../rule-book.js";

export interface Use {
  /** The name of the type's definition. */
  type: string;
  resource: Resource;
  /** That of the kind. */
  definition: string;
  /** With 0 for any item, and "*" for any key. */
  path: Path;
}

/** No gate bears on metadata, and a create takes no status and no ephemeral containers. */
export const NOT_ON_CREATE = ["metadata", "status", "ephemeralContainers"];

/** A type that holds itself is entered once. */
export function usesWithin({ resource, definition }: Context, book: RuleBook): Use[] {
  function visit(schema: Schema, path: Path, outer: readonly string[]): Use[] {
    const type = originalName(schema.$ref ?? "");
    if (outer.includes(type)) return [];
    const own = typeKeys(type) ? [{ type, resource, definition, path }] : [];
    const resolved = book.examples.resolve(schema);
    const steps = resolved.items ? [0] : Object.keys(resolved.properties ?? { "*": true });
    const within = steps
      .filter((step) => childSchema(resolved, step) && !NOT_ON_CREATE.includes(String(step)))
      .flatMap((step) => visit(childSchema(resolved, step) ?? {}, [...path, step], type ? [...outer, type] : outer));
    return [...own, ...within];
  }
  return visit({ $ref: definition }, [], []);
}

/** The samples of each kind that embeds another's spec, with the objects and lists of that one's samples in it. */
export function borrowingSamples(samples: readonly Context[], uses: readonly Use[]): Context[] {
  const specUses = uses.filter(({ path }) => path.length === 1 && path[0] === "spec");
  return specUses.flatMap((lender) => {
    const lent = samples
      .filter(({ resource }) => resource === lender.resource)
      .map(({ manifest }) => valueAt(manifest, ["spec"]));
    const borrowers = uses.filter(
      ({ type, path }) => type === lender.type && path.length > 1 && path.every((step) => typeof step === "string"),
    );
    return borrowers.flatMap(({ resource, path }) => {
      const sample = samples.find((each) => each.resource === resource);
      const own = valueAt(sample?.manifest, path);
      if (!sample || !isRecord(own)) return [];
      return lent.map((spec) => {
        const parts = Object.entries(spec ?? {}).filter(([, part]) => typeof part === "object");
        return { ...sample, manifest: withValue(sample.manifest, path, { ...own, ...Object.fromEntries(parts) }) };
      });
    });
  });
}

/** Manifests with an object at the use's path, the likeliest to be valid first. `others` are all uses of its type. */
export function* candidatesAt(
  use: Use,
  others: readonly Use[],
  samples: readonly Context[],
  book: RuleBook,
): Generator<Context> {
  const placed = samples.filter(({ resource }) => resource === use.resource).map((sample) => nearestPlace(sample, use));
  for (const context of placed.toSorted((a, b) => b.path.length - a.path.length)) {
    const grown = use.path.slice(context.path.length).reduce((each, step) => grownBy(step, each, book), context);
    yield grown;
    yield* withOtherChoices(grown, book);
    // An object of the type from elsewhere in the sample has what it refers to, as a mount has its volume.
    const sameKind = others.filter((other) => other !== use && other.resource === use.resource);
    const twin = sameKind
      .map((other) => [nearestPlace(context, other), other] as const)
      .find(([{ path }, other]) => path.length === other.path.length);
    if (twin)
      yield { ...grown, manifest: withValue(grown.manifest, grown.path, valueAt(context.manifest, twin[0].path)) };
    const { manifest } = book.repaired(grown);
    if (manifest !== grown.manifest && valueAt(manifest, grown.path)) yield { ...grown, manifest };
  }
}

/** A field may need a choice beside it, as the probes of an init container need a restart policy. */
function* withOtherChoices(context: Context, book: RuleBook): Generator<Context> {
  const faultsOf = (each: Context) => book.breaches(each, context.path).filter((breach) => !breach.isWarning);
  const [fault] = faultsOf(context);
  const { properties = {} } = fault ? book.typeAt(context.definition, fault.path) : {};
  for (const [key, field] of Object.entries(properties)) {
    for (const word of field.enum ?? []) {
      const changed = { ...context, manifest: withValue(context.manifest, [...(fault?.path ?? []), key], word) };
      if (faultsOf(changed).length === 0) yield changed;
    }
  }
}

/** The sample at the deepest value that it has on the way to the use. Any item of a list will do. */
function nearestPlace(sample: Context, use: Use): Context {
  function deepest(value: unknown, [step, ...rest]: Path): Path {
    if (step === undefined) return [];
    const all = Array.isArray(value) ? [...value.keys()] : Object.keys(isRecord(value) ? value : {});
    const keys = all.filter((key) => step === 0 || step === "*" || key === step);
    const ways = keys.map((key): Path => [key, ...deepest(valueAt(value, [key]), rest)]);
    return ways.toSorted((a, b) => b.length - a.length)[0] ?? [];
  }
  return { ...sample, path: deepest(sample.manifest, use.path) };
}

function grownBy(step: string | number, context: Context, book: RuleBook): Context {
  const { definition, manifest } = context;
  const [firstKey = "a"] = Object.keys(valueAt(manifest, context.path) ?? {});
  const path = [...context.path, step === "*" ? firstKey : step];
  if (valueAt(manifest, path) !== undefined) return { ...context, path };
  const type = book.typeAt(definition, context.path);
  const added = book.examples.of(childSchema(type, step) ?? {});
  const beside = withValue(manifest, path, added);
  const clashes = book.breaches({ definition, manifest: beside }, path).some((breach) => !breach.isWarning);
  if (!clashes || typeof step === "number") return { ...context, manifest: beside, path };
  const instead = { ...lessRivals(valueAt(manifest, context.path), type), [step]: added };
  return { ...context, manifest: withValue(manifest, context.path, instead), path };
}
