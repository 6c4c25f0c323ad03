import { REQUEST_BYTES } from "../base/limits.js";
import type { RenderedSchema } from "../schema/types.js";

/** A type as the server's type checker knows it. */
export interface Type {
  /** "int", "list", "object", "URL" and so on. "unknown" is that of the items of `[]`, which fit any type. */
  name: string;
  parameters: readonly Type[];
  /** An object's fields. Objects of two places in a schema have different types, even if their fields are alike. */
  fields?: ReadonlyMap<string, Type>;
  /** The most items or bytes that the server reckons with when it estimates a rule's cost. */
  maxSize?: number;
  /** The fewest bytes that a value takes in a request. */
  minBytes?: number;
}

export const typeNamed = (name: string, ...parameters: Type[]): Type => ({ name, parameters });

export const BOOL = typeNamed("bool");
export const DYN = typeNamed("dyn");
export const INT = typeNamed("int");
export const STRING = typeNamed("string");
export const UNKNOWN = typeNamed("unknown");

export function showType({ name, parameters }: Type): string {
  if (name === "unknown") return "dyn";
  return parameters.length > 0 ? `${name}(${parameters.map(showType).join(", ")})` : name;
}

const NEVER_NULL = ["bool", "bytes", "double", "int", "uint", "string", "list", "map", "type"];

/** The type that values of both fit, if there is one. */
export function commonType(a: Type, b: Type): Type | undefined {
  if (a.name === "unknown") return b;
  if (b.name === "unknown") return a;
  if (a.name === "dyn" || b.name === "dyn") return DYN;
  if (a.name === "null") return NEVER_NULL.includes(b.name) ? undefined : b;
  if (b.name === "null") return NEVER_NULL.includes(a.name) ? undefined : a;
  if (a.name !== b.name || a.fields !== b.fields) return undefined;
  const parameters = a.parameters.map((each, at) => commonType(each, b.parameters[at] as Type));
  return parameters.every((each) => each !== undefined) ? { ...a, parameters } : undefined;
}

const RESERVED =
  /^(true|false|null|in|as|break|const|continue|else|for|function|if|import|let|loop|package|namespace|return|var|void|while)$/;
const ESCAPES: Record<string, string> = { __: "__underscores__", ".": "__dot__", "-": "__dash__", "/": "__slash__" };

/** The names by which a rule may reach a field. A reserved word has had both since 1.31. */
export function namesOf(field: string): string[] {
  return RESERVED.test(field) ? [`__${field}__`, field] : [field.replace(/__|[./-]/g, (text) => ESCAPES[text] ?? text)];
}

const sized = (name: string, minBytes: number, maxSize?: number): Type => ({ ...typeNamed(name), minBytes, maxSize });

const SCALARS: Record<string, Type> = {
  boolean: sized("bool", 4),
  integer: sized("int", 1),
  number: sized("double", 1),
};
const TIME_FORMATS: Record<string, Type> = {
  duration: sized("duration", 3),
  date: sized("timestamp", 12),
  "date-time": sized("timestamp", 21),
};

const RESOURCE_FIELDS: Record<string, RenderedSchema> = {
  apiVersion: { type: "string" },
  kind: { type: "string" },
  metadata: { type: "object", properties: { name: { type: "string" }, generateName: { type: "string" } } },
};

/** Gives the values of a schema their types in CEL. */
export class SchemaTypes {
  private readonly known = new WeakMap<RenderedSchema, Type | undefined>();

  /** `untyped` is for a schema without `type`. In a CRD no rule can reach such a value; a schema file may just have lost it. */
  constructor(private readonly untyped: Type | undefined) {}

  of(schema: RenderedSchema, isResource = schema["x-kubernetes-embedded-resource"] === true): Type | undefined {
    if (!this.known.has(schema)) this.known.set(schema, this.make(schema, isResource));
    return this.known.get(schema);
  }

  private make(schema: RenderedSchema, isResource: boolean): Type | undefined {
    if (schema["x-kubernetes-int-or-string"] === true) return sized("dyn", 1);
    const [type] = [schema.type].flat();
    if (type === "string") return stringType(schema);
    if (type === "array") return this.listType(schema);
    if (type !== "object") return SCALARS[type ?? ""] ?? this.untyped;
    const isMap = typeof schema.additionalProperties === "object" && !isResource;
    return isMap ? this.mapType(schema) : this.objectType(schema, isResource);
  }

  private listType({ items = {}, maxItems }: RenderedSchema): Type | undefined {
    const item = this.of(items);
    if (!item) return undefined;
    const maxSize = Number(maxItems ?? Math.floor(REQUEST_BYTES / ((item.minBytes ?? 0) + 1)));
    return { ...typeNamed("list", item), minBytes: 2, maxSize };
  }

  private mapType({ additionalProperties, maxProperties }: RenderedSchema): Type | undefined {
    const value = this.of(additionalProperties as RenderedSchema);
    if (!value) return undefined;
    const maxSize = Number(maxProperties ?? Math.floor(REQUEST_BYTES / ((value.minBytes ?? 0) + 6)));
    return { ...typeNamed("map", STRING, value), minBytes: 2, maxSize };
  }

  private objectType(schema: RenderedSchema, isResource: boolean): Type {
    const fields = new Map<string, Type>();
    let minBytes = 2;
    for (const [name, field] of Object.entries(fieldsOf(schema, isResource))) {
      const type = this.of(field);
      if (!type) continue;
      for (const each of namesOf(name)) fields.set(each, type);
      const isNeeded = schema.required?.includes(name) && field.default === undefined;
      if (isNeeded) minBytes += `"${name}":,`.length + (type.minBytes ?? 0);
    }
    return { ...typeNamed("object"), fields, minBytes };
  }
}

function fieldsOf(schema: RenderedSchema, isResource: boolean): Record<string, RenderedSchema> {
  const fields = { ...schema.properties };
  // A schema file spells a field such as `constructor` as a pattern.
  for (const [pattern, field] of Object.entries(schema.patternProperties ?? {})) fields[pattern.slice(1, -1)] = field;
  // The server keeps a resource's own metadata only if the schema has every one of these fields.
  const { apiVersion, kind, metadata } = fields;
  const hasAll = apiVersion && kind && metadata?.properties?.name && metadata.properties.generateName;
  return isResource && !hasAll ? { ...fields, ...RESOURCE_FIELDS } : fields;
}

function stringType(schema: RenderedSchema): Type {
  const { maxLength, enum: members } = schema;
  const format = schema["x-kubeschemas-format"] ?? schema.format ?? "";
  if (Object.hasOwn(TIME_FORMATS, format)) return TIME_FORMATS[format] as Type;
  if (format === "byte") return sized("bytes", 2, Number(maxLength ?? REQUEST_BYTES));
  if (maxLength !== undefined) return sized("string", 2, 4 * Number(maxLength));
  const longest = members?.reduce<number>((most, member) => Math.max(most, String(member).length), 0);
  return sized("string", 2, longest ?? REQUEST_BYTES);
}
