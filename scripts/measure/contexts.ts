// Finds, for each field of the API, a few manifests in which the server will look at that field.

import { isRecord } from "../../src/base/json.js";
import { applyFacts, originalName } from "../../src/convert/builtin/apply-facts.js";
import { gatherFacts } from "../../src/facts/index.js";
import { typeKeys } from "../../src/facts/places.js";
import { type ApiSurface, apiVersionOf, type Schema } from "../../src/model/types.js";
import { resolve } from "../../src/model/walk.js";
import type { Resource } from "../agreement/judge.js";
import { isSkippedByOldServers, samplesFor } from "../agreement/samples.js";
import { childSchema, type Path, pathText, pruned, smallValue, valueAt, withValue } from "../agreement/values.js";
import { NO_MEASUREMENTS } from "./record.js";

/** A manifest with an object of some type at `path`. */
export interface Context {
  resource: Resource;
  manifest: unknown;
  path: Path;
}

/** By the name of the type's definition. */
export type Contexts = Map<string, Context[]>;

const MADE_UP_PER_TYPE = 3;

/** Every use of each type in the samples; for a type that they lack, a small one grafted on where it belongs. */
export function findContexts(declared: ApiSurface, resources: readonly Resource[], minor: number): Contexts {
  // With the written facts applied, a place that the server does not validate shows in its type's name.
  const { definitions } = applyFacts(declared, gatherFacts(NO_MEASUREMENTS, minor));
  const inDeclared = (schema: Schema): Schema => resolve(schema, declared.definitions);
  const [sampled, madeUp]: [Contexts, Contexts] = [new Map(), new Map()];
  const queue: { context: Context; use: Schema; isSampled: boolean }[] = resources.flatMap((resource) => {
    const kind = declared.kinds.find(
      (each) => apiVersionOf(each) === resource.apiVersion && each.kind === resource.kind,
    );
    const use = { $ref: kind?.definition };
    return samplesFor(resource).map((sample) => ({
      context: { resource, manifest: pruned(sample, use, inDeclared), path: [] },
      use,
      isSampled: true,
    }));
  });

  const grafts: typeof queue = [];

  for (const { context, use, isSampled } of inTurn(queue, grafts)) {
    const { resource, manifest, path } = context;
    if (
      use.$ref?.endsWith("_unvalidated") ||
      path[0] === "status" ||
      isSkippedByOldServers(resource.kind, pathText(path))
    )
      continue;
    const schema = resolve(use, definitions);
    if (use.$ref !== undefined && typeKeys(originalName(use.$ref))) {
      const [found, name] = [isSampled ? sampled : madeUp, originalName(use.$ref)];
      if (!isSampled && (sampled.has(name) || (found.get(name)?.length ?? 0) >= MADE_UP_PER_TYPE)) continue;
      found.set(name, [...(found.get(name) ?? []), context]);
    }
    const value = valueAt(manifest, path);
    const present = Array.isArray(value) ? [...value.keys()] : Object.keys(isRecord(value) ? value : {});
    const possible = Object.keys(schema.properties ?? {});
    for (const step of new Set([...present, ...possible])) {
      const child = childSchema(schema, step);
      if (!child || !leadsToType(child)) continue;
      const isPresent = valueAt(value, [step]) !== undefined;
      const parent = isPresent
        ? value
        : { ...lessRivals(value, schema), [step]: smallValue(asDeclared(child), inDeclared) };
      const grown = withValue(manifest, path, parent);
      (isSampled && isPresent ? queue : grafts).push({
        context: { resource, manifest: grown, path: [...path, step] },
        use: child,
        isSampled: isSampled && isPresent,
      });
    }
  }
  return new Map([...madeUp, ...sampled]);
}

/** Also reaches what is added to the lists on the way. */
function* inTurn<T>(...lists: T[][]): Generator<T> {
  for (const list of lists) yield* list;
}

/** The optional objects beside a new one may be its alternatives, and the server looks at only one of those. */
function lessRivals(value: unknown, { required = [] }: Schema): object {
  return Object.fromEntries(
    Object.entries(value ?? {}).filter(([field, member]) => !isRecord(member) || required.includes(field)),
  );
}

const inner = (schema: Schema): Schema | undefined => childSchema(schema, 0) ?? childSchema(schema, "*");

function leadsToType(schema: Schema | undefined): boolean {
  return schema !== undefined && (schema.$ref !== undefined || leadsToType(inner(schema)));
}

/** The same shape, with the spec's own types in place of their copies. */
function asDeclared(schema: Schema): Schema {
  if (schema.$ref !== undefined) return { $ref: originalName(schema.$ref) };
  const member = asDeclared(inner(schema) as Schema);
  return schema.items ? { type: "array", items: member } : { type: "object", additionalProperties: member };
}
