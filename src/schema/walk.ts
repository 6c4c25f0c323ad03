import { remembered } from "../base/sharing.js";
import type { ApiSurface, Definitions, Schema } from "./types.js";

/** Where subschemas live. Everything else is data, so a field named like a keyword is never mistaken for one. */
export const SUBSCHEMA_KEYWORDS: ReadonlyMap<string, "one" | "list" | "map"> = new Map([
  ["properties", "map"],
  ["patternProperties", "map"],
  ["dependencies", "map"],
  ["allOf", "list"],
  ["anyOf", "list"],
  ["oneOf", "list"],
  ["items", "one"],
  ["contains", "one"],
  ["additionalProperties", "one"],
  ["propertyNames", "one"],
  ["not", "one"],
  ["if", "one"],
  ["then", "one"],
  ["else", "one"],
]);

/** `key` is the property's name or the branch's position, under a keyword that holds several schemas. */
export type SubschemaMapper = (child: Schema, keyword: string, key?: string) => Schema;

/** Maps the schemas directly below `schema`. Copies only what changes, so untouched parts stay shared. */
export function mapSubschemas(schema: Schema, map: SubschemaMapper): Schema {
  let result = schema;
  for (const keyword in schema) {
    const shape = SUBSCHEMA_KEYWORDS.get(keyword);
    const before = schema[keyword as keyof Schema];
    if (!shape || typeof before !== "object" || before === null) continue;
    const after = shape === "one" ? map(before as Schema, keyword) : mapMembers(before, keyword, map);
    if (after !== before) result = { ...result, [keyword]: after };
  }
  return result;
}

function mapMembers(members: object, keyword: string, map: SubschemaMapper): object {
  let copy: Record<string, Schema> | undefined;
  for (const key of Object.keys(members)) {
    const before = (members as Record<string, Schema>)[key] as Schema;
    const after = map(before, keyword, key);
    if (after === before) continue;
    // The copy owns every key already, so even `__proto__` is assigned as a plain member.
    copy ??= (Array.isArray(members) ? [...members] : { ...members }) as Record<string, Schema>;
    copy[key] = after;
  }
  return copy ?? members;
}

export function forEachSubschema(schema: Schema, visit: (child: Schema) => void): void {
  for (const keyword in schema) {
    const below = schema[keyword as keyof Schema];
    const shape = typeof below === "object" && below !== null && SUBSCHEMA_KEYWORDS.get(keyword);
    if (shape === "one") visit(below as Schema);
    else if (shape) for (const child of Object.values(below as object)) visit(child);
  }
}

/** Rewrites every schema within `schema`, innermost first. */
export function rewriteSchema(schema: Schema, rewrite: (schema: Schema) => Schema): Schema {
  const visit = (node: Schema): Schema => rewrite(mapSubschemas(node, visit));
  return visit(schema);
}

/** Returns `rewriteSchema` with one rewrite, for schemas that share parts. Each part is rewritten once, and stays shared. */
export function schemaRewriter(rewrite: (schema: Schema) => Schema): (schema: Schema) => Schema {
  const visit = remembered((node: Schema): Schema => rewrite(mapSubschemas(node, (child) => visit(child))));
  return visit;
}

export function mapDefinitions(surface: ApiSurface, map: (schema: Schema, name: string) => Schema): ApiSurface {
  const definitions = new Map<string, Schema>();
  for (const [name, schema] of surface.definitions) definitions.set(name, map(schema, name));
  return { ...surface, definitions };
}

/** The definition that `schema` stands for, or itself if it is no reference. */
export function resolve(schema: Schema, definitions: Definitions): Schema {
  let target = schema;
  while (target.$ref !== undefined) target = definitions.get(target.$ref) ?? {};
  return target;
}

export function without(schema: Schema, ...keywords: (keyof Schema)[]): Schema {
  if (!keywords.some((keyword) => keyword in schema)) return schema;
  const rest: Record<string, unknown> = {};
  for (const keyword in schema) {
    if (!keywords.includes(keyword as keyof Schema)) rest[keyword] = schema[keyword as keyof Schema];
  }
  return rest as Schema;
}
