import { fromRefStep } from "../base/path.js";
import type { RenderedSchema, Schema } from "../schema/types.js";

/** The schema of a list's items or of a map's values. */
export const valuesOf = (schema: Schema): Schema | undefined =>
  schema.items ?? (typeof schema.additionalProperties === "object" ? schema.additionalProperties : undefined);

export const typesOf = (schema: Schema): string[] => [schema.type ?? []].flat().filter((type) => type !== "null");

/** Null and "" stand for an omitted field. */
export const choicesOf = (schema: Schema): unknown[] =>
  (schema.enum ?? []).filter((value) => value !== null && value !== "");

/** A list or a map may contain itself. */
const MAX_LAYERS = 5;

/** A field of a kind, as a schema file has it. Its own fields are made on demand, since a type may contain itself. */
export class Field {
  /** The field's schema, then that of its items or values, and so on inward. */
  readonly layers: Schema[] = [];
  /** Dotted, without the items of lists and the keys of maps. Empty for the kind itself. */
  readonly path: string;
  private children: Field[] | undefined;

  constructor(
    private readonly file: RenderedSchema,
    use: Schema = file as Schema,
    readonly name = "",
    readonly parent: Field | undefined = undefined,
  ) {
    this.path = parent?.path ? `${parent.path}.${name}` : name;
    let next: Schema | undefined = use;
    while (next && this.layers.length < MAX_LAYERS) {
      const layer = followed(next, file);
      this.layers.push(layer);
      next = layer.properties || isText(layer) ? undefined : valuesOf(layer);
    }
  }

  /** The names on the way from the kind to this field. */
  get names(): string[] {
    return this.parent ? [...this.parent.names, this.name] : [];
  }

  get innermost(): Schema {
    return this.layers.at(-1) ?? {};
  }

  get description(): string | undefined {
    return this.layers.find((layer) => layer.description)?.description?.trim();
  }

  get isRequired(): boolean {
    return this.parent?.innermost.required?.includes(this.name) ?? false;
  }

  get isDeprecated(): boolean {
    return /(^|[.\n] *)(Deprecated[:.]|DEPRECATED\b)/.test(this.description ?? "");
  }

  /** The server discards a custom resource's status on a create, and all within it. */
  get isUnchecked(): boolean {
    return this.layers[0]?.["x-kubeschemas-unchecked"] === true || (this.parent?.isUnchecked ?? false);
  }

  get isMap(): boolean {
    return this.layers.slice(0, -1).some((layer) => !layer.items);
  }

  /** It may hold fields that the schema does not name, as a HelmRelease's `values` does. */
  get isFreeForm(): boolean {
    const { innermost } = this;
    const types = typesOf(innermost);
    const holdsFields = types.includes("object") || (types.length === 0 && !innermost["x-kubernetes-int-or-string"]);
    return this.parent !== undefined && holdsFields && innermost.additionalProperties === undefined;
  }

  get hasFields(): boolean {
    return Object.keys(this.innermost.properties ?? {}).length > 0;
  }

  /** "string", "list of object" or "map of string". */
  get type(): string {
    const { innermost } = this;
    const containers = this.layers.slice(0, -1).map((layer) => (layer.items ? "list of " : "map of "));
    const types = isText(innermost) ? ["string"] : typesOf(innermost);
    const isIntOrString = innermost["x-kubernetes-int-or-string"] === true;
    return containers.join("") + (types.join(" or ") || (isIntOrString ? "string or integer" : "any"));
  }

  get values(): unknown[] {
    return choicesOf(this.innermost);
  }

  fields(): Field[] {
    const properties = Object.entries(this.innermost.properties ?? {});
    this.children ??= properties.map(([name, schema]) => new Field(this.file, schema, name, this));
    return this.children;
  }

  field(name: string): Field | undefined {
    return this.fields().find((field) => field.name === name);
  }

  /** The fields below this one, the shallowest first. A type that contains itself is entered once. */
  descendants(): Field[] {
    const queue = [...this.fields()];
    const entered = new Set<unknown>();
    for (const field of queue) {
      if (!entered.has(field.innermost.properties)) queue.push(...field.fields());
      entered.add(field.innermost.properties);
    }
    return queue;
  }
}

/** The server lets a list through for bytes and for a CRD's string with a format, which is no advice to give. */
function isText(schema: Schema): boolean {
  const types = typesOf(schema);
  return types.length === 2 && types.includes("string") && types.includes("array");
}

/** A `$ref` stands alone, or as the first member of `allOf`. */
function followed(schema: Schema, file: RenderedSchema): Schema {
  const pointer = schema.$ref ?? schema.allOf?.[0]?.$ref;
  if (pointer === undefined) return schema;
  const name = fromRefStep(pointer.replace("#/definitions/", ""));
  const target = (file.definitions?.[name] ?? {}) as Schema;
  return { ...target, ...schema, allOf: [...(target.allOf ?? []), ...(schema.allOf ?? [])] };
}
