import { valuesOf } from "../diff/values.js";
import type { Schema } from "../model/types.js";

export type SchemaFile = Schema & { definitions?: Record<string, Schema> };

/** A field of a kind. Its own fields are made on demand, since a type may contain itself. */
export class Field {
  /** The field's schema, then that of its items or values, and so on inward. */
  readonly layers: Schema[] = [];

  constructor(
    private readonly file: SchemaFile,
    use: Schema = file,
    readonly name = "",
    readonly path = "",
    readonly required = false,
  ) {
    for (let next: Schema | undefined = use; next && this.layers.length < MAX_LAYERS; ) {
      const layer = followed(next, file);
      this.layers.push(layer);
      next = layer.properties ? undefined : valuesOf(layer);
    }
  }

  get innermost(): Schema {
    return this.layers.at(-1) ?? {};
  }

  get description(): string | undefined {
    return this.layers.find((layer) => layer.description)?.description;
  }

  get hasFields(): boolean {
    return Object.keys(this.innermost.properties ?? {}).length > 0;
  }

  /** "string", "list of object" or "map of string". */
  get type(): string {
    const containers = this.layers.slice(0, -1).map((layer) => (layer.items ? "list of " : "map of "));
    const types = [this.innermost.type ?? []].flat().filter((type) => type !== "null");
    const isIntOrString = this.innermost["x-kubernetes-int-or-string"] === true;
    return containers.join("") + (types.join(" or ") || (isIntOrString ? "string or integer" : "any"));
  }

  /** Null and "" stand for an omitted field. */
  get values(): unknown[] {
    return (this.innermost.enum ?? []).filter((value) => value !== null && value !== "");
  }

  fields(): Field[] {
    const { properties = {}, required = [] } = this.innermost;
    const prefix = this.path && `${this.path}.`;
    return Object.entries(properties).map(
      ([name, schema]) => new Field(this.file, schema, name, prefix + name, required.includes(name)),
    );
  }

  /** The fields whose path holds every word, the last word in the name itself; the shallowest first. */
  search(query: string, limit: number): Field[] {
    const words = query
      .toLowerCase()
      .split(/[\s.]+/)
      .filter(Boolean);
    const found: Field[] = [];
    const queue = this.fields();
    const entered = new Set<unknown>();
    for (const field of queue) {
      const [name, path] = [field.name.toLowerCase(), field.path.toLowerCase()];
      if (name.includes(words.at(-1) ?? "") && words.every((word) => path.includes(word))) found.push(field);
      if (found.length === limit) break;
      if (!entered.has(field.innermost.properties)) queue.push(...field.fields());
      entered.add(field.innermost.properties);
    }
    return found;
  }
}

const MAX_LAYERS = 5;

/** A file has a `$ref` only to break a cycle: alone, or as the first member of `allOf`. */
function followed(schema: Schema, file: SchemaFile): Schema {
  const pointer = schema.$ref ?? schema.allOf?.[0]?.$ref;
  if (pointer === undefined) return schema;
  const name = decodeURIComponent(pointer.replace("#/definitions/", "")).replaceAll("~1", "/").replaceAll("~0", "~");
  return { ...(file.definitions?.[name] as Schema | undefined), ...schema };
}
