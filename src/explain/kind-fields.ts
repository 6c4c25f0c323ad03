import { kindKey } from "../api/kind-name.js";
import type { CollectionIndex, KindEntry, SiteFile } from "../indexes/indexes.js";
import { restoreSpelling } from "../schema/file-spelling.js";
import type { Outline, RenderedSchema, Schema } from "../schema/types.js";
import { mapSubschemas } from "../schema/walk.js";
import { Field, valuesOf } from "./field.js";

/** Gives the parsed content of a file that an index names. */
export type FileReader = (file: SiteFile) => Promise<unknown>;

/**
 * A kind as the root of its fields, from its strict schema. The server discards a custom resource's status, so the
 * schema lets any type pass there; a reader still wants the types, and the outline has them.
 */
export async function readKind(index: CollectionIndex, entry: KindEntry, read: FileReader): Promise<Field> {
  const file = restoreSpelling((await read(entry.strict)) as RenderedSchema);
  const status = file.properties?.status as Schema | undefined;
  if (!status?.["x-kubeschemas-unchecked"]) return new Field(file);
  const { kinds, definitions } = (await read(index.outline)) as Outline;
  const declared = definitions[kinds.find((kind) => kindKey(kind) === kindKey(entry))?.definition ?? ""];
  const typed = withTypes(status, declared?.properties?.status) as RenderedSchema;
  return new Field({ ...file, properties: { ...file.properties, status: typed } });
}

function withTypes(schema: Schema, declared: Schema | undefined): Schema {
  if (!declared) return schema;
  const typed = mapSubschemas(schema, (child, keyword, name = "") => {
    if (keyword === "properties") return withTypes(child, declared.properties?.[name]);
    return keyword === "items" || keyword === "additionalProperties" ? withTypes(child, valuesOf(declared)) : child;
  });
  return { ...declared, ...typed };
}
