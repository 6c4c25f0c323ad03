import traverse from "json-schema-traverse";
import { LIMITS } from "../base/limits.js";
import { remembered } from "../base/sharing.js";
import type { Definitions, Schema } from "./types.js";
import { forEachSubschema } from "./walk.js";

/** For each definition, the definitions that it names. */
export type ReferenceGraph = ReadonlyMap<string, readonly string[]>;

export const referencesOf = remembered((schema: Schema): readonly string[] => {
  const names = schema.$ref === undefined ? [] : [schema.$ref];
  forEachSubschema(schema, (child) => names.push(...referencesOf(child)));
  return names.length > 1 ? [...new Set(names)] : names;
});

export function referenceGraph(definitions: Definitions): ReferenceGraph {
  return new Map([...definitions].map(([name, schema]) => [name, referencesOf(schema)]));
}

/** Refuses what no later stage could follow: a reference to nothing, or one that leads only to itself. */
export function checkReferences(definitions: Definitions): void {
  const graph = referenceGraph(definitions);
  for (const [name, targets] of graph) {
    if (targets.every((target) => graph.has(target))) continue;
    traverse(definitions.get(name) as Schema, ({ $ref }: Schema, pointer: string) => {
      if ($ref !== undefined && !graph.has($ref))
        throw new Error(`${name}${pointer} has a $ref to ${$ref}, which is not defined`);
    });
  }
  // A cycle that passes through no field or item would make a validator loop on one value.
  const sameValue = (schema: Schema): string[] => [
    ...(schema.$ref === undefined ? [] : [schema.$ref]),
    ...[schema.allOf, schema.anyOf, schema.oneOf, schema.not]
      .flat()
      .flatMap((branch) => (branch ? sameValue(branch) : [])),
  ];
  const [endless] = cycleBreakers(new Map([...definitions].map(([name, schema]) => [name, sameValue(schema)])));
  if (endless !== undefined) throw new Error(`${endless} is a $ref to itself`);
  cycleBreakers(graph);
}

/** Definitions which, left as references, make all the others finite to inline. */
export function cycleBreakers(graph: ReferenceGraph): Set<string> {
  const breakers = new Set<string>();
  const open = new Set<string>();
  const heights = new Map<string, number>();

  function visit(name: string): number {
    if (open.has(name)) {
      breakers.add(name);
      return 0;
    }
    let height = heights.get(name);
    if (height === undefined && open.size <= LIMITS.nesting) {
      open.add(name);
      height = 1 + (graph.get(name) ?? []).reduce((highest, target) => Math.max(highest, visit(target)), 0);
      open.delete(name);
      heights.set(name, height);
    }
    if (height === undefined || height > LIMITS.nesting) {
      throw new Error(`${name}: references are nested more than ${LIMITS.nesting} deep`);
    }
    return height;
  }

  for (const name of graph.keys()) visit(name);
  return breakers;
}

/** `roots` and all the definitions that they lead to. */
export function reachableFrom(roots: Iterable<string>, graph: ReferenceGraph): Set<string> {
  const reached = new Set(roots);
  for (const name of reached) for (const target of graph.get(name) ?? []) reached.add(target);
  return reached;
}
