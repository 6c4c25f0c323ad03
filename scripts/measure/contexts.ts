// Finds, for each type of the API, a few manifests in which the server will look at a value of that type.

import { apiVersionOf } from "../../src/api/kind-name.js";
import { isRecord } from "../../src/base/json.js";
import { originalName } from "../../src/convert/builtin/apply-facts.js";
import { typeKeys } from "../../src/facts/places.js";
import type { Schema } from "../../src/schema/types.js";
import type { Resource } from "../agreement/judge.js";
import { isSkippedByOldServers, samplesFor } from "../agreement/samples.js";
import { childSchema, type Path, pathText, pruned, valueAt, withValue } from "../agreement/values.js";
import type { RuleBook, Typed } from "./rule-book.js";

/** A manifest with an object of some type at `path`. */
export interface Context extends Typed {
  resource: Resource;
  path: Path;
}

/** By the name of the type's definition. */
export type Contexts = Map<string, Context[]>;

const MADE_UP_PER_TYPE = 3;
const CONTEXTS_PER_TYPE = 8;

/** The samples of each resource, less the fields that its release lacks. */
export function fittedSamples(book: RuleBook, resources: readonly Resource[]): Context[] {
  return resources.flatMap((resource) => {
    const { definition = "" } =
      book.spec.kinds.find((each) => apiVersionOf(each) === resource.apiVersion && each.kind === resource.kind) ?? {};
    const samples = samplesFor(resource).map((sample) => pruned(sample, { $ref: definition }, book.examples.resolve));
    // A kind that is newer than the samples gets a made-up one.
    if (samples.length === 0) return madeUpSample(book, { resource, definition });
    return samples.map((manifest) => ({ resource, definition, manifest, path: [] }));
  });
}

/** The least that the written rules ask of a kind. */
export function madeUpSample(book: RuleBook, kind: Pick<Context, "resource" | "definition">): Context {
  const { resource, definition } = kind;
  const name = { apiVersion: resource.apiVersion, kind: resource.kind, metadata: { name: "a" } };
  return {
    resource,
    definition,
    manifest: { ...(book.examples.of({ $ref: definition }) as object), ...name },
    path: [],
  };
}

interface Use {
  context: Context;
  schema: Schema;
  isSampled: boolean;
}

/** Every use of each type in the samples; for a type that they lack, a small one grafted on where it belongs. */
export function findContexts(book: RuleBook, samples: readonly Context[], minor: number): Contexts {
  const [sampled, madeUp]: [Contexts, Contexts] = [new Map(), new Map()];
  const present = samples.map((context): Use => ({ context, schema: { $ref: context.definition }, isSampled: true }));
  const grafts: Use[] = [];

  for (const use of inTurn(present, grafts)) {
    const { context, schema, isSampled } = use;
    const isSkipped = isSkippedByOldServers(minor, context.resource.kind, pathText(context.path));
    if (schema.$ref?.endsWith("_unvalidated") || context.path[0] === "status" || isSkipped) continue;
    const name = originalName(schema.$ref ?? "");
    if (typeKeys(name)) {
      const found = isSampled ? sampled : madeUp;
      const earlier = found.get(name) ?? [];
      if (!isSampled && (sampled.has(name) || earlier.length >= MADE_UP_PER_TYPE)) continue;
      found.set(name, [...earlier, context]);
    }
    for (const inner of usesWithin(use, book)) (inner.isSampled ? present : grafts).push(inner);
  }
  return new Map([...madeUp, ...sampled]);
}

function usesWithin({ context, schema, isSampled }: Use, { examples }: RuleBook): Use[] {
  const type = examples.resolve(schema);
  const value = valueAt(context.manifest, context.path);
  const present = Array.isArray(value) ? [...value.keys()] : Object.keys(isRecord(value) ? value : {});
  return [...new Set([...present, ...Object.keys(type.properties ?? {})])].flatMap((step) => {
    const child = childSchema(type, step);
    if (!child || !leadsToType(child)) return [];
    const isPresent = valueAt(value, [step]) !== undefined;
    const parent = isPresent ? value : { ...lessRivals(value, type), [step]: examples.of(child) };
    const manifest = withValue(context.manifest, context.path, parent);
    return {
      context: { ...context, manifest, path: [...context.path, step] },
      schema: child,
      isSampled: isSampled && isPresent,
    };
  });
}

/** Also reaches what is added to the lists on the way. */
function* inTurn<T>(...lists: T[][]): Generator<T> {
  for (const list of lists) yield* list;
}

/** The optional objects beside a new one may be its alternatives, and the server looks at only one of those. */
export function lessRivals(value: unknown, { required = [] }: Schema): object {
  return Object.fromEntries(
    Object.entries(value ?? {}).filter(([field, member]) => !isRecord(member) || required.includes(field)),
  );
}

function leadsToType(schema: Schema | undefined): boolean {
  if (schema === undefined) return false;
  return schema.$ref !== undefined || leadsToType(childSchema(schema, 0) ?? childSchema(schema, "*"));
}

/** A few of the contexts: one of each kind before a second of any. */
export function spread(contexts: readonly Context[]): Context[] {
  const turnOf = (context: Context): number =>
    contexts.filter((other) => other.resource === context.resource).indexOf(context);
  return contexts.toSorted((a, b) => turnOf(a) - turnOf(b)).slice(0, CONTEXTS_PER_TYPE);
}
